// The names in a row's `if`, and what they were worth when it was worked out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/interpreter.hpp"

namespace stance::detail {

struct GuardTerm {
  std::string name;
  Type type = Type::unknown;
  Operand operand{};
  std::uint32_t instruction = missing;  // that works it out, within the `if`; a variable or a constant has none
};

/// Of each row.
std::vector<std::vector<GuardTerm>> guard_terms(const Program& program);

/// As JSON, each after a comma. The interpreter has just run the row's `if`.
std::string term_values(const std::vector<GuardTerm>& terms, const Rule& row, const Interpreter& interpreter);

}  // namespace stance::detail
