// Hints at a variable that all charts declare, and that one chart sets as if another could read it.
#include "compiler/checks/hint_checks.hpp"

namespace stance::detail::checks {
namespace {

struct VariableAccess {
  Variables read;
  Variables set_by_rules;
  Variables set_by_tables;  // by the inputs table, the agents table or the `with` of a spawn
};

VariableAccess find_variable_access(const WorldProgram::Chart& chart) {
  const Program& program = *chart.program;
  VariableAccess access;
  const auto use = [&](Operand operand) {
    if (operand.space() == Space::agent) access.read.insert(operand.index());
  };
  // A variable that is set counts as read too. Only those that a chart does not set are asked about.
  for (const Instruction& instruction : program.code.instructions) program.code.for_each_operand(instruction, use);
  for (const Transition& transition : program.transitions) use(transition.weight.result);
  for (const Rule& rule : program.rules) {
    use(rule.guard.result);
    use(rule.keep_time.value_or(Expression{}).result);
    access.set_by_rules.merge(variables_set_by(program, rule.actions));
  }
  for (const Instruction& instruction : chart.code.instructions) {
    if (instruction.out.space() == Space::agent) access.set_by_tables.insert(instruction.out.index());
  }
  return access;
}

void add_spawn_settings(const WorldFacts& facts, const Code& code, std::vector<VariableAccess>& accesses) {
  for (const std::shared_ptr<const SpawnSite>& site : code.spawn_sites) {
    const std::uint32_t chart = facts.chart_of_row(site->row);
    if (chart == missing) continue;
    for (const Property& property : site->variables) {
      if (const SlotInfo* variable = facts.compiled.charts[chart].program->find_variable(property))
        accesses[chart].set_by_tables.insert(variable->slot);
    }
  }
}

// An author who reads a variable with a dot knows that each agent has its own.
NameTable<bool> find_dotted_variables(const WorldProgram& compiled) {
  NameTable<bool> names;
  for (const WorldProgram::Chart& chart : compiled.charts) {
    for (const Property& property : chart.program->code.properties) {
      if (property.kind == Property::Kind::variable) names.add(property.name, true);
    }
  }
  return names;
}

}  // namespace

void hint_at_unshared_variables(const WorldFacts& facts, const WorldDraft& world, Hints& hints) {
  const WorldProgram& compiled = facts.compiled;
  if (world.shared.variables.empty()) return;
  std::vector<VariableAccess> accesses;
  accesses.reserve(compiled.charts.size());
  for (const WorldProgram::Chart& chart : compiled.charts) accesses.push_back(find_variable_access(chart));
  for (const WorldProgram::Chart& chart : compiled.charts) {
    for (const Code* code : {&chart.program->code, &chart.code}) add_spawn_settings(facts, *code, accesses);
  }
  for (const AgentRow& row : compiled.agents) {
    for (const StartOverride& start : row.starts) accesses[row.chart].set_by_tables.insert(start.variable);
  }
  // Charts may share the code of an input for all agents.
  for (const ChartClasses& classes : compiled.chart_classes) {
    for (std::size_t chart = 0; chart < accesses.size(); ++chart) {
      if (classes.of_chart[chart] == missing) continue;
      const Variables& set = accesses[classes.first_charts[classes.of_chart[chart]]].set_by_tables;
      for (const std::string& name : classes.names) {
        const SlotInfo* variable = compiled.charts[chart].program->find_variable(name);
        if (variable != nullptr && set.contains(variable->slot)) accesses[chart].set_by_tables.insert(variable->slot);
      }
    }
  }
  const NameTable<bool> read_with_dot = find_dotted_variables(compiled);
  for (const VariableDraft& variable : world.shared.variables) {
    if (read_with_dot.contains(variable.name.text)) continue;
    const Program* setter = nullptr;
    const Program* reader = nullptr;
    for (std::size_t chart = 0; chart < accesses.size(); ++chart) {
      const Program& program = *compiled.charts[chart].program;
      const Symbol* symbol = program.symbols.find(std::string_view{variable.name.text});
      if (!is_from_sheet(program) || symbol == nullptr || symbol->kind != Symbol::Kind::variable) continue;
      const VariableAccess& access = accesses[chart];
      if (access.set_by_rules.contains(symbol->index)) {
        setter = &program;
      } else if (access.read.contains(symbol->index) && !access.set_by_tables.contains(symbol->index)) {
        reader = &program;
      }
    }
    if (setter == nullptr || reader == nullptr) continue;
    hints.add(HintKind::unshared_variable, variable.name, {variable.note},
              "each agent has its own copy of " + quoted(variable.name.text) + ", so " + quoted(reader->name) +
                  ", which only reads it, never sees what " + quoted(setter->name) +
                  " sets; start its type with 'shared', read the other agent's copy with a dot, or send the value in a "
                  "message");
  }
}

}  // namespace stance::detail::checks
