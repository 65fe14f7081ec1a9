// Which rows are due, and which of them are chosen.
#include <algorithm>
#include <utility>

#include "ir/arithmetic.hpp"
#include "ir/routes.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/timers.hpp"
#include "runtime/trail.hpp"

namespace stance::detail {
namespace {

bool overlap(Range a, Range b) { return !a.empty() && !b.empty() && (a.contains(b.first) || b.contains(a.first)); }

}  // namespace

bool Stepper::holds(const Row& row) {
  if (!row.is_guarded()) return true;
  const bool holds = evaluator_.value(row.guard) != 0;
  for (Probe* probe : turn_.observers.probes()) probe->test(turn_, row, evaluator_);
  if (!holds) judge(row, Verdict::failed);
  return holds;
}

void Stepper::run_rows(StateIndex state, Phase phase) {
  for (const Row& row : program().rows_of(state, phase)) {
    if (!holds(row)) continue;
    judge(row, Verdict::ran);
    evaluator_.run(row.actions);
  }
}

// Tries one state's rows. True if one is chosen.
bool Stepper::offer(StateIndex state, Phase phase, Move& move) {
  for (const Row& row : program().rows_of(state, phase)) {
    if (!is_due(row)) continue;
    if (row.hook != missing ? ask_hook(row, move)
                            : (row.trigger == Trigger::sustained || holds(row)) && act_on(row, move)) {
      judge(row, Verdict::chosen);
      return true;
    }
  }
  return false;
}

// The row is due, and its `if` holds. True if it is chosen.
bool Stepper::act_on(const Row& row, Move& move) {
  if (row.choices.empty()) {
    handled_ = true;
    judge(row, Verdict::ran);
    evaluator_.run(row.actions);
    return false;
  }
  if (!choose(row, move)) {
    judge(row, Verdict::nowhere);
    return false;
  }
  if (row.trigger == Trigger::after || row.trigger == Trigger::sustained) agent().set_time(row.mark, never);
  return true;
}

// True if the hook chose.
bool Stepper::ask_hook(const Row& row, Move& move) {
  judge(row, Verdict::hook);
  Request decision;
  const bool kept = turn_.run(program().code.natives[row.hook], {.decision = &decision}) != 0;
  if (decide(decision, row.trigger == Trigger::event, move)) return true;
  move = {.source = row.state};
  return kept;
}

// True if a hook has asked for a move that is not out.
bool Stepper::decide(const Request& decision, bool restarts, Move& move) const {
  if (decision.way == Way::stay) return false;
  move = {.source = decision.source, .way = decision.way, .target = decision.target};
  return aim(move, restarts);
}

bool Stepper::is_due(const Row& row) {
  if (row.trigger == Trigger::event) return message_is_for(row);
  return !is_timer(row.trigger) || timer_is_due(row);
}

// Moves the timer on. For a `for` row it also tries the `if`.
bool Stepper::timer_is_due(const Row& row) {
  const Clock& clock = turn_.clock;
  const bool is_broken = row.trigger == Trigger::sustained && !holds(row);
  if (is_broken) restart_timer(agent(), row, clock.now);
  if (!reached(agent().lasted(row.state, clock.now), agent().time(row.mark))) {
    if (!is_broken) judge(row, Verdict::waiting);
    return false;
  }
  if (row.trigger == Trigger::every) {
    repeat_timer(agent(), row, clock.now, clock.length(as_real(evaluator_.value(row.duration))));
  } else if (row.choices.empty()) {
    agent().set_time(row.mark, never);
  }
  return true;
}

bool Stepper::message_is_for(const Row& row) const {
  const Arrival& arrival = *turn_.arrival;
  if (row.on_done && arrival.done == row.state && is_complete(row.state)) return true;
  return waits_for(program(), row, arrival.keys) && (!row.keeps_case || has_spelling_of(row));
}

bool Stepper::is_complete(StateIndex state) const {
  if (!agent().node(state).parallel) {
    const StateNode& innermost = agent().node(agent().lane(state));
    return innermost.final && innermost.parent == state;
  }
  bool all = true;
  program().tree.for_each_child(state, [&](StateIndex child) { all = all && is_complete(child); });
  return all;
}

bool Stepper::choose(const Row& row, Move& move) {
  candidates_.clear();
  float total = 0;
  for (const Choice& choice : row.choices.of(program().choices)) {
    move = {.row = &row, .source = row.state, .way = choice.way, .target = choice.target};
    if (choice.way == Way::route) {
      aim_along_route(move);
      return true;
    }
    if (!aim(move, row.trigger == Trigger::event)) continue;
    const float weight = as_real(evaluator_.value(choice.weight));
    if (!(weight > 0)) continue;
    if (row.choices.count == 1) return true;
    total += weight;
    candidates_.push_back({move, total});
  }
  if (candidates_.empty()) return false;
  const float mark = candidates_.size() > 1 ? unit_of(agent().draw()) * total : 0;
  const auto picked = std::find_if(candidates_.begin(), candidates_.end() - 1,
                                   [&](const Candidate& candidate) { return candidate.total > mark; });
  move = picked->move;
  return true;
}

// Works out where a move leads and what it leaves. False if that choice is out.
bool Stepper::aim(Move& move, bool restarts) const {
  if (move.way == Way::stay) return true;
  if (move.way == Way::back) move.target = Trail{agent(), agent().node(move.source).region}.latest_outside(move.source);
  if (move.target == missing) return false;
  const StateNode& target = agent().node(move.target);
  if (!restarts && agent().is_active(move.target) && !target.subtree.contains(move.source)) return false;
  move.top = target.parent;
  while (!agent().is_active(move.top)) move.top = agent().node(move.top).parent;
  move.exits = exited_states(program().tree, move.top, move.target);
  return true;
}

// Offers the phase inside out, and leaves the winning moves in `moves_`.
bool Stepper::gather_moves(Phase phase) {
  moves_.clear();
  const bool branches = agent().plan(0).lanes.count > 1;
  if (branches && offered_.size() < program().tree.size()) offered_.resize(program().tree.size());
  ++offers_;
  agent().for_each_leaf(0, [&](StateIndex leaf) {
    if (phase == Phase::always && !agent().plan(leaf).inherits_always) return;
    Move move;
    for (StateIndex state = leaf; state != missing; state = agent().node(state).parent) {
      if (branches && std::exchange(offered_[state], offers_) == offers_) return;
      if (offer(state, phase, move)) return add_move(move);
    }
  });
  handled_ = handled_ || !moves_.empty();
  return !moves_.empty();
}

// Where two moves would exit the same state the earlier wins, unless the later one's state lies inside the earlier's.
void Stepper::add_move(const Move& move) {
  const auto conflicts = [&](const Move& earlier) { return overlap(earlier.exits, move.exits); };
  const auto lose = [&](const Move& loser) {
    if (loser.row != nullptr) judge(*loser.row, Verdict::lost);
  };
  for (const Move& earlier : moves_) {
    if (conflicts(earlier) && !agent().node(earlier.source).subtree.contains(move.source)) return lose(move);
  }
  std::erase_if(moves_, [&](const Move& earlier) {
    if (conflicts(earlier)) lose(earlier);
    return conflicts(earlier);
  });
  moves_.push_back(move);
}

}  // namespace stance::detail
