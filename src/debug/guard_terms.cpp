#include "debug/guard_terms.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "runtime/values.hpp"

namespace stance::detail {
namespace {

// The term of an instruction that looks beyond its own agent.
std::optional<GuardTerm> world_term(const Program& program, const Code& code, const Instruction& instruction) {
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

std::optional<GuardTerm> result_term(const Program& program, const Code& code, const Instruction& instruction) {
  if (instruction.op == Op::elapsed) return GuardTerm{"elapsed", Type::real};
  if (instruction.op == Op::timescale) return GuardTerm{"timescale", Type::real};
  if (instruction.op == Op::dt) return GuardTerm{"dt", Type::real};
  if (instruction.op == Op::in_state)
    return GuardTerm{"in(" + std::string{program.tree[instruction.item].name()} + ")", Type::boolean};
  if (instruction.op == Op::sender) return GuardTerm{"sender", Type::agent};
  if (instruction.op == Op::value) return GuardTerm{"value", static_cast<Type>(instruction.item)};
  if (instruction.op == Op::field)
    return GuardTerm{code.fields[instruction.item].text, code.fields[instruction.item].type};
  if (instruction.op == Op::chance) return GuardTerm{"chance()", Type::boolean};
  if (instruction.op == Op::random_int) return GuardTerm{"random()", Type::integer};
  if (instruction.op == Op::random_real) return GuardTerm{"random()", Type::real};
  if (instruction.op == Op::length) return GuardTerm{"distance()", Type::real};
  if (instruction.op != Op::get_native) return world_term(program, code, instruction);
  for (const SlotInfo& variable : program.variables()) {
    if (variable.getter && variable.getter.object == code.natives[instruction.item].native.object)
      return GuardTerm{variable.name, variable.type};
  }
  return std::nullopt;
}

class TermFinder {
 public:
  TermFinder(const Program& program, const Code& code)
      : program_(program), code_(code), constants_(program.constants.size()) {
    name_constants(program.symbols);
    for (const NameTable<Symbol>& symbols : program.part_symbols) name_constants(symbols);
  }

  std::vector<GuardTerm> find(const Expression& expression, Range formula_reads) {
    terms_.clear();
    names_.clear();
    has_formulas_ = !formula_reads.empty();
    const std::span<const Instruction> code = expression.code.of(code_.instructions);
    if (has_formulas_) add_formulas(code, formula_reads);
    for (std::uint32_t index = 0; index < code.size(); ++index) add_instruction(code[index], index);
    add_operand(expression.result);
    terms_.insert(terms_.end(), read_constants_.begin(), read_constants_.end());
    read_constants_.clear();
    return terms_;
  }

 private:
  struct NameUse {
    std::uint32_t count = 0;
    std::uint32_t latest = missing;  // in `terms_`
  };

  void name_constants(const NameTable<Symbol>& symbols) {
    for (const std::string& name : symbols.names()) {
      const Symbol& symbol = *symbols.find(name);
      if (symbol.kind == Symbol::Kind::constant)
        constants_[symbol.index] = {name, symbol.type, {Space::constant, symbol.index}};
    }
  }

  void add_formulas(std::span<const Instruction> code, Range reads) {
    std::map<std::uint32_t, std::uint32_t> writers;  // by temporary
    for (std::uint32_t index = 0; index < code.size(); ++index) {
      if (code[index].out.space() == Space::temporary) writers[code[index].out.index()] = index;
    }
    for (const FormulaRead& read : reads.of(code_.formula_reads)) {
      const auto writer = read.value.space() == Space::temporary ? writers.find(read.value.index()) : writers.end();
      add({read.text, read.type, read.value, writer == writers.end() ? missing : writer->second}, true);
    }
  }

  void add_instruction(const Instruction& instruction, std::uint32_t index) {
    for (const Operand operand : {instruction.a, instruction.b, instruction.c}) add_operand(operand);
    if (has_effect(instruction.op, Effect::uses_arguments)) {
      for (const Argument& argument : code_.arguments_of(instruction).of(code_.arguments)) add_operand(argument.value);
    }
    const std::optional<GuardTerm> term = result_term(program_, code_, instruction);
    if (!term) return;
    const GuardTerm result{term->name, term->type, instruction.out, index};
    // Each of these is a call of its own, even if its value equals that of another.
    if (has_effect(instruction.op, Effect::draws) || instruction.op == Op::length) return terms_.push_back(result);
    add(result, has_formulas_);
  }

  void add_operand(Operand operand) {
    if (operand.space() == Space::agent) {
      const SlotInfo& variable = program_.variables()[operand.index()];
      return add({variable.name, variable.type, operand}, false);
    }
    if (operand.space() != Space::constant || constants_[operand.index()].name.empty()) return;
    const auto is_it = [&](const GuardTerm& term) { return term.operand == operand; };
    if (std::none_of(read_constants_.begin(), read_constants_.end(), is_it))
      read_constants_.push_back(constants_[operand.index()]);
  }

  // Formulas that read each other can repeat a name thousands of times, so the repeats are limited.
  void add(GuardTerm term, bool may_repeat) {
    constexpr std::uint32_t most_of_one_name = 8;
    NameUse& use = names_[term.name];
    if (use.count >= (may_repeat ? most_of_one_name : 1)) return;
    ++use.count;
    term.namesake = std::exchange(use.latest, size_of(terms_));
    terms_.push_back(std::move(term));
  }

  const Program& program_;
  const Code& code_;
  std::vector<GuardTerm> constants_;
  std::vector<GuardTerm> terms_;
  std::vector<GuardTerm> read_constants_;
  std::map<std::string, NameUse> names_;
  bool has_formulas_ = false;
};

// Returns the transitions whose weights a trace shows.
std::span<const Transition> weighed_transitions(const Program& program, const Rule& rule) {
  const std::span<const Transition> all = rule.transitions.of(program.transitions);
  // The `stay` at the end of a `best` is not one of its choices.
  if (rule.selector) return all.first(all.size() - (all.back().target.changes_state() ? 0 : 1));
  const auto is_literal = [](const Transition& transition) {
    return transition.weight.result.space() == Space::literal && transition.weight_formulas.empty();
  };
  return std::all_of(all.begin(), all.end(), is_literal) ? all.first(0) : all;
}

// Follows the skips of code that has just run, and returns for each instruction whether it ran.
std::vector<bool> evaluated_instructions(std::span<const Instruction> code, const Interpreter& interpreter) {
  std::vector<bool> ran(code.size());
  for (std::size_t index = 0; index < code.size(); ++index) {
    const Instruction& instruction = code[index];
    ran[index] = true;
    const bool is_skip = has_effect(instruction.op, Effect::skips);
    if (is_skip && (interpreter.at(instruction.a) != 0) == (instruction.op == Op::skip_if)) index += instruction.item;
  }
  return ran;
}

}  // namespace

std::vector<RuleTerms> rule_terms(const Program& program) {
  TermFinder finder{program, program.code};
  std::vector<RuleTerms> all;
  for (const Rule& rule : program.rules) {
    RuleTerms& terms = all.emplace_back();
    terms.guard = finder.find(rule.guard, rule.guard_formulas);
    for (const Transition& transition : weighed_transitions(program, rule))
      terms.weights.push_back(finder.find(transition.weight, transition.weight_formulas));
  }
  return all;
}

std::vector<Operand> guard_parts(const Program& program, const Rule& rule) {
  const std::span<const FormulaRead> formulas = rule.guard_formulas.of(program.code.formula_reads);
  std::vector<Operand> parts;
  std::vector<Operand> waiting{rule.guard.result};
  // Each operand is computed before it is used, and the left one first. So one pass backwards finds them all.
  std::uint32_t next = rule.guard.code.end();
  while (!waiting.empty()) {
    const Operand operand = waiting.back();
    waiting.pop_back();
    const auto is_its_value = [&](const FormulaRead& read) { return read.value == operand; };
    const bool is_computed =
        operand.space() == Space::temporary && std::none_of(formulas.begin(), formulas.end(), is_its_value);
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

std::vector<GuardTerm> expression_terms(const Program& program, const Code& code, const Expression& expression) {
  return TermFinder{program, code}.find(expression, added_since(0, code.formula_reads));
}

void for_each_term_value(const std::vector<GuardTerm>& terms, const Code& code, const Expression& expression,
                         const Interpreter& interpreter, const TermVisitor& visit) {
  const Program& program = *interpreter.context.agent.program;
  const std::vector<bool> ran = evaluated_instructions(expression.code.of(code.instructions), interpreter);
  const auto was_evaluated = [&](const GuardTerm& term) {
    return term.instruction == missing || ran[term.instruction];
  };
  const auto is_repeat = [&](const GuardTerm& term) {
    for (std::uint32_t other = term.namesake; other != missing; other = terms[other].namesake) {
      if (was_evaluated(terms[other]) && interpreter.at(terms[other].operand) == interpreter.at(term.operand))
        return true;
    }
    return false;
  };
  for (const GuardTerm& term : terms) {
    if (!was_evaluated(term) || is_repeat(term)) {
      visit(term, std::nullopt);
    } else {
      visit(term, to_value(term.type, interpreter.at(term.operand), program, code));
    }
  }
}

std::string term_values(const std::vector<GuardTerm>& terms, const Expression& expression,
                        const Interpreter& interpreter, const ValueWriter& writer) {
  std::string values;
  for_each_term_value(terms, interpreter.context.agent.program->code, expression, interpreter,
                      [&](const GuardTerm& /*term*/, const std::optional<Value>& value) {
                        values += ',';
                        values += value ? writer.json(*value) : "null";
                      });
  return values;
}

}  // namespace stance::detail
