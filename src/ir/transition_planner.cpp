#include "ir/transition_planner.hpp"

#include <algorithm>

namespace stance::detail {

void TransitionPlanner::begin(const Configuration& now, Range exited, std::vector<Range>* steps) {
  now_ = &now;
  exited_ = exited;
  steps_ = steps;
  goals_.clear();
  fallbacks_.clear();
  new_position_ = missing;
}

bool TransitionPlanner::resolve(const Configuration& now, Move& move, bool may_restart) {
  if (!move.target.changes_state()) return true;
  if (move.target.is_previous) move.target.state = now.previous_position(move.source);
  if (move.target.state == missing) return false;
  const StateNode& target = now.node(move.target.state);
  if (!may_restart && now.is_active(move.target.state) && !target.subtree.contains(move.source)) return false;

  if (move.transition == nullptr || move.transition->lowest_domain == missing) {
    move.domain = target.parent;
    while (!now.is_active(move.domain)) move.domain = now.node(move.domain).parent;
  } else {
    begin(now, {}, nullptr);
    add_goals(move.target, move.transition->other_targets);
    const auto can_be_domain = [&](StateIndex state) {
      return !now.node(state).parallel && state < goals_.front() && goals_.back() < now.node(state).end();
    };
    move.domain = move.transition->lowest_domain;
    while (move.domain != 0 && !can_be_domain(move.domain)) move.domain = now.node(move.domain).parent;
  }
  move.exited = now.program->tree.exited_states(move.domain, move.target.state);
  return true;
}

void TransitionPlanner::plan(const Configuration& now, Move& move, std::vector<Range>& steps) {
  const Transition* transition = move.transition;
  move.steps = &steps;
  if (transition != nullptr) move.actions = transition->actions;
  if (move.domain == missing) return;
  begin(now, move.exited, &steps);
  // Under a parallel domain only the target is restarted, and the other regions are left alone.
  const bool is_parallel = now.node(move.domain).parallel;

  const std::uint32_t first = size_of(steps);
  plan_exits(is_parallel ? move.target.state : move.domain);
  move.exits = added_since(first, steps);

  add_goals(move.target, transition != nullptr ? transition->other_targets : Range{});
  enter(is_parallel ? move.target.state : now.program->tree.child_towards(move.domain, goal_inside(move.domain)));
  move.entries = added_since(move.exits.end(), steps);

  const StateIndex region = now.node(move.domain).region;
  // While a reload runs exit rows, a region may be left without a position.
  if (is_parallel || !now.info(region).keeps_trail || !now.info(now.position(region)).is_trail_position) return;
  move.trail = {TrailUpdate::Kind::push, now.position(region), new_position_};
  if (transition != nullptr && transition->skips_trail_if_instant) move.trail.kind = TrailUpdate::Kind::push_if_lasted;
  if (move.trail.from == move.trail.to) move.trail.kind = TrailUpdate::Kind::none;
  if (move.target.is_previous) move.trail.kind = TrailUpdate::Kind::pop;
}

void TransitionPlanner::plan_entry(const Configuration& now, StateIndex state, bool is_active, StateIndex goal,
                                   std::vector<Range>& steps) {
  begin(now, {}, &steps);
  if (goal != missing) goals_.push_back(goal);
  is_active ? enter_children(state) : enter(state);
}

// Histories are saved first, while all lanes are still whole. Then the states are left in reverse chart order.
void TransitionPlanner::plan_exits(StateIndex within) {
  const Configuration& now = *now_;
  if (now.program->has_history) {
    now.for_each_active(within, [&](StateIndex state) {
      if (exited_.contains(state)) add_step(now.info(state).history_code);
    });
  }
  const Range lanes = now.info(within).lanes;
  for (Slot lane = lanes.end(); lane-- > lanes.first;) {
    for (StateIndex state = now[lane]; exited_.contains(state); state = now.program->lane_after_exit(state)) {
      add_step(now.info(state).exit_code);
    }
  }
}

void TransitionPlanner::add_goals(const Target& first, Range others) {
  add_goal(first);
  for (const Target& target : others.of(now_->program->targets)) add_goal(target);
}

void TransitionPlanner::add_goal(const Target& target) {
  const Configuration& now = *now_;
  const auto insert = [&](StateIndex goal) {
    if (goals_.empty() || goals_.back() <= goal) return goals_.push_back(goal);
    goals_.insert(std::upper_bound(goals_.begin(), goals_.end(), goal), goal);
  };
  const StateInfo& state = now.info(target.state);
  if (!target.history || state.history == missing) return insert(target.state);

  // If this move leaves the state, its history will be what is active now.
  const Slot leaves = exited_.contains(target.state) && now.is_active(target.state) ? state.lanes.first : state.history;
  const std::size_t known = goals_.size();
  for (Slot lane = leaves; lane < leaves + state.lanes.count; ++lane) {
    if (now[lane] == 0) continue;
    insert(target.history == History::deep ? now[lane] : now.program->tree.child_towards(target.state, now[lane]));
  }
  if (goals_.size() > known) return;
  if (target.fallback == missing) return insert(target.state);
  const Transition& fallback = *fallbacks_.emplace_back(&now.program->transitions[target.fallback]);
  add_goals(fallback.target, fallback.other_targets);
}

// The first goal that lies strictly inside the state, or `missing`.
StateIndex TransitionPlanner::goal_inside(StateIndex state) const {
  const auto next = std::upper_bound(goals_.begin(), goals_.end(), state);
  return next != goals_.end() && *next < now_->node(state).end() ? *next : missing;
}

void TransitionPlanner::enter(StateIndex state) {
  const StateNode& node = now_->node(state);
  add_step(now_->info(state).entry_code);
  if (new_position_ == missing && (node.is_leaf() || node.parallel)) new_position_ = state;
  if (!node.is_leaf()) enter_children(state);
}

void TransitionPlanner::enter_children(StateIndex state) {
  const Program& program = *now_->program;
  if (const std::uint32_t entry = program.states[state].default_entry;
      entry != missing && goal_inside(state) == missing) {
    add_goals(program.transitions[entry].target, program.transitions[entry].other_targets);
    add_step(program.transitions[entry].actions);
  }
  for (const Transition* fallback : fallbacks_) {
    if (fallback->source == state) add_step(fallback->actions);
  }
  if (program.tree[state].parallel) return program.tree.for_each_child(state, [&](StateIndex child) { enter(child); });
  enter(program.tree.child_towards(state, goal_inside(state)));
}

}  // namespace stance::detail
