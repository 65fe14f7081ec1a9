// Literals and operators. Names and functions have files of their own.
#include "compiler/expressions.hpp"

#include "base/decimal.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

// The lexer has checked the form, so all that can follow the digits is `s` or `ms`.
std::optional<float> read_real(std::string_view text) {
  const std::optional<ParsedDecimal> number = parse_decimal(text);
  if (!number) return std::nullopt;
  return static_cast<float>(number->length + 2 == text.size() ? number->value / 1000 : number->value);
}

Expression finish(const CodeBuilder& builder, const Typed& value) {
  builder.errors().spend(builder.errors().operations, builder.added().count + 1, builder.cell());
  return {builder.added(), value.operand};
}

}  // namespace

Typed ExpressionCompiler::compile(const syntax::Expression& node) {
  has_syntax_error_ = false;
  return lower(node);
}

Typed ExpressionCompiler::time(const syntax::Expression& node) {
  const Typed value = compile(node);
  if (value.type != Type::integer) return out_.convert(Type::real, value);
  const std::string text{value.text.substr(0, 40)};
  const std::string examples = is_digits(text) ? text + "s or " + text + " ticks" : "3s or 3 ticks";
  return out_.error(value.text, "a time needs a unit, but " + quoted(value.text) + " is an int; write " + examples);
}

Typed ExpressionCompiler::lower(const syntax::Expression& node) {
  ++depth_;
  const Typed value = lower_by_kind(node);
  --depth_;
  return {has_syntax_error_ ? Type::unknown : value.type, value.operand, node.text};
}

Typed ExpressionCompiler::lower_by_kind(const syntax::Expression& node) {
  using Kind = syntax::Expression::Kind;
  switch (node.kind) {
    case Kind::number: return number(node.word);
    case Kind::name: return name(node.word);
    case Kind::text: return out_.text_literal(node.word);
    case Kind::state_test: return state_test(node);
    case Kind::function: return function(node);
    case Kind::member: return dots(lower(node.operands[0]), node.word, node.text.data());
    case Kind::parentheses: return lower(node.operands[0]);
    case Kind::negative: return negative(node);
    case Kind::chain: return chain(node);
    case Kind::logical_not: {
      const Typed value = out_.convert(Type::boolean, lower(node.operands[0]));
      return out_.compute(Type::boolean, {.op = Op::logical_not, .a = value.operand});
    }
    case Kind::ticks: {
      Typed value = lower(node.operands[0]);
      const Op op = out_.unify({&value, 1}, true, value.text) == Type::real ? Op::real_ticks : Op::int_ticks;
      return out_.compute(Type::real, {.op = op, .a = value.operand});
    }
    case Kind::settings:
    case Kind::setting:
    case Kind::error: break;
  }
  for (const syntax::Expression& operand : node.operands) lower(operand);
  if (!node.message.empty()) out_.error(node.word, node.message);
  has_syntax_error_ = true;
  return {};
}

Typed ExpressionCompiler::number(std::string_view text) {
  if (const std::optional<std::uint64_t> whole = whole_number(text)) {
    if (*whole < sign_bit) return out_.literal(Type::integer, static_cast<Word>(*whole));
    return out_.error(text, quoted(text) + " does not fit an int, whose limit is 2,147,483,647; add '.0' for a float");
  }
  const std::optional<float> real = read_real(text);
  if (!real) return out_.error(text, quoted(text) + " is far outside the range of a float");
  return out_.literal(Type::real, word_of(*real));
}

Typed ExpressionCompiler::negative(const syntax::Expression& node) {
  // The smallest int has no positive counterpart that could be negated.
  if (node.operands[0].text == "2147483648") return out_.literal(Type::integer, sign_bit);
  Typed value = lower(node.operands[0]);
  const Type type = out_.unify({&value, 1}, true, node.text);
  if (const std::optional<Word> bits = out_.literal_bits(value)) {
    return out_.literal(type, type == Type::real ? *bits ^ sign_bit : 0 - *bits);
  }
  return out_.compute(type, {.op = type == Type::real ? Op::negate_real : Op::negate_int, .a = value.operand});
}

Typed ExpressionCompiler::chain(const syntax::Expression& node) {
  Typed left = lower(node.operands[0]);
  for (const syntax::Expression& right : std::span{node.operands}.subspan(1)) {
    const std::string_view sign = right.prefix;
    const std::string_view whole{node.text.data(), right.text.data() + right.text.size()};
    if (sign == "&&" || same_name(sign, "and")) {
      left = logical(Op::logical_and, left, right, whole);
    } else if (sign == "||" || same_name(sign, "or")) {
      left = logical(Op::logical_or, left, right, whole);
    } else if (sign.find_first_of("+-*/%") == 0) {
      left = arithmetic(sign[0], left, lower(right), whole);
    } else {
      left = comparison(sign, left, lower(right), whole);
    }
  }
  return left;
}

Typed ExpressionCompiler::logical(Op op, const Typed& left, const syntax::Expression& right, std::string_view whole) {
  const Typed first = out_.convert(Type::boolean, left);
  const std::uint32_t start = out_.here();
  const Typed second = out_.convert(Type::boolean, lower(right));
  out_.skip_since(start, op == Op::logical_and ? Op::skip_unless : Op::skip_if, first);
  return out_.compute(Type::boolean, {.op = op, .a = first.operand, .b = second.operand}, whole);
}

Typed ExpressionCompiler::arithmetic(char sign, const Typed& left, const Typed& right, std::string_view whole) {
  std::array operands{left, right};
  Type type = sign == '%' ? Type::integer : out_.unify(operands, true, whole);
  if (type == Type::unknown) return {.text = whole};
  if (sign == '/') type = Type::real;
  const bool real = type == Type::real;
  Op op = real ? Op::divide : Op::modulo;
  if (sign == '+') op = real ? Op::add_real : Op::add_int;
  if (sign == '-') op = real ? Op::subtract_real : Op::subtract_int;
  if (sign == '*') op = real ? Op::multiply_real : Op::multiply_int;
  for (Typed& operand : operands) operand = out_.convert(type, operand);
  return out_.compute(type, {.op = op, .a = operands[0].operand, .b = operands[1].operand}, whole);
}

Typed ExpressionCompiler::comparison(std::string_view sign, const Typed& left, const Typed& right,
                                     std::string_view whole) {
  const bool equal = sign == "==" || sign == "=";
  const bool unequal = sign == "!=" || sign == "<>";
  std::array operands{left, right};
  const bool real = out_.unify(operands, !equal && !unequal, whole) == Type::real;
  Op op = real ? Op::less_real : Op::less_int;
  if (sign == "<=" || sign == ">=") op = real ? Op::at_most_real : Op::at_most_int;
  if (equal) op = real ? Op::equal_real : Op::equal;
  if (unequal) op = real ? Op::unequal_real : Op::unequal;
  if (sign[0] == '>') std::swap(operands[0], operands[1]);
  return out_.compute(Type::boolean, {.op = op, .a = operands[0].operand, .b = operands[1].operand}, whole);
}

TypedExpression compile_any(const Unit& unit, const Cell& cell, const Scope& scope) {
  return compile_any(unit, cell, syntax::parse_expression(cell.text), scope);
}

TypedExpression compile_any(const Unit& unit, const Cell& cell, const syntax::Expression& node, const Scope& scope) {
  CodeBuilder builder{unit, cell};
  const Typed value = ExpressionCompiler{builder, scope}.compile(node);
  return {finish(builder, value), value.type};
}

Expression compile_as(Type type, const Unit& unit, const Cell& cell, const Scope& scope) {
  // A spreadsheet may show a whole number with decimals.
  const std::optional<std::string> whole = type == Type::integer ? as_whole_number(cell.text) : std::nullopt;
  if (whole && *whole != cell.text) return compile_as(type, unit, {*whole, cell.place}, scope);
  return compile_as(type, unit, cell, syntax::parse_expression(cell.text), scope);
}

Expression compile_as(Type type, const Unit& unit, const Cell& cell, const syntax::Expression& node,
                      const Scope& scope) {
  CodeBuilder builder{unit, cell};
  return finish(builder, builder.convert(type, ExpressionCompiler{builder, scope}.compile(node)));
}

Expression compile_time(const Unit& unit, const Cell& cell, const syntax::Expression& node, const Scope& scope) {
  CodeBuilder builder{unit, cell};
  return finish(builder, ExpressionCompiler{builder, scope}.time(node));
}

}  // namespace stance::detail
