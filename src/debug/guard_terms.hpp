// Finds the terms of a rule's `if` and of its weights, such as variables, calls and formulas, and the values that they
// had when they were evaluated.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "debug/trace_values.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {

struct GuardTerm {
  std::string name;
  Type type = Type::unknown;
  Operand operand{};
  std::uint32_t instruction = missing;  // its index within the expression. A variable or a constant has none.
  /// An earlier term of the same name. A formula that is read twice gives such terms, whose values may differ.
  std::uint32_t namesake = missing;
};

/// In each list, the formulas come first and the constants last.
struct RuleTerms {
  std::vector<GuardTerm> guard;
  /// By transition. It is empty unless the rule has a `best`, or picks by chance with weights that are not all
  /// literals.
  std::vector<std::vector<GuardTerm>> weights;
};

/// Returns the terms of each rule.
std::vector<RuleTerms> rule_terms(const Program& program);

/// Returns where the value of each part of `a and b and c` is. Any other `if` has one part, and so has a formula.
std::vector<Operand> guard_parts(const Program& program, const Rule& rule);

/// Returns the number of parts if all are true. The interpreter must have just evaluated the rule's `if`.
std::size_t first_false_part(const std::vector<Operand>& parts, const Interpreter& interpreter);

/// Returns the terms of an expression that has `code` to itself.
std::vector<GuardTerm> expression_terms(const Program& program, const Code& code, const Expression& expression);

using TermVisitor = std::function<void(const GuardTerm& term, const std::optional<Value>& value)>;

/// Visits each term. It has no value if it was not evaluated, or only repeats another. The interpreter must have just
/// evaluated the expression, and must still be using `code`. Nothing runs again.
void for_each_term_value(const std::vector<GuardTerm>& terms, const Code& code, const Expression& expression,
                         const Interpreter& interpreter, const TermVisitor& visit);

/// Returns those values as JSON, each after a comma, for an expression of the chart's own code.
std::string term_values(const std::vector<GuardTerm>& terms, const Expression& expression,
                        const Interpreter& interpreter, const ValueWriter& writer);

}  // namespace stance::detail
