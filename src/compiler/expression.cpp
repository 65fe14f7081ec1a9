// Operators and literals. Names and functions have files of their own.
#include "compiler/expression.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <limits>
#include <utility>

namespace stance::detail {
namespace {

bool is_comparison(const Token& token) {
  constexpr std::array comparisons{"==", "=", "!=", "<>", "<", "<=", ">", ">="};
  return std::any_of(comparisons.begin(), comparisons.end(), [&](std::string_view sign) { return token.is(sign); });
}

std::optional<float> read_real(std::string_view text) {
  double value = 0;
  const auto [unit, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{}) return std::nullopt;
  return static_cast<float>(unit + 2 == text.data() + text.size() ? value / 1000 : value);
}

template <class Finish>
Compiled compile(const Unit& unit, const Cell& cell, std::string_view text, const Setting& setting, Finish finish) {
  Emitter emitter{unit, cell};
  Lexer lexer{text, false};
  ExpressionParser parser{emitter, lexer, setting};
  const std::uint32_t start = emitter.here();
  const Typed value = finish(emitter, parser, parser.whole());
  const Range code = added_since(start, unit.code.instructions);
  unit.errors.spend(unit.errors.operations, code.count + 1, cell);
  return {{code, value.operand}, value.type};
}

}  // namespace

Typed ExpressionParser::give_up(std::string_view part, std::string message) {
  if (!lost_) emit_.error(part, std::move(message));
  lost_ = true;
  return {.text = part};
}

Typed ExpressionParser::unexpected(std::string_view expected) {
  const Token& next = lexer_.peek();
  const std::string wanted = "expected " + std::string{expected};
  switch (next.kind) {
    case Token::Kind::end: return give_up(next.text, wanted + " here");
    case Token::Kind::separator: return give_up(next.text, wanted + (next.text == ";" ? " before ';'" : " here"));
    case Token::Kind::unclosed_text: return give_up(next.text, "this quote is never closed");
    case Token::Kind::stray: return give_up(next.text, "unexpected character " + quoted(next.text));
    default: break;
  }
  const bool unit = next.is("s") || next.is("ms") || next.is("sec") || next.is("seconds");
  return give_up(next.text, wanted + ", but found " + quoted(next.text) +
                                (unit ? "; write a time as 1.5s, 250ms or 12 ticks" : ""));
}

bool ExpressionParser::expect(std::string_view sign) {
  if (!lost_ && lexer_.take_if(sign)) return true;
  unexpected(quoted(sign));
  return false;
}

Typed ExpressionParser::whole() {
  const Typed value = expression();
  if (lexer_.peek().kind != Token::Kind::end) return unexpected("an operator or the end");
  return value;
}

Typed ExpressionParser::duration(const Typed& value) {
  if (value.type != Type::integer) return emit_.convert(Type::real, value);
  const std::string text{value.text.substr(0, 40)};
  const std::string examples = is_digits(text) ? text + "s or " + text + " ticks" : "3s or 3 ticks";
  return emit_.error(value.text, "a time needs a unit, but " + quoted(value.text) + " is an int; write " + examples);
}

Typed ExpressionParser::nested(Typed (ExpressionParser::*parse)()) {
  if (depth_ > limits::expression_depth) {
    return give_up(lexer_.peek().text, "this expression nests too deep: the limit is " +
                                           std::to_string(limits::expression_depth) + " levels");
  }
  ++depth_;
  const Typed value = (this->*parse)();
  --depth_;
  return lost_ ? Typed{.text = value.text} : value;
}

Typed ExpressionParser::expression() { return nested(&ExpressionParser::disjunction); }

Typed ExpressionParser::disjunction() {
  Typed left = conjunction();
  while (!lost_ && (lexer_.take_if("or") || lexer_.take_if("||"))) {
    left = shortcut(Op::either, left, &ExpressionParser::conjunction);
  }
  return left;
}

Typed ExpressionParser::conjunction() {
  Typed left = negation();
  while (!lost_ && (lexer_.take_if("and") || lexer_.take_if("&&"))) {
    left = shortcut(Op::both, left, &ExpressionParser::negation);
  }
  return left;
}

Typed ExpressionParser::shortcut(Op op, const Typed& left, Typed (ExpressionParser::*right)()) {
  const Typed first = emit_.convert(Type::boolean, left);
  const std::uint32_t start = emit_.here();
  const Typed second = emit_.convert(Type::boolean, (this->*right)());
  emit_.skip_since(start, op == Op::both ? Op::skip_unless : Op::skip_if, first);
  return emit_.compute(Type::boolean, {.op = op, .a = first.operand, .b = second.operand}, lexer_.since(left.text));
}

Typed ExpressionParser::negation() {
  const std::string_view first = lexer_.peek().text;
  if (!lexer_.take_if("not") && !lexer_.take_if("!")) return comparison();
  const Typed value = emit_.convert(Type::boolean, nested(&ExpressionParser::negation));
  return emit_.compute(Type::boolean, {.op = Op::invert, .a = value.operand}, lexer_.since(first));
}

Typed ExpressionParser::comparison() {
  const Typed left = sum();
  if (lost_ || !is_comparison(lexer_.peek())) return left;
  const std::string_view sign = lexer_.take().text;
  const Typed right = sum();
  if (is_comparison(lexer_.peek())) {
    return give_up(lexer_.peek().text, "comparisons do not chain; join them with 'and'");
  }
  return emit_.comparison(sign, left, right, lexer_.since(left.text));
}

Typed ExpressionParser::sum() {
  Typed left = product();
  while (!lost_ && (lexer_.peek().is("+") || lexer_.peek().is("-"))) {
    const char sign = lexer_.take().text[0];
    const Typed right = product();
    left = emit_.arithmetic(sign, left, right, lexer_.since(left.text));
  }
  return left;
}

Typed ExpressionParser::product() {
  Typed left = signed_value();
  while (!lost_ && (lexer_.peek().is("*") || lexer_.peek().is("/") || lexer_.peek().is("%"))) {
    const char sign = lexer_.take().text[0];
    const Typed right = signed_value();
    left = emit_.arithmetic(sign, left, right, lexer_.since(left.text));
  }
  return left;
}

Typed ExpressionParser::signed_value() {
  const std::string_view first = lexer_.peek().text;
  if (lexer_.take_if("-")) {
    // The smallest int has no positive twin to negate.
    if (lexer_.peek().text == "2147483648") {
      lexer_.take();
      return emit_.literal(Type::integer, 0x80000000U, lexer_.since(first));
    }
    const Typed value = nested(&ExpressionParser::signed_value);
    return emit_.negative(value, lexer_.since(first));
  }
  Typed value = atom();
  if (lost_ || (!lexer_.take_if("ticks") && !lexer_.take_if("tick"))) return value;
  const Op op = emit_.unify({&value, 1}, true, value.text) == Type::real ? Op::real_ticks : Op::int_ticks;
  return emit_.compute(Type::real, {.op = op, .a = value.operand}, lexer_.since(first));
}

Typed ExpressionParser::atom() {
  const Token next = lexer_.peek();
  if (lost_) return {.text = next.text};
  if (lexer_.take_if("(")) {
    Typed inner = expression();
    if (!expect(")")) inner.type = Type::unknown;
    inner.text = lexer_.since(next.text);
    return inner;
  }
  if (next.kind == Token::Kind::number) return number(lexer_.take().text);
  if (next.kind == Token::Kind::text) {
    return give_up(next.text, "quoted text can only be said or passed to a call; write a name without quotes");
  }
  if (next.kind != Token::Kind::name || next.is("and") || next.is("or") || next.is("not")) return unexpected("a value");
  lexer_.take();
  return lexer_.peek().is("(") ? function(next.text) : name(next.text);
}

Typed ExpressionParser::number(std::string_view text) {
  if (const std::optional<std::uint64_t> whole = whole_number(text)) {
    if (*whole > std::numeric_limits<std::int32_t>::max()) {
      return emit_.error(text,
                         quoted(text) + " does not fit an int, whose limit is 2,147,483,647; add '.0' for a float");
    }
    return emit_.literal(Type::integer, static_cast<Word>(*whole), text);
  }
  const std::optional<float> real = read_real(text);
  if (!real) return emit_.error(text, quoted(text) + " is far outside the range of a float");
  return emit_.literal(Type::real, std::bit_cast<Word>(*real), text);
}

Compiled compile_any(const Unit& unit, const Cell& cell, std::string_view text, const Setting& setting) {
  return compile(unit, cell, text, setting, [](Emitter&, ExpressionParser&, const Typed& value) { return value; });
}

Expression compile_as(Type type, const Unit& unit, const Cell& cell, std::string_view text, const Setting& setting) {
  // A spreadsheet may show any number with decimals.
  if (type == Type::integer && text == cell.text) {
    if (const std::optional<std::string> whole = as_whole_number(text); whole && *whole != text) {
      const Cell plain{*whole, cell.place};
      return compile_as(type, unit, plain, plain.text, setting);
    }
  }
  const auto convert = [&](Emitter& emitter, ExpressionParser&, const Typed& value) {
    return emitter.convert(type, value);
  };
  return compile(unit, cell, text, setting, convert).expression;
}

Expression compile_duration(const Unit& unit, const Cell& cell, std::string_view text, const Setting& setting) {
  const auto check = [](Emitter&, ExpressionParser& parser, const Typed& value) { return parser.duration(value); };
  return compile(unit, cell, text, setting, check).expression;
}

}  // namespace stance::detail
