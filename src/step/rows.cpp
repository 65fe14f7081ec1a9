// Which rows are due, and which of them are chosen.
#include <algorithm>
#include <utility>

#include "step/operations.hpp"
#include "step/stepper.hpp"
#include "step/trail.hpp"

namespace stance::detail {
namespace {

bool overlap(Range a, Range b) { return !a.empty() && !b.empty() && (a.contains(b.first) || b.contains(a.first)); }

}  // namespace

void Stepper::run_rows(StateIndex state, Phase phase) {
  for (const Row& row : program().rows_of(state, phase)) {
    if (evaluator_.value(row.guard) != 0) evaluator_.run(row.actions);
  }
}

// Tries one state's rows. True if one is chosen.
bool Stepper::offer(StateIndex state, Phase phase, Move& move) {
  for (const Row& row : program().rows_of(state, phase)) {
    if (!is_due(row)) continue;
    if (row.hook != missing) {
      if (ask_hook(row, move)) return true;
      continue;
    }
    if (row.trigger != Trigger::sustained && evaluator_.value(row.guard) == 0) continue;
    if (row.choices.empty()) {
      handled_ = true;
      evaluator_.run(row.actions);
    } else if (choose(row, move)) {
      if (row.trigger == Trigger::after || row.trigger == Trigger::sustained) agent().set_time(row.mark, never);
      return true;
    }
  }
  return false;
}

// True if the hook chose.
bool Stepper::ask_hook(const Row& row, Move& move) {
  Request decision;
  const bool kept = turn_.run(program().code.natives[row.hook], {.decision = &decision}) != 0;
  move = {.source = row.state, .way = decision.way, .target = decision.target};
  if (decision.way != Way::stay && aim(move, row.trigger == Trigger::event)) return true;
  move = {.source = row.state};
  return kept;
}

bool Stepper::is_due(const Row& row) {
  if (row.trigger == Trigger::event) return message_is_for(row);
  return !is_timer(row.trigger) || timer_is_due(row);
}

// Moves the timer on. For a `for` row it also tries the `if`.
bool Stepper::timer_is_due(const Row& row) {
  const double lasted = agent().lasted(row.state, turn_.clock.now);
  if (row.trigger == Trigger::sustained && evaluator_.value(row.guard) == 0) {
    agent().set_time(row.mark, lasted + agent().time(row.length));
  }
  const double mark = agent().time(row.mark);
  if (!reached(lasted, mark)) return false;
  if (row.trigger == Trigger::every) {
    const double length = turn_.clock.length(as_real(evaluator_.value(row.duration)));
    agent().set_time(row.mark, length + (reached(lasted, mark + length) ? lasted : mark));
  } else if (row.choices.empty()) {
    agent().set_time(row.mark, never);
  }
  return true;
}

bool Stepper::message_is_for(const Row& row) const {
  const Arrival& arrival = *turn_.arrival;
  if (row.on_done && arrival.done == row.state && is_complete(row.state)) return true;
  const auto carried = [&](std::uint64_t key) {
    return std::find(arrival.keys.begin(), arrival.keys.end(), key) != arrival.keys.end();
  };
  const std::span<const Range> sets = row.sets.of(program().sets);
  return std::any_of(sets.begin(), sets.end(), [&](Range set) {
    const std::span<const std::uint64_t> keys = set.of(program().keys);
    return std::all_of(keys.begin(), keys.end(), carried);
  });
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
  const StateNode& top = agent().node(move.top);
  move.exits = top.parallel ? target.subtree : Range{move.top + 1, top.subtree.count - 1};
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
  for (const Move& earlier : moves_) {
    if (conflicts(earlier) && !agent().node(earlier.source).subtree.contains(move.source)) return;
  }
  std::erase_if(moves_, conflicts);
  moves_.push_back(move);
}

}  // namespace stance::detail
