#include "compiler/emitter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace stance::detail {
namespace {

bool is_number(Type type) { return type == Type::integer || type == Type::real; }

// A getter may be safe to call only after the test before it has passed.
bool can_be_noticed(const Instruction& instruction) { return is_draw(instruction.op) || instruction.op == Op::ask; }

std::string advice(Type wanted, const Typed& value) {
  if (wanted == Type::integer && value.type == Type::real) return "; use round(), floor() or ceil()";
  if (wanted == Type::boolean && is_number(value.type)) return "; compare it with something, as in 'x > 0'";
  return {};
}

}  // namespace

std::string describe(Type type, const Program& program) {
  switch (type) {
    case Type::integer: return "an int";
    case Type::real: return "a float";
    case Type::boolean: return "a bool";
    case Type::agent: return "an agent";
    case Type::text: return "text";
    case Type::unknown: return "unknown";
    default: break;
  }
  std::string list;
  for (const std::string& option : program.options(type)) list += (list.empty() ? "" : ", ") + option;
  return "one of " + quoted(list);
}

std::uint32_t add_native(Code& code, const Native& native, StateIndex state) {
  code.natives.push_back({native, state});
  return size_of(code.natives) - 1;
}

Typed Emitter::error(std::string_view part, std::string message) const {
  errors().error(cell_, part, std::move(message));
  return {.text = part};
}

Typed Emitter::literal(Type type, Word bits, std::string_view text) const {
  code().literals.push_back(bits);
  return {type, {Space::literal, size_of(code().literals) - 1}, text};
}

std::optional<Word> Emitter::literal_bits(const Typed& value) const {
  if (value.operand.space() != Space::literal) return std::nullopt;
  return code().literals[value.operand.index()];
}

std::uint32_t Emitter::cast_name(std::string_view name) const {
  const bool declared = program().vocabulary->cast.find(name) != nullptr;
  code().names.push_back({declared ? program().vocabulary->cast.spelling(name) : fold(name), hash_name(name)});
  return size_of(code().names) - 1;
}

Typed Emitter::compute(Type type, Instruction instruction, std::string_view text) {
  instruction.out = {Space::temporary, temporaries_++};
  code().temporaries = std::max(code().temporaries, temporaries_);
  add(instruction);
  return {type, instruction.out, text};
}

Typed Emitter::load(std::uint32_t variable, std::string_view text) {
  const VariableInfo& info = program().variables[variable];
  if (!info.load) return {info.type, {Space::variable, variable}, text};
  return compute(info.type, {.op = Op::ask, .item = add_native(code(), info.load, 0)}, text);
}

void Emitter::assign(std::uint32_t variable, const Typed& value) const {
  const Operand target{Space::variable, variable};
  if (const Native& store = program().variables[variable].store) {
    add({.op = Op::invoke, .a = value.operand, .item = add_native(code(), store, 0)});
  } else if (value.operand.space() == Space::temporary && code().instructions.back().out == value.operand) {
    code().instructions.back().out = target;
  } else {
    add({.op = Op::copy, .out = target, .a = value.operand});
  }
}

void Emitter::skip_since(std::uint32_t start, Op skip, const Typed& test) const {
  if (std::none_of(code().instructions.begin() + start, code().instructions.end(), can_be_noticed)) return;
  const Instruction instruction{.op = skip, .a = test.operand, .item = here() - start};
  code().instructions.insert(code().instructions.begin() + start, instruction);
}

Typed Emitter::convert(Type wanted, const Typed& value) {
  if (value.type == wanted) return value;
  if (value.type == Type::unknown || wanted == Type::unknown) return {.text = value.text};
  if (value.type != Type::integer || wanted != Type::real) {
    return error(value.text, "expected " + describe(wanted, program()) + ", but " + quoted(value.text) + " is " +
                                 describe(value.type, program()) + advice(wanted, value));
  }
  if (const std::optional<Word> bits = literal_bits(value)) {
    return literal(wanted, std::bit_cast<Word>(static_cast<float>(static_cast<std::int32_t>(*bits))), value.text);
  }
  return compute(wanted, {.op = Op::to_real, .a = value.operand}, value.text);
}

Type Emitter::unify(std::span<Typed> values, bool numbers, std::string_view whole) {
  Type shared = values[0].type;
  for (const Typed& value : values) {
    if (value.type == Type::unknown) return Type::unknown;
  }
  for (const Typed& value : values) {
    if (numbers && !is_number(value.type)) {
      return error(value.text,
                   "expected a number, but " + quoted(value.text) + " is " + describe(value.type, program()))
          .type;
    }
    if (value.type == shared) continue;
    if (!is_number(value.type) || !is_number(shared)) {
      return error(whole, "the types do not match: " + quoted(values[0].text) + " is " + describe(shared, program()) +
                              ", but " + quoted(value.text) + " is " + describe(value.type, program()))
          .type;
    }
    shared = Type::real;
  }
  for (Typed& value : values) value = convert(shared, value);
  return shared;
}

Typed Emitter::arithmetic(char sign, const Typed& left, const Typed& right, std::string_view whole) {
  std::array operands{left, right};
  Type type = sign == '%' ? Type::integer : unify(operands, true, whole);
  if (type == Type::unknown) return {.text = whole};
  if (sign == '/') type = Type::real;
  const bool real = type == Type::real;
  Op op = real ? Op::divide : Op::modulo;
  if (sign == '+') op = real ? Op::add_real : Op::add_int;
  if (sign == '-') op = real ? Op::subtract_real : Op::subtract_int;
  if (sign == '*') op = real ? Op::multiply_real : Op::multiply_int;
  for (Typed& operand : operands) operand = convert(type, operand);
  return compute(type, {.op = op, .a = operands[0].operand, .b = operands[1].operand}, whole);
}

Typed Emitter::comparison(std::string_view sign, const Typed& left, const Typed& right, std::string_view whole) {
  const bool equal = sign == "==" || sign == "=";
  const bool unequal = sign == "!=" || sign == "<>";
  std::array operands{left, right};
  const bool real = unify(operands, !equal && !unequal, whole) == Type::real;
  Op op = real ? Op::less_real : Op::less_int;
  if (sign == "<=" || sign == ">=") op = real ? Op::at_most_real : Op::at_most_int;
  if (equal) op = real ? Op::equal_real : Op::equal;
  if (unequal) op = real ? Op::unequal_real : Op::unequal;
  if (sign[0] == '>') std::swap(operands[0], operands[1]);
  return compute(Type::boolean, {.op = op, .a = operands[0].operand, .b = operands[1].operand}, whole);
}

Typed Emitter::negative(Typed value, std::string_view whole) {
  const Type type = unify({&value, 1}, true, whole);
  if (const std::optional<Word> bits = literal_bits(value)) {
    return literal(type, type == Type::real ? *bits ^ 0x80000000U : 0 - *bits, whole);
  }
  return compute(type, {.op = type == Type::real ? Op::negate_real : Op::negate_int, .a = value.operand}, whole);
}

}  // namespace stance::detail
