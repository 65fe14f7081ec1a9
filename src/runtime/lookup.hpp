// Finds an agent's states and variables by the names that C++ gives, and reports those that are wrong.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/execution_context.hpp"

namespace stance::detail {

void report_in(const Program& program, const std::string& fault, Host& host);

/// If there is no such name, each of these two reports an error and returns `missing`.
StateIndex find_state(const Program& program, const Name& name, StateIndex near, Host& host, std::uint32_t part = 0);
Slot find_variable(const Program& program, const Name& name, Host& host);
bool is_in(const Agent& agent, const Name& name, StateIndex near, Host& host, std::uint32_t part = 0);

/// The present position, and the previous one, of the region that contains the state `near`. Empty if there is none.
std::string_view current_path(const Agent& agent, StateIndex near);
std::string_view previous_path(const Agent& agent, StateIndex near);
std::vector<std::string_view> innermost_paths(const Agent& agent);

std::optional<Value> read_named(const Agent& agent, const Name& name, OptionAs option_as, Host& host,
                                std::uint32_t part = 0);

struct Assignment {
  Slot variable;
  Word word;
};

/// If the variable cannot take the value, it reports an error and returns nothing.
std::optional<Assignment> find_assignment(const Program& program, const Name& name, const Value& value, Host& host);
/// What setting this name does, if it is `timescale` and the value is a number.
std::optional<command::ChangeClock> as_clock_change(const Program& program, const Name& name, const Value& value);
bool is_shared(const Program& program, const Name& name);

bool write_named(Agent& agent, const Name& name, const Value& value, const Clock& clock, Host& host);

}  // namespace stance::detail
