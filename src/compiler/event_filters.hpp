// Compiles the events that a rule waits for.
#pragma once

#include "compiler/expressions.hpp"

namespace stance::detail {

/// Makes the rule wait for any one of the patterns, which stand in `cell`. Returns the type of `value`, if the patterns
/// agree on one.
std::optional<Type> compile_event_filter(std::span<const syntax::EventPattern> patterns, const Cell& cell, Rule& rule,
                                         Program& program, Compilation& errors);

/// Adds a filter to the program, and makes it the next condition of the rule.
void add_event_filter(EventFilter filter, Rule& rule, Program& program);

}  // namespace stance::detail
