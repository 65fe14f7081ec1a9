#include "syntax/expression_parser.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "syntax/parser.hpp"
#include "syntax/word_advice.hpp"

namespace stance::detail::syntax {
namespace {

using Kind = Expression::Kind;

bool is_one_of(const Token& token, std::initializer_list<std::string_view> signs) {
  return !token.ends_action() &&
         std::any_of(signs.begin(), signs.end(), [&](std::string_view sign) { return token.is(sign); });
}

bool is_comparison(const Token& token) { return is_one_of(token, {"==", "=", "!=", "<>", "<", "<=", ">", ">="}); }

// For a name such as `foe.in`, the part before the last dot. It is empty for any other name.
std::string_view before_in(std::string_view name) {
  return name.size() > 3 && same_name(name.substr(name.size() - 3), ".in") ? name.substr(0, name.size() - 3) : "";
}

bool starts_with_setting(Lexer lexer) { return lexer.take().kind == Token::Kind::name && lexer.peek().is("="); }

// Whether text such as `#1` follows the name, with no space.
bool starts_with_member_number(const Lexer& lexer, std::string_view name) {
  if (lexer.peek().text != "#") return false;
  Lexer ahead = lexer;
  ahead.take();
  const std::string_view number = ahead.peek().text;
  return !number.empty() && is_digit(number[0]) && number.data() == name.data() + name.size() + 1;
}

// Keeps what was read before an error, so that its names and types are still checked.
Expression followed_by(Expression before, Expression error) {
  error.operands.push_back(std::move(before));
  return error;
}

}  // namespace

Expression ExpressionParser::error(std::string_view part, std::string message) {
  return {.text = part, .word = part, .message = std::exchange(failed_, true) ? std::string{} : std::move(message)};
}

Expression ExpressionParser::unexpected(std::string_view expected) {
  const Token& next = lexer_.peek();
  const std::string wanted = "expected " + std::string{expected};
  if (next.kind == Token::Kind::unclosed_text) return error(next.text, "this quote is never closed");
  if (next.kind == Token::Kind::stray) return error(next.text, "unexpected character " + quoted(next.text));
  if (next.ends_action()) return error(next.text, wanted + (next.text == ";" ? " before ';'" : " here"));
  return error(next.text,
               wanted + ", but found " + quoted(next.text) + advice_for_word(WordUse::after_value, next.text));
}

Expression ExpressionParser::too_deep() {
  return error(lexer_.peek().text,
               "this expression nests too deep: the limit is " + std::to_string(limits::expression_depth) + " levels");
}

Expression ExpressionParser::nested(Expression (ExpressionParser::*parse)()) {
  if (depth_ > limits::expression_depth) return too_deep();
  ++depth_;
  Expression result = (this->*parse)();
  --depth_;
  return result;
}

Expression ExpressionParser::wrap(Kind kind, std::string_view first, Expression operand) const {
  Expression node{kind, lexer_.since(first)};
  node.operands.reserve(kind == Kind::chain ? 2 : 1);
  node.operands.push_back(std::move(operand));
  return node;
}

Expression ExpressionParser::expression() { return nested(&ExpressionParser::disjunction); }

// A chain is one node, so that a sum of a thousand terms does not make a tree a thousand levels deep.
Expression ExpressionParser::chain(std::initializer_list<std::string_view> signs,
                                   Expression (ExpressionParser::*operand)()) {
  const std::string_view first = lexer_.peek().text;
  Expression node = (this->*operand)();
  if (failed_ || !is_one_of(lexer_.peek(), signs)) return node;
  node = wrap(Kind::chain, first, std::move(node));
  while (!failed_ && is_one_of(lexer_.peek(), signs)) {
    const std::string_view sign = lexer_.take().text;
    node.operands.emplace_back((this->*operand)()).prefix = sign;
  }
  node.text = lexer_.since(first);
  return node;
}

Expression ExpressionParser::negation() {
  const std::string_view first = lexer_.peek().text;
  if (!lexer_.take_if("not") && !lexer_.take_if("!")) return comparison();
  return wrap(Kind::logical_not, first, nested(&ExpressionParser::negation));
}

Expression ExpressionParser::comparison() {
  const std::string_view first = lexer_.peek().text;
  Expression node = sum();
  if (failed_ || !is_comparison(lexer_.peek())) return node;
  node = wrap(Kind::chain, first, std::move(node));
  const std::string_view sign = lexer_.take().text;
  node.operands.emplace_back(sum()).prefix = sign;
  node.text = lexer_.since(first);
  if (!is_comparison(lexer_.peek())) return node;
  Expression chained = error(lexer_.peek().text, "comparisons do not chain; join them with 'and'");
  chained.operands = std::move(node.operands);
  return chained;
}

Expression ExpressionParser::signed_value() {
  const std::string_view first = lexer_.peek().text;
  if (lexer_.take_if("-")) return wrap(Kind::negative, first, nested(&ExpressionParser::signed_value));
  Expression value = dotted();
  // The error is part of the value, so that `freeze 4 frames` is not also told that 4 has no unit.
  if (value.kind == Kind::number && lexer_.peek().kind == Token::Kind::name &&
      !advice_for_word(WordUse::after_value, lexer_.peek().text).empty())
    return followed_by(std::move(value), unexpected("an operator or the end"));
  if (failed_ || (!lexer_.take_if("ticks") && !lexer_.take_if("tick"))) return value;
  return wrap(Kind::ticks, first, std::move(value));
}

// The lexer keeps dots between names inside one token, so this is for the dots after anything else.
Expression ExpressionParser::dotted() {
  const std::string_view first = lexer_.peek().text;
  const std::size_t dots_beside = std::exchange(dots_, 0);
  Expression node = primary();
  while (!failed_ && lexer_.take_if(".")) {
    if (++dots_ > limits::expression_depth) return followed_by(std::move(node), too_deep());
    if (lexer_.peek().kind != Token::Kind::name)
      return followed_by(std::move(node), unexpected("a variable or in(State) after '.'"));
    const std::string_view name = lexer_.take().text;
    const bool tests_state = lexer_.peek().is("(") && (same_name(name, "in") || !before_in(name).empty());
    if (const std::string_view variables = tests_state ? before_in(name) : name; !variables.empty()) {
      node = wrap(Kind::member, first, std::move(node));
      node.word = variables;
    }
    if (tests_state) node = state_test(first, std::move(node));
  }
  dots_ = std::max(dots_, dots_beside);
  return node;
}

Expression ExpressionParser::primary() {
  const Token next = lexer_.peek();
  if (lexer_.take_if("(")) {
    Expression inner = expression();
    if (failed_ || !lexer_.take_if(")")) return followed_by(std::move(inner), unexpected("')'"));
    return wrap(Kind::parentheses, next.text, std::move(inner));
  }
  if (next.kind == Token::Kind::number) return {Kind::number, next.text, lexer_.take().text};
  if (next.kind == Token::Kind::text) {
    return error(next.text, "quoted text can only be said or passed to a call; write a name without quotes");
  }
  if (next.kind != Token::Kind::name || is_one_of(next, {"and", "or", "not"})) return unexpected("a value");
  lexer_.take();
  if (starts_with_member_number(lexer_, next.text)) return numbered_member(next.text);
  return lexer_.peek().is("(") ? function(next.text) : Expression{Kind::name, next.text, next.text};
}

// The log calls a member `guards#1`, but an expression cannot.
Expression ExpressionParser::numbered_member(std::string_view group) {
  lexer_.take();
  const std::string_view rest = lexer_.take().text;  // such as `1` or `1.hp`
  const std::size_t dot = std::min(rest.find('.'), rest.size());
  std::string test = "it" + std::string{rest.substr(dot)};
  const bool tests_state = !before_in(rest).empty() && lexer_.peek().is("(");
  test += tests_state ? "(" + std::string{lexer_.take_bracketed().value_or("State")} + ")" : " ...";
  const std::string_view member{group.data(), rest.data() + dot};
  return error(member, "an expression cannot name a member by its number; ask about the group, as in " +
                           quoted("count(" + std::string{group} + ", " + test + ") > 0") +
                           ", or take a member with lowest(), highest() or pick()");
}

Expression ExpressionParser::function(std::string_view name) {
  if (same_name(name, "in")) return state_test(name, std::nullopt);
  if (const std::string_view agent = before_in(name); !agent.empty())
    return state_test(name, Expression{Kind::name, agent, agent});
  std::vector<Expression> operands = arguments(false);
  return {Kind::function, lexer_.since(name), name, std::move(operands)};
}

Expression ExpressionParser::state_test(std::string_view first, std::optional<Expression> agent) {
  const std::string_view open = lexer_.peek().text;
  const std::optional<std::string_view> path = lexer_.take_bracketed();
  if (!path) return error(open, "this '(' is never closed");
  Expression test{Kind::state_test, lexer_.since(first), trim(*path)};
  if (agent) test.operands.push_back(std::move(*agent));
  return test;
}

Expression ExpressionParser::settings() {
  const std::string_view first = lexer_.peek().text;
  Expression list = wrap(Kind::settings, first, setting());
  while (!failed_ && lexer_.take_if(",")) list.operands.push_back(setting());
  if (!failed_ && starts_with_setting(lexer_)) list.operands.push_back(unexpected("',' between two values"));
  list.text = lexer_.since(first);
  return list;
}

Expression ExpressionParser::setting() {
  if (lexer_.peek().kind != Token::Kind::name) return unexpected("a name and its value");
  const std::string_view name = lexer_.take().text;
  if (!lexer_.take_if("=")) return unexpected("'=' and a value after " + quoted(name));
  Expression node = wrap(Kind::setting, name, expression());
  node.word = name;
  return node;
}

std::vector<Expression> ExpressionParser::arguments(bool allows_text) {
  std::vector<Expression> list;
  lexer_.take();
  while (!failed_ && !lexer_.take_if(")")) {
    if (!list.empty() && !lexer_.take_if(",")) {
      list.push_back(unexpected("',' or ')'"));
    } else {
      list.push_back(allows_text && lexer_.peek().kind == Token::Kind::text ? text() : expression());
    }
  }
  return list;
}

Expression ExpressionParser::text() {
  const std::string_view token = lexer_.take().text;
  return {Kind::text, token, token.substr(1, token.size() - 2)};
}

Expression parse_expression(std::string_view text) {
  Lexer lexer{text, false};
  ExpressionParser parser{lexer};
  Expression whole = parser.expression();
  if (lexer.peek().kind == Token::Kind::end) return whole;
  return followed_by(std::move(whole), parser.unexpected("an operator or the end"));
}

bool has_error(const Expression& expression) {
  return expression.kind == Kind::error ||
         std::any_of(expression.operands.begin(), expression.operands.end(), has_error);
}

std::size_t count_settings_ahead(Lexer lexer) {
  if (!starts_with_setting(lexer)) return 0;
  ExpressionParser{lexer}.expression();
  return lexer.peek().is(",") ? 2 : 1;
}

std::size_t count_settings(std::string_view text) { return count_settings_ahead(Lexer{text, false}); }

Expression parse_settings(std::string_view text) {
  Lexer lexer{text, false};
  ExpressionParser parser{lexer};
  Expression list = parser.settings();
  if (lexer.peek().kind != Token::Kind::end) list.operands.push_back(parser.unexpected("',' or the end"));
  return list;
}

}  // namespace stance::detail::syntax
