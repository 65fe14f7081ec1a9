// The entry points of `check`. A draft is checked in a world, since only a world times its inputs and counts its
// agents.
#include "stance/check.hpp"

#include <algorithm>

#include "compiler/checks/checks.hpp"
#include "world/check.hpp"
#include "world/loading.hpp"

namespace stance {
namespace {

// A chart that the draft does not use is for agents that the game spawns. Loading it as a role would cause a warning.
bool is_used_by(const detail::WorldDraft& world, const detail::Program& chart) {
  const auto is_its_sheet = [&](const detail::ChartDraft& sheet) {
    return detail::same_name(sheet.name.text, chart.sheet_name);
  };
  const auto uses_it = [&](const detail::AgentDraft& agent) { return detail::same_name(agent.chart.text, chart.name); };
  return world.agents.empty() || std::any_of(world.charts.begin(), world.charts.end(), is_its_sheet) ||
         std::any_of(world.agents.begin(), world.agents.end(), uses_it);
}

Result<> check_draft(const Draft& draft, const std::vector<detail::AnyChart>& charts, detail::checks::Hints* hints) {
  detail::Programs roles;
  detail::Programs others;
  for (const detail::AnyChart& chart : charts) {
    (is_used_by(detail::tables_of(draft), *chart.program) ? roles : others).push_back(chart.program);
  }
  detail::Compilation found;
  detail::WorldRuntime world{WorldOptions{}};
  detail::WorldProgram compiled = prepare_draft(world, draft, roles, found)->compiled;
  if (found.failed()) return Result<>{found.sorted()};
  for (const auto& program : others) compiled.charts.push_back({program, {}});
  return Result<>{detail::checks::run(compiled, &detail::tables_of(draft), found, hints)};
}

}  // namespace

Result<> check(const detail::AnyChart& chart) {
  detail::Diagnostics found;
  detail::WorldProgram alone;
  alone.charts.push_back({chart.program, {}});
  return Result<>{detail::checks::run(alone, nullptr, found)};
}

Result<> check_codecs(const detail::AnyChart& chart) {
  const detail::Program& program = *chart.program;
  detail::Diagnostics found;
  for (const detail::Rule& rule : program.rules) {
    const detail::RuleDraft& draft = program.draft_of(rule);
    if (draft.locals == nullptr || !program.layouts[program.states[rule.state].locals_layout].name.empty()) continue;
    found.error(draft.state, "the Locals of the state " + detail::quoted(draft.state.text) + " in the chart " +
                                 detail::quoted(program.name) + " cannot be saved: give their type a stance::Codec");
  }
  return Result<>{found.sorted()};
}

Result<> check(const Draft& draft, const std::vector<detail::AnyChart>& charts) {
  return check_draft(draft, charts, nullptr);
}

Result<> detail::check_with_hints(const Draft& draft, checks::Hints& hints) { return check_draft(draft, {}, &hints); }

}  // namespace stance
