#include "compiler/code_builder.hpp"

#include <algorithm>

#include "ir/arithmetic.hpp"

namespace stance::detail {
namespace {

bool is_number(Type type) { return type == Type::integer || type == Type::real; }

std::string advice(Type wanted, const Typed& value) {
  if (wanted == Type::integer && value.type == Type::real) return "; use round(), floor() or ceil()";
  if (wanted == Type::boolean && is_number(value.type)) return "; compare it with something, as in 'x > 0'";
  return {};
}

}  // namespace

Typed CodeBuilder::error(std::string_view part, std::string message) const {
  errors().error(cell_, part, std::move(message));
  return {.text = part};
}

void CodeBuilder::add_copy(Range instructions) const {
  for (std::uint32_t index = instructions.first; index < instructions.end(); ++index) {
    add(Instruction{code().instructions[index]});
  }
}

Typed CodeBuilder::compute(Type type, Instruction instruction, std::string_view text) {
  instruction.out = {Space::temporary, unit_.first_temporary + temporaries_++};
  code().temporaries = std::max(code().temporaries, instruction.out.index() + 1);
  add(instruction);
  return {type, instruction.out, text};
}

// A draw would move the random stream on, and a getter may be safe to call only after the test before it has passed.
// All other code may run when it is not needed, which spares a batch a branch.
void CodeBuilder::skip_since(std::uint32_t start, Op skip, const Typed& test) const {
  if (!code().has_effect(added_since(start, code().instructions), Effect::draws | Effect::calls_game)) return;
  const Instruction instruction{.op = skip, .a = test.operand, .item = here() - start};
  code().instructions.insert(code().instructions.begin() + start, instruction);
}

Typed CodeBuilder::literal(Type type, Word bits, std::string_view text) const {
  return {type, {Space::literal, append(code().literals, bits)}, text};
}

std::optional<Word> CodeBuilder::literal_bits(const Typed& value) const {
  if (value.operand.space() != Space::literal) return std::nullopt;
  return code().literals[value.operand.index()];
}

Typed CodeBuilder::text_literal(std::string_view content, std::string_view text) const {
  return literal(Type::text, append(code().texts, std::string{content}), text);
}

AgentOrGroupName CodeBuilder::agent_name(std::string_view name) const {
  const NameTable<NameKind>& agents = program().world_names->agents;
  return {agents.contains(name) ? agents.spelling(name) : fold(name), hash_name(name)};
}

void CodeBuilder::add_call(Op op, std::string_view name, std::span<const Typed> arguments,
                           const NativeUse& function) const {
  const std::uint32_t first = size_of(code().arguments);
  for (const Typed& argument : arguments) code().arguments.push_back({argument.type, argument.operand});
  add({.op = op,
       .item = append(code().call_sites, {std::string{name}, added_since(first, code().arguments), function})});
}

Typed CodeBuilder::load(const SlotInfo& variable, std::string_view text) {
  if (!variable.getter) return {variable.type, {Space::agent, variable.slot}, text};
  return compute(variable.type, {.op = Op::get_native, .item = append(code().natives, {variable.getter})}, text);
}

void CodeBuilder::store(const SlotInfo& variable, const Typed& value) const {
  const Operand target{Space::agent, variable.slot};
  if (variable.setter) {
    add({.op = Op::run_native, .a = value.operand, .item = append(code().natives, {variable.setter})});
  } else if (value.operand.space() == Space::temporary && code().instructions.back().out == value.operand) {
    code().instructions.back().out = target;
  } else {
    add({.op = Op::copy, .out = target, .a = value.operand});
  }
}

Typed CodeBuilder::convert(Type wanted, const Typed& value) {
  if (value.type == wanted) return value;
  if (value.type == Type::unknown || wanted == Type::unknown) return {.text = value.text};
  if (value.type != Type::integer || wanted != Type::real) {
    return error(value.text, "expected " + program().describe(wanted) + ", but " + quoted(value.text) + " is " +
                                 program().describe(value.type) + advice(wanted, value));
  }
  if (const std::optional<Word> bits = literal_bits(value)) {
    return literal(wanted, Arithmetic<Op::to_real>{}(*bits, 0, 0), value.text);
  }
  return compute(wanted, {.op = Op::to_real, .a = value.operand}, value.text);
}

Type CodeBuilder::unify(std::span<Typed> values, bool numbers, std::string_view whole) {
  const auto is_unknown = [](const Typed& value) { return value.type == Type::unknown; };
  if (std::any_of(values.begin(), values.end(), is_unknown)) return Type::unknown;
  Type shared = values[0].type;
  for (const Typed& value : values) {
    const auto described = [&] { return quoted(value.text) + " is " + program().describe(value.type); };
    if (numbers && !is_number(value.type)) return error(value.text, "expected a number, but " + described()).type;
    if (value.type == shared) continue;
    if (!is_number(value.type) || !is_number(shared)) {
      const std::string first = quoted(values[0].text) + " is " + program().describe(shared);
      return error(whole, "the types do not match: " + first + ", but " + described()).type;
    }
    shared = Type::real;
  }
  for (Typed& value : values) value = convert(shared, value);
  return shared;
}

}  // namespace stance::detail
