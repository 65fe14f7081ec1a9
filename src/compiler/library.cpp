#include "compiler/library.hpp"

#include "syntax/parser.hpp"

namespace stance::detail {

void add_sheets(const WorldDraft& world, Library& library) {
  for (const ChartDraft& chart : world.charts) library.add(chart.name.text, &chart);
}

NameTable<bool> used_sheets(const WorldDraft& world) {
  const Library library = library_of(world);
  const auto is_chart = [&](std::string_view name) { return library.contains(name); };
  NameTable<bool> used;
  for (const ChartDraft& chart : world.charts) {
    for (const RuleDraft& rule : chart.rules) {
      const std::string_view name = rule.kind.blank() ? "" : syntax::parse_kinds(rule.kind.text, is_chart).chart;
      if (!name.empty()) used.add(name, true);
    }
  }
  return used;
}

NameTable<bool> sheets_only_for_use(const WorldDraft& world) {
  const NameTable<bool> used = used_sheets(world);
  NameTable<bool> named;
  NameTable<bool> others;
  if (used.names().empty()) return others;
  for (const AgentDraft& agent : world.agents) named.add(agent.chart.text, true);
  for (const std::string& name : used.names()) {
    if (!named.contains(name)) others.add(name, true);
  }
  return others;
}

}  // namespace stance::detail
