// Variables and constants that nothing names.
#include <algorithm>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/moves.hpp"

namespace stance::detail::checks {
namespace {

class Usage {
 public:
  explicit Usage(const WorldProgram::Chart& chart)
      : program_(*chart.program), variables_(program_.variables().size()), constants_(program_.constants.size()) {
    note(program_.code);
    note(chart.code);
    for (const Expression& constant : program_.constants) note(constant.result);
    for (const SlotInfo& variable : program_.variables()) note(variable.start.value_or(Expression{}).result);
    for (const Transition& transition : program_.transitions) note(transition.weight.result);
    for (const Rule& row : program_.rules) {
      note(row.guard.result);
      has_cpp_ = has_cpp_ || runs_cpp(program_, row);
    }
  }

  void note(Operand operand) {
    if (operand.space() == Space::agent && operand.index() < variables_.size()) variables_[operand.index()] = true;
    if (operand.space() == Space::constant) constants_[operand.index()] = true;
  }

  bool may_use(std::string_view name) const {
    const Symbol* symbol = program_.symbols.find(name);
    if (symbol == nullptr || symbol->kind == Symbol::Kind::option) return false;
    if (has_cpp_) return true;
    if (symbol->kind == Symbol::Kind::constant) return constants_[symbol->index];
    return variables_[symbol->index] || is_for_the_game(program_.variables()[symbol->index]);
  }

 private:
  void note(const Code& code) {
    for (const Instruction& instruction : code.instructions) {
      code.for_each_operand(instruction, [&](Operand operand) { note(operand); });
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

void judge_names(const Declarations& declared, std::span<const Usage> users, Diagnostics& found) {
  const auto judge = [&](const Cell& name, const std::string& noun) {
    const auto uses_it = [&](const Usage& usage) { return usage.may_use(name.text); };
    if (name.text.starts_with('_') || std::any_of(users.begin(), users.end(), uses_it)) return;
    found.warning(name, "the " + noun + " " + quoted(name.text) +
                            " is never used; remove it or, if it is for the game alone, start its name with '_'");
  };
  for (const ConstantDraft& constant : declared.constants) judge(constant.name, "constant");
  for (const VariableDraft& variable : declared.variables) judge(variable.name, "variable");
}

}  // namespace

void warn_of_unused_names(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& found) {
  std::vector<Usage> usages{compiled.charts.begin(), compiled.charts.end()};
  for (const AgentRow& row : compiled.agents) {
    for (const StartOverride& start : row.starts) usages[row.chart].note(start.value.result);
  }
  for (const ChartInput& line : compiled.chart_inputs) {
    usages[line.chart].note(line.code.value.result);
    if (line.time) usages[line.chart].note(line.time->expression.result);
  }
  for (std::size_t chart = 0; chart < usages.size(); ++chart) {
    judge_names(compiled.charts[chart].program->source->declarations, {&usages[chart], 1}, found);
  }
  if (world != nullptr) judge_names(world->shared, usages, found);
}

}  // namespace stance::detail::checks
