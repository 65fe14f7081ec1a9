// Classifies and describes the rows of a trace's charts. A trace holds only the text of a row's cells.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace stance::studio {

enum class RowTrigger { entry_or_exit, every_tick, timer, any_event, named_event };
enum class RowTarget { none, stay, back, weighted, best, defer, resume, state };

RowTrigger trigger_of_row(const nlohmann::json& row);
RowTarget target_of_row(const nlohmann::json& row);

/// Returns true if the row is tried only when an event comes.
bool waits_for_event(const nlohmann::json& row);

/// Returns true if the row is a C++ hook that can choose a state by itself.
bool is_hook(const nlohmann::json& row);

/// Returns the parts of an `if` of the form `a and b and c`, in the order in which a trace numbers them. Any other `if`
/// has one part.
std::vector<std::string> condition_parts(const nlohmann::json& row);

/// Returns where the row was written, such as "miner.csv row 7" or "player.cpp line 20".
std::string location_of(const nlohmann::json& row);

/// The same, and for a row of a used chart also where the `use` stands: "attack.csv row 3, used at boss.csv row 7".
std::string origin_of(const nlohmann::json& row);

/// Returns the row's cells on one line, such as "Hide | on Noise | to Watch".
std::string row_text(const nlohmann::json& row, const nlohmann::json& chart);

}  // namespace stance::studio
