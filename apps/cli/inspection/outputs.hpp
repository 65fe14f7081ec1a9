// Declares the outputs that are made from a trace. A trace is the parsed result of `Tracer::json`.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "console.hpp"

namespace stance::cli {

/// Why the trace's one agent did what it did on a tick. Nothing if the trace does not have that tick.
std::optional<std::string> explanation(const nlohmann::json& trace, std::int64_t tick, const StreamInfo& stream);

/// The time spent in each state, and the rows that never fired.
std::string statistics(const nlohmann::json& trace, const StreamInfo& stream);

/// Writes the inspector's page, or throws.
void write_report(nlohmann::json trace, const std::string& path);

/// Such as "miner.csv row 7".
std::string location_of(const nlohmann::json& row);
/// Its cells on one line.
std::string row_text(const nlohmann::json& row, const nlohmann::json& chart);

}  // namespace stance::cli
