#include "syntax/lexer.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace stance::detail {
namespace {

// Longer signs first.
constexpr std::array<std::string_view, 24> signs{"+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "<>", "&&", "||", "+",
                                                 "-",  "*",  "/",  "%",  "=",  "<",  ">",  "!",  "(",  ")",  ",",  "."};

std::size_t after_digits(std::string_view text, std::size_t at) {
  while (at < text.size() && is_digit(text[at])) ++at;
  return at;
}

// 0 if the text starts with no number, or with a name such as `2nd`.
std::size_t number_length(std::string_view text) {
  std::size_t end = after_digits(text, 0);
  if (text.substr(end).starts_with('.')) end = after_digits(text, end + 1);
  if (end == 0 || text.substr(0, end) == ".") return 0;
  if (same_name(text.substr(end, 1), "e")) {
    const std::string_view sign = text.substr(end + 1, 1);
    const std::size_t exponent = end + (sign == "+" || sign == "-" ? 2 : 1);
    if (after_digits(text, exponent) > exponent) end = after_digits(text, exponent);
  }
  const std::string_view unit = text.substr(end, word_length(text.substr(end)));
  if (same_name(unit, "s") || same_name(unit, "ms")) return end + unit.size();
  const bool ends_here = unit.empty() || same_name(unit, "tick") || same_name(unit, "ticks");
  return ends_here || word_length(text) < end ? end : 0;
}

std::size_t dotted_name_length(std::string_view text) {
  std::size_t end = word_length(text);
  while (end > 0 && text.substr(end).starts_with('.') && word_length(text.substr(end + 1)) > 0) {
    end += 1 + word_length(text.substr(end + 1));
  }
  return end;
}

Token first_token(std::string_view text) {
  using Kind = Token::Kind;
  if (text.empty()) return {Kind::end, text};
  if (text[0] == ';' || text[0] == '\n' || text[0] == '\r') return {Kind::separator, text.substr(0, 1)};
  if (text[0] == '"' || text[0] == '\'') {
    const std::size_t close = text.find(text[0], 1);
    return close == std::string_view::npos ? Token{Kind::unclosed_text, text}
                                           : Token{Kind::text, text.substr(0, close + 1)};
  }
  const std::size_t number = is_digit(text[0]) || text[0] == '.' ? number_length(text) : 0;
  const std::size_t name = dotted_name_length(text);
  // An event may be `7.fire`, which starts like the number `7.`.
  if (number > 0 && !(name > number && text[number - 1] == '.')) return {Kind::number, text.substr(0, number)};
  if (name > 0) return {Kind::name, text.substr(0, name)};
  for (const std::string_view sign : signs) {
    if (text[0] == sign[0] && text.starts_with(sign)) return {Kind::sign, text.substr(0, sign.size())};
  }
  return {Kind::stray, text.substr(0, first_code_point(text).bytes)};
}

}  // namespace

Lexer::Lexer(std::string_view source, bool lines) : rest_(source), taken_end_(source.data()), lines_(lines) {
  advance();
}

void Lexer::advance() {
  const bool skips_lines = !lines_ || depth_ > 0;
  const auto is_space = [&](char letter) {
    return letter == ' ' || letter == '\t' || (skips_lines && (letter == '\r' || letter == '\n'));
  };
  while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  next_ = first_token(rest_);
  rest_.remove_prefix(next_.text.size());
  if (next_.text == "(") ++depth_;
  if (next_.text == ")") --depth_;
  if (next_.kind == Token::Kind::separator) depth_ = 0;
}

Token Lexer::take() {
  const Token taken = next_;
  if (taken.kind != Token::Kind::end) taken_end_ = taken.text.data() + taken.text.size();
  advance();
  return taken;
}

std::optional<std::string_view> Lexer::take_bracketed() {
  const std::size_t close = rest_.find(')');
  if (close == std::string_view::npos) return std::nullopt;
  const std::string_view inside = rest_.substr(0, close);
  rest_.remove_prefix(close);
  advance();
  take();
  return inside;
}

std::string_view Lexer::since(std::string_view first) const {
  return {first.data(), static_cast<std::size_t>(std::max(taken_end_, first.data()) - first.data())};
}

}  // namespace stance::detail
