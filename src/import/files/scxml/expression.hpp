// Parses the part of ECMAScript that Stance supports: numbers, booleans, their operators, In(), and text for a log.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace stance::detail::scxml {

struct Expression {
  enum class Kind { integer, real, boolean, text, variable, in_state, operation };

  Kind kind = Kind::integer;
  std::string text{};  // a literal's value, a name such as "_event.data.x", or an operator such as "===" or "?"
  std::vector<Expression> operands{};
  std::size_t depth = 0;

  bool is(std::string_view sign, std::size_t count) const {
    return kind == Kind::operation && text == sign && operands.size() == count;
  }
};

struct ParseResult {
  Expression expression{};
  std::string error{};          // empty if all of the text was read
  std::string_view error_at{};  // points into the text
};

/// Whether the expression, or any part of it, passes the test.
template <class Test>
bool has_part(const Expression& expression, const Test& test) {
  return test(expression) || std::any_of(expression.operands.begin(), expression.operands.end(),
                                         [&](const Expression& operand) { return has_part(operand, test); });
}

/// Whether the text has the same meaning in every data model: it has only literals, In() and logic.
bool suits_any_model(const ParseResult& parsed);
/// Whether the text can be a number or a boolean that Stance reads.
bool is_number_or_boolean(const ParseResult& parsed);

ParseResult parse_expression(std::string_view text);

}  // namespace stance::detail::scxml
