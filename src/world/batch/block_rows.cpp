// A state's rows, and the moves that they choose, for many agents at once.
#include <algorithm>

#include "chart/routes.hpp"
#include "step/operations.hpp"
#include "step/timers.hpp"
#include "world/batch/block_stepper.hpp"

namespace stance::detail {

// `choose` runs the stepper, and says whether it took a move. So does this.
template <class Choose>
bool BlockStepper::move_alone(std::size_t row, Choose choose) {
  Move move;
  const bool chosen = choose(soloist_.select(row), move);
  const bool moved = chosen && move.way != Way::stay;
  if (moved && keeps_ticking_) {
    const Range lanes = exited_lanes(program(), move.top, move.target);
    for (Slot lane = lanes.first; lane < lanes.first + lanes.count; ++lane) {
      Word& ticking = ticking_lane(lane)[row];
      while (move.exits.contains(ticking)) ticking = lane_after_exit(program(), ticking);
    }
  }
  leave(row, moved);
  return chosen;
}

void BlockStepper::try_rows(StateIndex state, const Mask& rows) {
  const std::span<const Row> table = program().rows_of(state, Phase::tick);
  if (table.empty()) return;
  if (rows.count() <= 2) {
    return rows.for_each([&](std::size_t row) {
      move_alone(row, [&](Stepper& stepper, Move& move) { return stepper.tick_state(state, move); });
    });
  }
  Mask unchosen{bench_};
  const Mask* open = &rows;
  for (const Row& row : table) {
    Mask room{bench_};
    const Mask& due = due_rows(row, *open, room);
    if (due.empty()) continue;
    if (row.choices.empty()) {
      evaluator_.run(row.actions, due);
      continue;
    }
    if (&due != &room) room.assign(due);
    if (!take_together(row, room)) {
      room.for_each([&](std::size_t one) {
        if (!move_alone(one, [&](Stepper& stepper, Move& move) { return stepper.fire(row, move); })) room.remove(one);
      });
    }
    if (room.empty() || &row == &table.back()) continue;
    unchosen.narrow(*open, room.source(), false);
    open = &unchosen;
    if (unchosen.empty()) return;
  }
}

// The rows for which this one is due and its `if` holds. It moves their timers on, as Stepper::timer_is_due does.
const Mask& BlockStepper::due_rows(const Row& row, const Mask& open, Mask& room) {
  const Block& block = bench_.block;
  const Mask* due = &open;
  if (is_timer(row.trigger)) {
    if (row.trigger == Trigger::sustained) {
      room.narrow(open, evaluator_.value(row.guard, open), false);
      room.for_each([&](std::size_t one) { restart_timer(block.agent(one, nullptr), row, now()); });
    }
    room.reached(open, block.wide_column(program().states[row.state].since), block.wide_column(row.mark), now());
    if (room.empty()) return room;
    due = &room;
    if (row.trigger == Trigger::every) {
      const Source seconds = evaluator_.value(row.duration, room);
      const Clock& clock = soloist_.turn().clock;
      room.for_each([&](std::size_t one) {
        repeat_timer(block.agent(one, nullptr), row, clock.now, clock.length(as_real(seconds[one])));
      });
    } else if (row.choices.empty()) {
      evaluator_.fill(block.wide_column(row.mark), never, room);
    }
  }
  if (row.trigger == Trigger::sustained || !row.is_guarded()) return *due;
  room.narrow(*due, evaluator_.value(row.guard, *due));
  return room;
}

void BlockStepper::run_rows(StateIndex state, Phase phase, const Mask& rows) {
  for (const Row& row : program().rows_of(state, phase)) {
    Mask room{bench_};
    const Mask& due = due_rows(row, rows, room);
    if (!due.empty()) evaluator_.run(row.actions, due);
  }
}

// Takes a move that is the same for every row, and leaves in `chosen` those that took it. False if it is no such move.
bool BlockStepper::take_together(const Row& row, Mask& chosen) {
  const StateIndex top = facts_->fixed_tops[static_cast<std::size_t>(&row - program().rows.data())];
  if (top == missing || listening_ > 0) return false;
  const StateIndex target = program().choices[row.choices.first].target;
  const Range inside = program().tree[target].subtree;
  if (program().tree[row.state].subtree.contains(target) && target != row.state) {
    chosen.within(chosen, lane_of(target), inside, false);  // it would not restart
    if (chosen.empty()) return true;
  }
  // A state that is exited takes its timers with it.
  if (row.state == top && (row.trigger == Trigger::after || row.trigger == Trigger::sustained)) {
    evaluator_.fill(bench_.block.wide_column(row.mark), never, chosen);
  }
  exit_together(row, top, exited_lanes(program(), top, target), chosen);
  evaluator_.run(row.actions, chosen);
  enter_together(child_towards(program().tree, top, target), target, chosen);

  outcome_.moves += chosen.count();
  shared_leaf_ = missing;
  if (task_->lists_movers)
    chosen.for_each([&](std::size_t one) { outcome_.movers.push_back(static_cast<std::uint16_t>(one)); });
  return true;
}

void BlockStepper::exit_together(const Row& row, StateIndex top, Range lanes, const Mask& rows) {
  const bool is_chain = lanes.count == 1 && program().tree[row.state].is_leaf();
  // Otherwise no state that could be left has exit rows.
  for (StateIndex state = row.state; is_chain && state != top; state = program().tree[state].parent) {
    if (program().rows_of(state, Phase::exit).empty()) continue;
    if (facts_->asks_for_states) evaluator_.fill(lane_of(state), state, rows);
    run_rows(state, Phase::exit, rows);
  }
  for (Slot lane = lanes.first; lane < lanes.first + lanes.count; ++lane) {
    const Word left = lane == program().states[top].lanes.first ? top : 0;
    if (facts_->asks_for_states || lanes.count > 1) evaluator_.fill(bench_.block.column(lane), left, rows);
    // A leaf that stays in the copy is inside no state that ticks later.
    if (keeps_ticking_ && !is_chain) evaluator_.fill(ticking_lane(lane), left, rows);
  }
}

void BlockStepper::enter_together(StateIndex state, StateIndex target, const Mask& rows) {
  const StateNode& node = program().tree[state];
  const StatePlan& plan = program().states[state];
  if (node.is_leaf() || facts_->asks_for_states) evaluator_.fill(lane_of(state), state, rows);
  if (plan.since != missing) {
    evaluator_.fill(bench_.block.wide_column(plan.since), now(), rows);
  }
  run_rows(state, Phase::enter, rows);
  if (plan.has_timers) start_timers(state, rows);
  if (node.is_leaf()) return note_leaf(state);
  if (!node.parallel) return enter_together(child_towards(program().tree, state, target), target, rows);
  program().tree.for_each_child(state, [&](StateIndex child) { enter_together(child, target, rows); });
}

void BlockStepper::start_timers(StateIndex state, const Mask& rows) {
  const Clock& clock = soloist_.turn().clock;
  for (const Row& row : program().rows_of(state, Phase::tick)) {
    if (!is_timer(row.trigger)) continue;
    const Source seconds = evaluator_.value(row.duration, rows);
    rows.for_each([&](std::size_t one) {
      start_timer(bench_.block.agent(one, nullptr), row, clock.length(as_real(seconds[one])));
    });
  }
}

}  // namespace stance::detail
