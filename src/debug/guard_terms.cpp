#include "debug/guard_terms.hpp"

#include <algorithm>
#include <optional>

#include "runtime/values.hpp"

namespace stance::detail {
namespace {

// The term of an instruction that looks beyond its own agent.
std::optional<GuardTerm> world_term(const Program& program, const Instruction& instruction) {
  const Code& code = program.code;
  if (instruction.op == Op::read_other)
    return GuardTerm{code.properties[instruction.item].text, code.properties[instruction.item].type};
  if (instruction.op == Op::count) return GuardTerm{"count(" + code.groups[instruction.item].text + ")", Type::integer};
  if (instruction.op == Op::get_shared) {
    // The chart's own symbol has the type as this chart numbers its lists of options.
    const std::string& name = program.shared_variables()[instruction.item].name;
    return GuardTerm{name, program.symbols.find(name)->type};
  }
  if (instruction.op != Op::query && instruction.op != Op::pick) return std::nullopt;
  const Query& query = *code.queries[instruction.item];
  const bool gives_number = query.kind == Query::Kind::count || query.kind == Query::Kind::sum;
  return GuardTerm{query.text, gives_number ? query.type : Type::agent};
}

std::optional<GuardTerm> result_term(const Program& program, const Instruction& instruction) {
  if (instruction.op == Op::elapsed) return GuardTerm{"elapsed", Type::real};
  if (instruction.op == Op::in_state)
    return GuardTerm{"in(" + std::string{program.tree[instruction.item].name()} + ")", Type::boolean};
  if (instruction.op == Op::sender) return GuardTerm{"sender", Type::agent};
  if (instruction.op == Op::value) return GuardTerm{"value", static_cast<Type>(instruction.item)};
  if (instruction.op == Op::field)
    return GuardTerm{program.code.fields[instruction.item].text, program.code.fields[instruction.item].type};
  if (instruction.op == Op::chance) return GuardTerm{"chance()", Type::boolean};
  if (instruction.op == Op::random_int) return GuardTerm{"random()", Type::integer};
  if (instruction.op == Op::random_real) return GuardTerm{"random()", Type::real};
  if (instruction.op == Op::length) return GuardTerm{"distance()", Type::real};
  if (instruction.op != Op::get_native) return world_term(program, instruction);
  for (const SlotInfo& variable : program.variables()) {
    if (variable.getter && variable.getter.object == program.code.natives[instruction.item].native.object)
      return GuardTerm{variable.name, variable.type};
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::vector<GuardTerm>> guard_terms(const Program& program) {
  std::vector<GuardTerm> constants(program.constants.size());
  for (const std::string& name : program.symbols.names()) {
    const Symbol& symbol = *program.symbols.find(name);
    if (symbol.kind == Symbol::Kind::constant)
      constants[symbol.index] = {name, symbol.type, {Space::constant, symbol.index}};
  }
  std::vector<std::vector<GuardTerm>> all;
  for (const Rule& rule : program.rules) {
    std::vector<GuardTerm>& terms = all.emplace_back();
    const auto add = [&](const GuardTerm& term, bool may_repeat) {
      const auto is_same = [&](const GuardTerm& other) { return other.name == term.name; };
      if (may_repeat || std::none_of(terms.begin(), terms.end(), is_same)) terms.push_back(term);
    };
    const auto read = [&](Operand operand) {
      if (operand.space() == Space::constant) add(constants[operand.index()], false);
      if (operand.space() != Space::agent) return;
      add({program.variables()[operand.index()].name, program.variables()[operand.index()].type, operand}, false);
    };
    for (std::uint32_t index = 0; index < rule.guard.code.count; ++index) {
      const Instruction& instruction = program.code.instructions[rule.guard.code.first + index];
      for (const Operand operand : {instruction.a, instruction.b, instruction.c}) read(operand);
      if (has_effect(instruction.op, Effect::uses_arguments)) {
        for (const Argument& argument : program.code.arguments_of(instruction).of(program.code.arguments))
          read(argument.value);
      }
      // Two such terms may have the same name and different values.
      const bool may_repeat = has_effect(instruction.op, Effect::draws) || instruction.op == Op::length;
      if (const std::optional<GuardTerm> term = result_term(program, instruction))
        add({term->name, term->type, instruction.out, index}, may_repeat);
    }
    read(rule.guard.result);
    std::stable_partition(terms.begin(), terms.end(),
                          [](const GuardTerm& term) { return term.operand.space() != Space::constant; });
  }
  return all;
}

std::vector<Operand> guard_parts(const Program& program, const Rule& rule) {
  std::vector<Operand> parts;
  std::vector<Operand> waiting{rule.guard.result};
  // Each operand is computed before it is used, and the left one first. So one pass backwards finds them all.
  std::uint32_t next = rule.guard.code.end();
  while (!waiting.empty()) {
    const Operand operand = waiting.back();
    waiting.pop_back();
    const bool is_computed = operand.space() == Space::temporary;
    while (is_computed && next > rule.guard.code.first && program.code.instructions[next - 1].out != operand) --next;
    if (is_computed && next > rule.guard.code.first && program.code.instructions[next - 1].op == Op::logical_and) {
      waiting.push_back(program.code.instructions[next - 1].a);
      waiting.push_back(program.code.instructions[next - 1].b);
    } else {
      parts.push_back(operand);
    }
  }
  std::reverse(parts.begin(), parts.end());
  return parts;
}

std::size_t first_false_part(const std::vector<Operand>& parts, const Interpreter& interpreter) {
  const auto is_false = [&](Operand part) { return interpreter.at(part) == 0; };
  return static_cast<std::size_t>(std::find_if(parts.begin(), parts.end(), is_false) - parts.begin());
}

std::string term_values(const std::vector<GuardTerm>& terms, const Rule& rule, const Interpreter& interpreter,
                        const ValueWriter& writer) {
  const Program& program = *interpreter.context.agent.program;
  const std::span<const Instruction> code = rule.guard.code.of(program.code.instructions);
  std::string values;
  // The skips are followed again, as far as each term, to see whether the term was evaluated.
  std::uint32_t next = 0;
  for (const GuardTerm& term : terms) {
    for (; term.instruction != missing && next < term.instruction; ++next) {
      const Instruction& instruction = code[next];
      const bool is_skip = has_effect(instruction.op, Effect::skips);
      if (is_skip && (interpreter.at(instruction.a) != 0) == (instruction.op == Op::skip_if)) next += instruction.item;
    }
    const bool was_evaluated = term.instruction == missing || next == term.instruction;
    values += ',';
    values +=
        was_evaluated ? writer.json(to_value(term.type, interpreter.at(term.operand), program, program.code)) : "null";
  }
  return values;
}

}  // namespace stance::detail
