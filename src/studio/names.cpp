#include "studio/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/compile.hpp"
#include "studio/places.hpp"
#include "syntax/parser.hpp"

namespace stance::studio {
namespace {

void add_declared_names(const detail::Declarations& declarations, detail::NameTable<bool>& names) {
  for (const detail::ConstantDraft& constant : declarations.constants) names.add(constant.name.text, true);
  for (const detail::VariableDraft& variable : declarations.variables) {
    names.add(detail::trim(std::string_view{variable.name.text}.substr(0, variable.name.text.find('('))), true);
    if (variable.type.text.find(',') == std::string::npos) continue;
    for (const std::string_view option : detail::split(variable.type.text, ',')) {
      const std::string_view words = detail::trim(option);
      names.add(words.substr(words.rfind(' ') + 1), true);  // The first option may follow "shared".
    }
  }
}

json chart_names_json(const detail::ChartDraft& chart, const detail::WorldDraft& world,
                      const detail::Library& library) {
  detail::Compilation ignored;
  const detail::DeclaredStates declared = declare_states(chart, &library, ignored, /*is_only_used=*/true);
  json states = json::array();
  for (detail::StateIndex state = 1; state < declared.tree.size(); ++state) states.push_back(declared.tree[state].path);
  detail::NameTable<bool> names;
  add_declared_names(chart.declarations, names);
  if (declared.expanded != nullptr) {
    for (const detail::Layer& layer : declared.expanded->layers) add_declared_names(layer.declarations, names);
  }
  add_declared_names(world.shared, names);
  return {{"name", chart.name.text},
          {"file", place_json(chart.name.place)["file"]},
          {"states", std::move(states)},
          {"names", names.names()}};
}

}  // namespace

void add_awaited_events(const detail::ChartDraft& chart, detail::NameTable<bool>& events) {
  for (const detail::RuleDraft& rule : chart.rules) {
    if (rule.transition != nullptr) {
      for (const std::string_view event : detail::split(rule.on.text, ' ')) {
        if (detail::word_length(event) > 0) events.add(event, true);
      }
      continue;
    }
    for (const detail::syntax::EventPattern& pattern : detail::syntax::parse_trigger(rule.on.text).patterns) {
      if (pattern.kind == detail::syntax::EventPattern::Kind::events && !pattern.events.empty())
        events.add(fmt::to_string(fmt::join(pattern.events, "+")), true);
    }
  }
}

json names_json(const detail::WorldDraft& world) {
  const detail::Library library = library_of(world);
  json charts = json::array();
  detail::NameTable<bool> events;
  for (const detail::EventDraft& event : world.events) events.add(event.name.text, true);
  for (const detail::ChartDraft& chart : world.charts) {
    charts.push_back(chart_names_json(chart, world, library));
    if (!world.has_events_table) add_awaited_events(chart, events);
  }
  json agents = json::array();
  for (const detail::AgentDraft& agent : world.agents) agents.push_back(agent.name.text);
  if (world.agents.empty()) {
    for (const detail::ChartDraft& chart : world.charts) agents.push_back(chart.name.text);
  }
  return {{"charts", std::move(charts)}, {"events", events.names()}, {"agents", std::move(agents)}};
}

}  // namespace stance::studio
