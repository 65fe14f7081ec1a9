// Checking a draft takes a world, since some errors show only in the timing of its inputs or the size of its cast.
#include "stance/check.hpp"

#include <algorithm>

#include "compiler/checks/checks.hpp"
#include "world/loading.hpp"
#include "world/roles.hpp"

namespace stance {
namespace detail {
namespace {

// Any other chart is for agents that the game adds itself, and loading it as a role would draw a warning.
bool is_used_by(const WorldDraft& world, const Program& chart) {
  const auto is_its_sheet = [&](const ChartDraft& sheet) { return same_name(sheet.name.text, chart.name); };
  const auto uses_it = [&](const AgentDraft& agent) { return same_name(agent.chart.text, chart.name); };
  return world.agents.empty() || std::any_of(world.charts.begin(), world.charts.end(), is_its_sheet) ||
         std::any_of(world.agents.begin(), world.agents.end(), uses_it);
}

}  // namespace
}  // namespace detail

Result<> check(const detail::AnyChart& chart) {
  detail::Diagnostics found;
  detail::WorldProgram alone;
  alone.charts.push_back({chart.program, {}});
  return Result<>{detail::checks::run(alone, nullptr, found)};
}

Result<> check(const Draft& draft, const std::vector<detail::AnyChart>& charts) {
  detail::Programs roles;
  detail::Programs others;
  for (const detail::AnyChart& chart : charts) {
    (detail::is_used_by(detail::tables_of(draft), *chart.program) ? roles : others).push_back(chart.program);
  }
  detail::Compilation found;
  detail::WorldRuntime world{WorldOptions{}};
  detail::WorldProgram compiled = prepare_draft(world, draft, roles, found)->compiled;
  if (found.failed()) return Result<>{found.sorted()};
  for (const auto& program : others) compiled.charts.push_back({program, {}});
  return Result<>{detail::checks::run(compiled, &detail::tables_of(draft), found)};
}

}  // namespace stance
