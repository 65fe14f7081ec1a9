// Clears the dashes that authors write in a cell that has nothing to say.
#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "import/tables/final_passes.hpp"
#include "import/tables/punctuation.hpp"
#include "import/tables/written_names.hpp"

namespace stance::detail {
namespace {

void clear_dash(Cell& cell, const std::set<std::string_view>& names = {}) {
  if (is_dash(cell.text) && !names.contains(cell.text)) cell.text.clear();
}

}  // namespace

void clear_dashes(WorldDraft& world) {
  std::set<std::string_view> conditions;
  for (const ConditionDraft& condition : world.conditions) {
    if (is_dash(condition.name.text)) conditions.insert(condition.name.text);
  }
  for (ChartDraft& chart : world.charts) {
    if (chart.scxml != nullptr) continue;
    std::set<std::string_view> states;
    const bool goes_to_dash = std::any_of(chart.rules.begin(), chart.rules.end(),
                                          [](const RuleDraft& rule) { return is_dash(rule.target.text); });
    for (const RuleDraft& rule : chart.rules) {
      if (!goes_to_dash) break;
      for (const std::string_view name : state_names_in(rule.state.text)) {
        if (is_dash(name)) states.insert(name);
      }
    }
    for (RuleDraft& rule : chart.rules) {
      for (Cell* cell : {&rule.kind, &rule.guard, &rule.action}) clear_dash(*cell);
      clear_dash(rule.condition, conditions);
      clear_dash(rule.target, states);
    }
  }
  for (AgentDraft& agent : world.agents) {
    std::erase_if(agent.starts, [](const StartDraft& start) {
      return same_name(start.variable->text, "group") && is_dash(start.value.text);
    });
  }
  for (InputDraft& input : world.inputs) clear_dash(input.action);
}

}  // namespace stance::detail
