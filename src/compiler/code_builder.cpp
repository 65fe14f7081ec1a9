#include "compiler/code_builder.hpp"

#include <algorithm>

#include "ir/arithmetic.hpp"

namespace stance::detail {
namespace {

bool is_number(Type type) { return type == Type::integer || type == Type::real; }

std::string advice(Type wanted, const Typed& value) {
  if (wanted == Type::integer && value.type == Type::real) return "; use round(), floor() or ceil()";
  if (wanted == Type::boolean && is_number(value.type)) return "; compare it with something, as in 'x > 0'";
  if (is_number(wanted) && value.type == Type::agent) return "; to read its variable, add a dot and the name";
  return {};
}

}  // namespace

Typed CodeBuilder::error(std::string_view part, std::string message) const {
  errors().error(cell(), part, std::move(message));
  return {.text = part};
}

void CodeBuilder::add_copy(Range instructions) const {
  for (std::uint32_t index = instructions.first; index < instructions.end(); ++index) {
    add(Instruction{code().instructions[index]});
  }
}

Operand CodeBuilder::new_temporary() {
  const Operand temporary{Space::temporary, unit_.first_temporary + temporaries_++};
  code().temporaries = std::max(code().temporaries, temporary.index() + 1);
  return temporary;
}

Typed CodeBuilder::compute(Type type, Instruction instruction, std::string_view text) {
  instruction.out = new_temporary();
  add(instruction);
  return {type, instruction.out, text};
}

// A draw would move the random stream on, a getter may be safe to call only after the test before it has passed, and a
// search is slow. All other code may run when it is not needed, which spares a batch a branch.
void CodeBuilder::skip_since(std::uint32_t start, Op skip, const Typed& test) const {
  if (!code().has_effect(added_since(start, code().instructions),
                         Effect::draws | Effect::calls_game | Effect::searches))
    return;
  insert_skip(start, skip, test.operand);
}

void CodeBuilder::insert_skip(std::uint32_t start, Op skip, Operand test) const {
  const Instruction instruction{.op = skip, .a = test, .item = here() - start};
  code().instructions.insert(code().instructions.begin() + static_cast<std::ptrdiff_t>(start), instruction);
  for (const std::shared_ptr<Query>& query : loops_) {
    if (!query->loop || query->loop->test.code.first < start) continue;
    ++query->loop->test.code.first;
    ++query->loop->measure.code.first;
  }
}

void CodeBuilder::skip_loop(const std::shared_ptr<Query>& query) {
  loops_.push_back(query);
  if (query->loop) insert_skip(query->loop->test.code.first, Op::skip_if, literal_true);
}

bool CodeBuilder::spend_on_formula(std::size_t bytes) {
  constexpr std::size_t least = 8;  // Even the shortest formula takes some work.
  const Diagnostics::InUse in_use{errors(), own_use_};
  if ((formula_bytes_ += bytes + least) <= limits::formula_bytes)
    return errors().spend(errors().operations, bytes / 4 + 2, own_cell_);
  stop_at_reader("the formulas that this cell reads are too long when they are written out: the limit is " +
                 with_commas(limits::formula_bytes) + " bytes; keep a result that is read several times in a variable");
  return false;
}

void CodeBuilder::stop_at_reader(std::string message) const {
  const Diagnostics::InUse in_use{errors(), own_use_};
  errors().stop(own_cell_, std::move(message));
}

Typed CodeBuilder::follow_on_error(std::string_view part) const {
  errors().follow_on_error();
  return {.text = part};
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

Type CodeBuilder::import_type(const Program& chart, Type type) const {
  if (type < Type::first_options) return type;
  const std::vector<std::string>& options = chart.options(type);
  const Symbol* own = program().symbols.find(options[0]);
  if (own != nullptr && own->kind == Symbol::Kind::option && program().type_key(own->type) == chart.type_key(type))
    return own->type;
  std::vector<std::vector<std::string>>& lists = code().foreign_options;
  const auto is_same = [&](const std::vector<std::string>& list) {
    return std::equal(list.begin(), list.end(), options.begin(), options.end(), same_name);
  };
  const auto number = static_cast<std::uint32_t>(std::find_if(lists.begin(), lists.end(), is_same) - lists.begin());
  if (number == lists.size() && errors().spend(errors().declarations, options.size(), cell())) lists.push_back(options);
  return number < lists.size() ? static_cast<Type>(first_foreign_options + number) : Type::unknown;
}

void CodeBuilder::require_world(std::string_view part, std::string_view what) const {
  if (code().machine_error) return;
  code().machine_error =
      diagnose(Severity::error, cell(), part,
               std::string{what} + " needs other agents, and a Machine has none; attach this chart to a World");
}

Range CodeBuilder::add_arguments(std::span<const Typed> arguments) const {
  const std::uint32_t first = size_of(code().arguments);
  for (const Typed& argument : arguments) code().arguments.push_back({argument.type, argument.operand});
  return added_since(first, code().arguments);
}

void CodeBuilder::add_call(Op op, std::string_view name, std::span<const Typed> arguments,
                           const NativeUse& function) const {
  add({.op = op, .item = append(code().call_sites, {std::string{name}, add_arguments(arguments), function})});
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
    return error(value.text, "expected " + describe(wanted) + ", but " + quoted(value.text) + " is " +
                                 describe(value.type) + advice(wanted, value));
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
    const auto described = [&] { return quoted(value.text) + " is " + describe(value.type); };
    if (numbers && !is_number(value.type)) return error(value.text, "expected a number, but " + described()).type;
    if (value.type == shared) continue;
    if (!is_number(value.type) || !is_number(shared)) {
      const std::string first = quoted(values[0].text) + " is " + describe(shared);
      return error(whole, "the types do not match: " + first + ", but " + described()).type;
    }
    shared = Type::real;
  }
  for (Typed& value : values) value = convert(shared, value);
  return shared;
}

}  // namespace stance::detail
