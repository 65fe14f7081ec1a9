// A recursive-descent parser for expressions, which the parser of actions also uses.
#pragma once

#include <optional>

#include "syntax/lexer.hpp"
#include "syntax/tree.hpp"

namespace stance::detail::syntax {

/// It stops at the first syntax error, and takes no more tokens after that.
class ExpressionParser {
 public:
  explicit ExpressionParser(Lexer& lexer) : lexer_(lexer) {}

  Expression expression();
  /// Parses a list such as `a = 1, b = 2`.
  Expression settings();
  /// Parses a list in parentheses. The next token must be its `(`.
  std::vector<Expression> arguments(bool allows_text);
  /// The next token must be quoted text.
  Expression text();
  /// An error node about this part of the text. Only the first one has its message.
  Expression error(std::string_view part, std::string message);
  /// An error node which says that the next token is not what was `expected`.
  Expression unexpected(std::string_view expected);
  bool failed() const { return failed_; }

 private:
  Expression too_deep();
  Expression nested(Expression (ExpressionParser::*parse)());
  Expression chain(std::initializer_list<std::string_view> signs, Expression (ExpressionParser::*operand)());
  Expression wrap(Expression::Kind kind, std::string_view first, Expression operand) const;

  // These go from the loosest precedence to the tightest.
  Expression disjunction() { return chain({"or", "||"}, &ExpressionParser::conjunction); }
  Expression conjunction() { return chain({"and", "&&"}, &ExpressionParser::negation); }
  Expression negation();
  Expression comparison();
  Expression sum() { return chain({"+", "-"}, &ExpressionParser::product); }
  Expression product() { return chain({"*", "/", "%"}, &ExpressionParser::signed_value); }
  Expression signed_value();
  Expression dotted();
  Expression primary();
  Expression numbered_member(std::string_view group);
  Expression function(std::string_view name);
  Expression state_test(std::string_view first, std::optional<Expression> agent);
  Expression setting();

  Lexer& lexer_;
  std::size_t depth_ = 0;
  std::size_t dots_ = 0;  // the most dots above one another in any tree that the current `primary` holds
  bool failed_ = false;
};

/// Does what count_settings does, for the text from the next token on.
std::size_t count_settings_ahead(Lexer lexer);

}  // namespace stance::detail::syntax
