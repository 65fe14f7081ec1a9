// The moves of a statechart, as in appendix D of the W3C's SCXML: several targets, histories and their defaults.
#include <algorithm>

#include "import/scxml_draft.hpp"
#include "ir/routes.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {

// The keys of events ignore letter case, so those that match are compared as text too.
bool Stepper::has_spelling_of(const Row& row) const {
  for (const std::string& wanted : program().source->rules[row.rule].route->events) {
    for (const Event& event : turn_.arrival->events) {
      const std::string_view text = text_of(event);
      if (wanted.empty() || (text.empty() && event == Event{wanted})) return true;
      if (text.starts_with(wanted) && (text.size() == wanted.size() || text[wanted.size()] == '.')) return true;
    }
  }
  return false;
}

void Stepper::set_goals(const Route& route) {
  goals_.clear();
  fallbacks_.clear();
  add_goals(route);
}

void Stepper::add_goals(const Route& route) {
  for (const Waypoint& waypoint : route.waypoints.of(program().waypoints)) {
    if (!waypoint.history) {
      goals_.push_back(waypoint.state);
      continue;
    }
    const StatePlan& plan = agent().plan(waypoint.state);
    const std::size_t known = goals_.size();
    for (Slot lane = 0; lane < plan.lanes.count; ++lane) {
      const StateIndex leaf = agent()[plan.history + lane];
      if (leaf != 0)
        goals_.push_back(
            waypoint.history == History::deep ? leaf : detail::child_towards(program().tree, waypoint.state, leaf));
    }
    if (goals_.size() > known) continue;
    fallbacks_.push_back(&program().routes[waypoint.fallback]);
    add_goals(*fallbacks_.back());
  }
}

// `top` is the innermost state that holds the source and every goal, and is not parallel. All inside it is left.
void Stepper::aim_along_route(Move& move) {
  const Route& route = program().routes[program().choices[move.row->choices.first].route];
  set_goals(route);
  const auto can_be_top = [&](StateIndex state) {
    const auto is_inside = [&](StateIndex goal) { return goal != state && agent().node(state).subtree.contains(goal); };
    return state == 0 || (!agent().node(state).parallel && std::all_of(goals_.begin(), goals_.end(), is_inside));
  };
  move.top = route.is_internal || move.source == 0 ? move.source : agent().node(move.source).parent;
  while (!can_be_top(move.top)) move.top = agent().node(move.top).parent;
  move.exits = exited_states(program().tree, move.top, missing);
}

StateIndex Stepper::goal_inside(StateIndex state) const {
  for (const StateIndex goal : goals_) {
    if (goal != state && agent().node(state).subtree.contains(goal)) return goal;
  }
  return missing;
}

// The goals are worked out again, since the exits may have written a history.
void Stepper::enter_along_route(const Move& move) {
  set_goals(program().routes[program().choices[move.row->choices.first].route]);
  const StateIndex child = detail::child_towards(program().tree, move.top, goal_inside(move.top));
  enter(child);
  enter_inside(child);
}

// For a state that has been entered by a move with no route.
void Stepper::enter_by_default(StateIndex state) {
  set_goals({});
  enter_inside(state);
}

void Stepper::enter_inside(StateIndex state) {
  if (agent().node(state).is_leaf()) return;
  if (const std::uint32_t opening = agent().plan(state).opening; opening != missing && goal_inside(state) == missing) {
    add_goals(program().routes[opening]);
    evaluator_.run(program().routes[opening].actions);
  }
  for (const Route* fallback : fallbacks_) {
    if (fallback->state == state) evaluator_.run(fallback->actions);
  }
  const auto descend = [&](StateIndex child) {
    enter(child);
    enter_inside(child);
  };
  if (agent().node(state).parallel) return program().tree.for_each_child(state, descend);
  descend(detail::child_towards(program().tree, state, goal_inside(state)));
}

}  // namespace stance::detail
