#include "compiler/compile_routes.hpp"

#include <array>

#include "compiler/expression.hpp"

namespace stance::detail {

RouteCompiler::RouteCompiler(Program& program, Compilation& compilation)
    : program_(program), unit_{program, program.code, compilation} {
  if (!program.is_statechart) return;
  const ScxmlDraft& statechart = *program.source->statechart;
  const auto add = [&](const TransitionDraft& draft, StateIndex state) {
    program.routes.push_back(route(draft, state));
    program.routes.back().actions = compile_steps(unit_, draft.steps, state);
  };
  // The first routes are the histories' fallbacks, in order.
  for (const HistoryDraft& history : statechart.histories) {
    const StateIndex state = program.tree.find(history.state, 0);
    if (state == missing) return;  // past a limit
    histories_.emplace(history.name, Waypoint{state, history.is_deep ? History::deep : History::shallow,
                                              static_cast<std::uint32_t>(histories_.size())});
  }
  for (const HistoryDraft& history : statechart.histories) add(history.fallback, histories_.at(history.name).state);
  for (const InitialDraft& opening : statechart.openings) {
    const StateIndex state = opening.state.empty() ? 0 : program.tree.find(opening.state, 0);
    if (state == missing) return;
    program.states[state].opening = size_of(program.routes);
    add(opening.route, state);
  }
  for (StateIndex state = 1; state < program.tree.size(); ++state) {
    if (program.tree[state].is_leaf()) continue;
    const std::string name = "done.state." + std::string{program.tree[state].name()};
    program.states[state].done = size_of(program.code.mailings);
    program.code.mailings.push_back({Signal{std::array{Event{name}}}, Type::unknown, missing, {}});
  }
}

Route RouteCompiler::route(const TransitionDraft& draft, StateIndex state) {
  const std::uint32_t first = size_of(program_.waypoints);
  for (const Cell& target : draft.targets) {
    const auto history = histories_.find(target.text);
    program_.waypoints.push_back(history != histories_.end() ? history->second
                                                             : Waypoint{program_.tree.find(target.text, 0)});
    if (program_.waypoints.back().state == missing) unit_.errors.error(target, "unknown state " + quoted(target.text));
  }
  return {state, added_since(first, program_.waypoints), {}, draft.is_internal};
}

Range RouteCompiler::add_sets(const std::vector<std::string>& events) {
  const std::uint32_t first = size_of(program_.sets);
  for (const std::string& event : events) {
    program_.sets.push_back({size_of(program_.keys), event.empty() ? 0U : 1U});
    if (event.empty()) continue;
    program_.keys.push_back(hash_name(event));
    program_.code.events.add(event, Type::integer);
  }
  return added_since(first, program_.sets);
}

Row RouteCompiler::row(const RuleDraft& rule, StateIndex state) {
  const TransitionDraft& draft = *rule.route;
  Row row{.keeps_case = true, .state = state, .sets = add_sets(draft.events), .origin = rule.target.place};
  if (!rule.guard.blank()) row.guard = compile_as(Type::boolean, unit_, rule.guard, rule.guard.text, {.state = state});
  row.actions = compile_steps(unit_, draft.steps, state);
  if (draft.occasion != TransitionDraft::Occasion::transition) {
    row.trigger = draft.occasion == TransitionDraft::Occasion::entry ? Trigger::enter : Trigger::exit;
    return row;
  }
  row.trigger = draft.events.empty() ? Trigger::always : Trigger::event;
  Choice choice{.way = Way::stay, .weight = compile_as(Type::real, unit_, rule.target, "1", {})};
  if (!draft.targets.empty()) {
    choice.way = Way::route;
    choice.route = size_of(program_.routes);
    program_.routes.push_back(route(draft, state));
  }
  row.choices = {size_of(program_.choices), 1};
  program_.choices.push_back(choice);
  return row;
}

}  // namespace stance::detail
