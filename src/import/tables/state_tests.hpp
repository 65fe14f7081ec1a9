// Finds `in(State)` among the tokens of a cell. What stands in its parentheses is a path, and not code.
#pragma once

#include "base/text.hpp"
#include "syntax/lexer.hpp"

namespace stance::detail {

/// Whether the token that was just taken is the `in` of `in(State)`, or the `foe.in` of `foe.in(State)`.
inline bool starts_state_test(const Token& token, const Lexer& lexer) {
  return token.kind == Token::Kind::name && same_name(token.text.substr(token.text.rfind('.') + 1), "in") &&
         lexer.peek().is("(");
}

}  // namespace stance::detail
