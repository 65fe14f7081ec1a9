// Parses the part of ECMAScript that Stance supports: numbers, booleans, their operators, In(), and text for a log.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace stance::detail::scxml {

struct Expression {
  enum class Kind { integer, real, boolean, text, variable, in_state, operation };

  Kind kind = Kind::integer;
  std::string text{};  // a literal's value, a name, or an operator such as "===" or "?"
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

ParseResult parse_expression(std::string_view text);

}  // namespace stance::detail::scxml
