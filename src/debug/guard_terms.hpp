// Finds the terms of a rule's `if`, such as variables and calls, and the values that they had when it was evaluated.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "debug/trace_values.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {

struct GuardTerm {
  std::string name;
  Type type = Type::unknown;
  Operand operand{};
  std::uint32_t instruction = missing;  // its index within the `if`. A variable or a constant has none.
};

/// Returns the terms of each rule, with the constants last.
std::vector<std::vector<GuardTerm>> guard_terms(const Program& program);

/// Returns where the value of each part of `a and b and c` is. Any other `if` has one part.
std::vector<Operand> guard_parts(const Program& program, const Rule& rule);

/// Returns the number of parts if all are true. The interpreter must have just evaluated the rule's `if`.
std::size_t first_false_part(const std::vector<Operand>& parts, const Interpreter& interpreter);

/// Returns the values as JSON, each after a comma. The interpreter must have just evaluated the rule's `if`.
std::string term_values(const std::vector<GuardTerm>& terms, const Rule& rule, const Interpreter& interpreter,
                        const ValueWriter& writer);

}  // namespace stance::detail
