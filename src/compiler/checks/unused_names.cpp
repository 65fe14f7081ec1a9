// Warns of variables and constants that nothing uses.
#include <algorithm>

#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {
namespace {

class NameUsage {
 public:
  explicit NameUsage(const WorldProgram::Chart& chart)
      : program_(*chart.program), variables_(program_.variables().size()), constants_(program_.constants.size()) {
    mark_used(program_.code);
    mark_used(chart.code);
    for (const Expression& constant : program_.constants) mark_used(constant.result);
    for (const SlotInfo& variable : program_.variables()) mark_used(variable.start.value_or(Expression{}).result);
    for (const Transition& transition : program_.transitions) mark_used(transition.weight.result);
    for (const Rule& rule : program_.rules) {
      mark_used(rule.guard.result);
      has_cpp_ = has_cpp_ || runs_cpp(program_, rule);
    }
  }

  void mark_used(Operand operand) {
    if (operand.space() == Space::agent && operand.index() < variables_.size()) variables_[operand.index()] = true;
    if (operand.space() == Space::constant) constants_[operand.index()] = true;
  }

  void mark_used(const std::string& name) {
    const Symbol* symbol = program_.symbols.find(name);
    if (symbol == nullptr || symbol->kind == Symbol::Kind::option || symbol->kind == Symbol::Kind::shared) return;
    mark_used(Operand{symbol->kind == Symbol::Kind::constant ? Space::constant : Space::agent, symbol->index});
  }

  bool may_use(std::string_view name) const {
    const Symbol* symbol = program_.symbols.find(name);
    if (symbol == nullptr || symbol->kind == Symbol::Kind::option) return false;
    if (has_cpp_ || symbol->kind == Symbol::Kind::shared) return true;
    if (symbol->kind == Symbol::Kind::constant) return constants_[symbol->index];
    return variables_[symbol->index] || is_for_the_game(program_.variables()[symbol->index]);
  }

 private:
  void mark_used(const Code& code) {
    for (const Instruction& instruction : code.instructions) {
      code.for_each_operand(instruction, [&](Operand operand) { mark_used(operand); });
    }
  }

  // A variable is the only way for the game to learn an agent's `index`.
  bool is_for_the_game(const SlotInfo& variable) const {
    const std::span<const Instruction> start =
        variable.start.value_or(Expression{}).code.of(program_.code.instructions);
    return variable.getter || (start.size() == 1 && start[0].op == Op::index);
  }

  const Program& program_;
  std::vector<bool> variables_;
  std::vector<bool> constants_;
  bool has_cpp_ = false;
};

void warn_of_unused(const Declarations& declared, std::span<const NameUsage> users, Diagnostics& diagnostics) {
  const auto check = [&](const Cell& name, const std::string& noun) {
    const auto uses_it = [&](const NameUsage& usage) { return usage.may_use(name.text); };
    if (name.text.starts_with('_') || std::any_of(users.begin(), users.end(), uses_it)) return;
    diagnostics.warning(name, "the " + noun + " " + quoted(name.text) +
                                  " is never used; remove it or, if it is for the game alone, start its name with '_'");
  };
  for (const ConstantDraft& constant : declared.constants) check(constant.name, "constant");
  for (const VariableDraft& variable : declared.variables) check(variable.name, "variable");
}

}  // namespace

void warn_of_unused_names(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics) {
  std::vector<NameUsage> usages{compiled.charts.begin(), compiled.charts.end()};
  for (const AgentRow& row : compiled.agents) {
    for (const StartOverride& start : row.starts) usages[row.chart].mark_used(start.value.result);
  }
  for (const ChartInput& input : compiled.chart_inputs) {
    usages[input.chart].mark_used(input.code.value.result);
    if (input.time) usages[input.chart].mark_used(input.time->expression.result);
  }
  // Charts may share the code of an input for all agents.
  for (const ChartClasses& classes : compiled.chart_classes) {
    for (NameUsage& usage : usages) {
      for (const std::string& name : classes.names) usage.mark_used(name);
    }
  }
  for (std::size_t chart = 0; chart < usages.size(); ++chart) {
    warn_of_unused(compiled.charts[chart].program->source->declarations, {&usages[chart], 1}, diagnostics);
  }
  if (world != nullptr) warn_of_unused(world->shared, usages, diagnostics);
}

}  // namespace stance::detail::checks
