// Taking moves: exits, actions, entries.
#include <algorithm>
#include <array>

#include "ir/arithmetic.hpp"
#include "ir/routes.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/timers.hpp"
#include "runtime/trail.hpp"

namespace stance::detail {
namespace {

// For hooks to see. It has no key, so no row's set of events matches it.
constexpr std::array done_events{Event{"done"}};

}  // namespace

// The commonest move, from a leaf to its sibling, has no lanes to walk and no history to keep. False for any other.
bool Stepper::take_sidestep(Move& move) {
  if (move.way == Way::stay || move.way == Way::route) return false;
  const StateNode& top = agent().node(move.top);
  const StateIndex leaf = agent().lane(move.top);
  const StateNode& target = agent().node(move.target);
  if (top.parallel || target.parent != move.top || !target.is_leaf() || agent().node(leaf).parent != move.top)
    return false;
  note_position(move);
  exit(leaf);
  extend_trail(move);
  if (move.row != nullptr) evaluator_.run(move.row->actions);
  enter(move.target);
  return true;
}

void Stepper::take(std::span<Move> moves) {
  ++moves_taken_;
  const bool watched = turn_.observers.want_changes();
  if (!watched && moves.size() == 1 && take_sidestep(moves[0])) return;
  if (watched) note_regions();
  for (Move& move : moves) note_position(move);

  // Winners leave disjoint runs of the chart, so ordering the moves orders the states.
  std::span<const Move> in_chart_order = moves;
  if (moves.size() > 1) {
    sorted_moves_.assign(moves.begin(), moves.end());
    std::sort(sorted_moves_.begin(), sorted_moves_.end(),
              [](const Move& a, const Move& b) { return a.exits.first < b.exits.first; });
    in_chart_order = sorted_moves_;
  }
  std::for_each(in_chart_order.rbegin(), in_chart_order.rend(), [&](const Move& move) { exit_all(move); });
  for (const Move& move : moves) extend_trail(move);  // now, so that an `enter` hook can ask where it came from
  for (const Move& move : moves) {
    if (move.row != nullptr) evaluator_.run(move.row->actions);
  }
  for (const Move& move : in_chart_order) {
    if (move.way == Way::route) {
      enter_along_route(move);
    } else if (move.way != Way::stay) {
      enter_towards(child_towards(move.top, move), move);
    }
    if (move.from != missing && program().is_statechart) {
      const StateIndex region = agent().node(move.top).region;
      Trail{agent(), region}.strike(agent().position(region));
    }
  }
  if (watched) tell_changes();
}

void Stepper::note_position(Move& move) const {
  if (move.way == Way::stay) return;
  const StateIndex region = agent().node(move.top).region;
  if (!Trail{agent(), region}.is_kept()) return;
  move.from = agent().position(region);
  const bool always = move.row != nullptr && move.row->trigger == Trigger::always;
  move.fleeting = always && agent().lasted(move.from, turn_.clock.now) == 0;
}

void Stepper::exit_all(const Move& move) {
  if (move.way == Way::stay) return;
  const StateIndex within = agent().node(move.top).parallel ? move.target : move.top;
  if (program().has_history) {
    agent().for_each_active(within, [&](StateIndex state) {
      const StatePlan& plan = agent().plan(state);
      if (plan.history == missing || !move.exits.contains(state)) return;
      for (Slot lane = 0; lane < plan.lanes.count; ++lane)
        agent()[plan.history + lane] = agent()[plan.lanes.first + lane];
    });
  }
  const Range lanes = agent().plan(within).lanes;
  for (Slot lane = lanes.first + lanes.count; lane-- > lanes.first;) {
    while (move.exits.contains(agent()[lane])) exit(agent()[lane]);
  }
}

void Stepper::exit(StateIndex state) {
  const StateNode& node = agent().node(state);
  if (turn_.observers.want_trace()) turn_.tell({.type = Record::Type::exit, .state = node.path});
  run_rows(state, Phase::exit);
  agent().lane(state) = lane_after_exit(program(), state);
  if (node.region == state) Trail{agent(), state}.forget();
}

void Stepper::enter_towards(StateIndex state, const Move& move) {
  enter(state);
  if (agent().plan(state).opening != missing) {
    const StateIndex goal = goal_for(state, move);
    if (goal == state || !agent().node(state).subtree.contains(goal)) return enter_by_default(state);
  }
  if (agent().node(state).parallel) {
    program().tree.for_each_child(state, [&](StateIndex child) { enter_towards(child, move); });
  } else if (!agent().node(state).is_leaf()) {
    enter_towards(child_towards(state, move), move);
  }
}

// The target, or what was last active inside it.
StateIndex Stepper::goal_for(StateIndex state, const Move& move) const {
  const bool recalls = move.way == Way::resume || move.way == Way::back
                           ? agent().node(move.target).subtree.contains(state)
                           : move.way == Way::resume_shallow && move.target == state;
  if (!recalls) return move.target;
  const StatePlan& target = agent().plan(move.target);
  return agent()[target.history + agent().plan(state).lanes.first - target.lanes.first];
}

StateIndex Stepper::child_towards(StateIndex state, const Move& move) const {
  return detail::child_towards(program().tree, state, goal_for(state, move));
}

void Stepper::enter(StateIndex state) {
  const StateNode& node = agent().node(state);
  const StatePlan& plan = agent().plan(state);
  agent().lane(state) = state;
  if (plan.since != missing) agent().set_time(plan.since, turn_.clock.now);
  if (state != 0 && turn_.observers.want_trace()) turn_.tell({.type = Record::Type::enter, .state = node.path});
  run_rows(state, Phase::enter);
  if (plan.has_timers) start_timers(state);
  if (node.final) complete_parents(state);
}

void Stepper::start_timers(StateIndex state) {
  for (const Row& row : program().rows_of(state, Phase::tick)) {
    if (is_timer(row.trigger)) start_timer(agent(), row, turn_.clock.length(as_real(evaluator_.value(row.duration))));
  }
}

void Stepper::complete_parents(StateIndex state) {
  StateIndex parent = agent().node(state).parent;
  if (parent == 0) *agent().status = Status::finished;
  for (; parent != 0 && is_complete(parent); parent = agent().node(parent).parent) {
    Arrival done{.events = done_events, .sender = agent().id, .done = parent};
    if (const std::uint32_t named = agent().plan(parent).done; named != missing) {
      done.events = program().code.mailings[named].signal.events();
      done.keys = program().code.mailings[named].signal.keys();
    }
    turn_.raised.push_back(done);
  }
}

void Stepper::extend_trail(const Move& move) const {
  if (move.from == missing) return;
  const StateIndex region = agent().node(move.top).region;
  if (program().is_statechart && move.way != Way::back) {
    // Where it ends is known only once it has entered, and is struck then.
    return Trail{agent(), region}.moved(move.from, move.from, move.fleeting);
  }
  StateIndex to = move.top;
  while (!agent().node(to).parallel && !agent().node(to).is_leaf()) to = child_towards(to, move);
  if (move.way == Way::back) {
    Trail{agent(), region}.went_back(to);
  } else if (to != move.from) {
    Trail{agent(), region}.moved(move.from, to, move.fleeting);
  }
}

void Stepper::note_regions() {
  regions_.clear();
  agent().for_each_active(0, [&](StateIndex state) {
    if (agent().node(state).region == state) regions_.push_back({state, agent().position(state)});
  });
}

void Stepper::tell_changes() {
  for (const auto [region, before] : regions_) {
    if (!agent().is_active(region) || agent().position(region) == before) continue;
    turn_.tell({.type = Record::Type::change,
                .state = agent().node(agent().position(region)).path,
                .previous = agent().node(before).path});
  }
}

}  // namespace stance::detail
