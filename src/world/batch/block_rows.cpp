// A state's rows, and the moves that they choose, for many agents at once.
#include "ir/arithmetic.hpp"
#include "ir/routes.hpp"
#include "runtime/timers.hpp"
#include "world/batch/block_stepper.hpp"

namespace stance::detail {

// `choose` runs the stepper, and says whether it took a move. So does this.
template <class Choose>
bool BlockStepper::move_alone(std::size_t row, Choose choose) {
  Move move;
  const bool chosen = choose(soloist_.select(row), move);
  const bool moved = chosen && move.way != Way::stay;
  for (Ticking& later : ticking_) {
    if (moved && move.exits.contains(later.state)) later.rows.remove(row);
  }
  leave(row, moved);
  return chosen;
}

// `open` holds the rows that have chosen none of the state's rows yet.
void BlockStepper::try_rows(StateIndex state, Mask open) {
  const std::span<const Row> table = program().rows_of(state, Phase::tick);
  for (auto row = table.begin(); row != table.end();) {
    const Selection rows{open, bench_.block};
    if (rows.count() == 0) return;
    if (rows.count() == 1 && row == table.begin()) {
      move_alone(rows.rows()[0], [&](Stepper& stepper, Move& move) { return stepper.tick_state(state, move); });
      return;
    }
    for (bool is_same = true; is_same && row != table.end(); ++row) {
      if (row->choices.empty() && row->trigger == Trigger::tick && !row->is_guarded()) {
        evaluator_.run(row->actions, rows);
        continue;
      }
      Mask due = due_rows(*row, rows);
      if (due.empty()) continue;
      if (row->choices.empty()) {
        evaluator_.run(row->actions, {due, bench_.block});
        continue;
      }
      if (!take_together(*row, due)) {
        due.for_each([&](std::size_t one) {
          if (!move_alone(one, [&](Stepper& stepper, Move& move) { return stepper.fire(*row, move); })) due.remove(one);
        });
      }
      open -= due;
      is_same = false;
    }
  }
}

// Those for which this row is due and its `if` holds.
Mask BlockStepper::due_rows(const Row& row, const Selection& open) {
  if (!is_timer(row.trigger)) return row.is_guarded() ? evaluator_.where(row.guard, open) : open.mask();
  const Mask due = timers_due(row, open);
  if (row.trigger == Trigger::sustained || !row.is_guarded() || due.empty()) return due;
  return evaluator_.where(row.guard, {due, bench_.block});
}

// Moves the timers on, as Stepper::timer_is_due does.
Mask BlockStepper::timers_due(const Row& row, const Selection& open) {
  const Block& block = bench_.block;
  const Clock& clock = soloist_.turn().clock;
  if (row.trigger == Trigger::sustained) {
    Mask failing = open.mask();
    failing -= evaluator_.where(row.guard, open);
    failing.for_each([&](std::size_t one) { restart_timer(block.agent(one, nullptr), row, clock.now); });
  }
  Mask due = open.mask();
  bench_.ahead.pass();
  bench_.kernels->reached(block.wide_column(program().states[row.state].since), block.wide_column(row.mark), clock.now,
                          due, block.rows);
  if (due.empty()) return due;
  if (row.trigger == Trigger::every) {
    const Source seconds = evaluator_.value(row.duration, {due, block});
    due.for_each([&](std::size_t one) {
      repeat_timer(block.agent(one, nullptr), row, clock.now, clock.length(as_real(seconds[one])));
    });
  } else if (row.choices.empty()) {
    set_time(row.mark, never, {due, block});
  }
  return due;
}

void BlockStepper::set_time(WideSlot slot, double time, const Selection& rows) const {
  Wide* column = bench_.block.wide_column(slot);
  for (const std::size_t row : rows.rows()) column[row] = std::bit_cast<Wide>(time);
}

void BlockStepper::run_rows(StateIndex state, Phase phase, const Selection& rows) {
  for (const Row& row : program().rows_of(state, phase)) {
    if (!row.is_guarded()) {
      evaluator_.run(row.actions, rows);
    } else if (const Mask holds = evaluator_.where(row.guard, rows); !holds.empty()) {
      evaluator_.run(row.actions, {holds, bench_.block});
    }
  }
}

// Takes a move that is the same for every row, and leaves in `chosen` those that took it. False if it is no such move.
bool BlockStepper::take_together(const Row& row, Mask& chosen) {
  const StateIndex top = facts_->fixed_tops[static_cast<std::size_t>(&row - program().rows.data())];
  if (top == missing || listening_ != Listening::nothing) return false;
  const StateIndex target = program().choices[row.choices.first].target;
  // A state that is exited takes its timers with it. One that moves its own children is not, and does not restart one.
  if (row.state == top) chosen -= evaluator_.where(lane_of(target), program().tree[target].subtree, chosen);
  const Selection rows{chosen, bench_.block};
  if (rows.count() == 0) return true;
  if (row.state == top && (row.trigger == Trigger::after || row.trigger == Trigger::sustained))
    set_time(row.mark, never, rows);

  exit_together(row, top, exited_lanes(program(), top, target), rows);
  evaluator_.run(row.actions, rows);
  enter_together(child_towards(program().tree, top, target), target, rows);

  const Range exits = exited_states(program().tree, top, target);
  for (Ticking& later : ticking_) {
    if (exits.contains(later.state)) later.rows -= chosen;
  }
  outcome_.moves += rows.count();
  outcome_.movers |= chosen;
  shared_leaf_ = missing;
  return true;
}

void BlockStepper::exit_together(const Row& row, StateIndex top, Range lanes, const Selection& rows) {
  const bool is_chain = lanes.count == 1 && program().tree[row.state].is_leaf();
  // Otherwise no state that could be left has exit rows.
  for (StateIndex state = row.state; is_chain && state != top; state = program().tree[state].parent) {
    if (program().rows_of(state, Phase::exit).empty()) continue;
    if (facts_->asks_for_states) evaluator_.fill(lane_of(state), state, rows);
    run_rows(state, Phase::exit, rows);
  }
  if (lanes.count == 1 && !facts_->asks_for_states) return;  // entering writes over it
  for (Slot lane = lanes.first; lane < lanes.first + lanes.count; ++lane) {
    evaluator_.fill(bench_.block.column(lane), lane == program().states[top].lanes.first ? top : 0, rows);
  }
}

void BlockStepper::enter_together(StateIndex state, StateIndex target, const Selection& rows) {
  const StateNode& node = program().tree[state];
  const StatePlan& plan = program().states[state];
  if (node.is_leaf() || facts_->asks_for_states) evaluator_.fill(lane_of(state), state, rows);
  if (plan.since != missing) set_time(plan.since, now(), rows);
  run_rows(state, Phase::enter, rows);
  if (plan.has_timers) start_timers(state, rows);
  if (node.is_leaf()) return note_leaf(state);
  if (!node.parallel) return enter_together(child_towards(program().tree, state, target), target, rows);
  program().tree.for_each_child(state, [&](StateIndex child) { enter_together(child, target, rows); });
}

void BlockStepper::start_timers(StateIndex state, const Selection& rows) {
  const Clock& clock = soloist_.turn().clock;
  for (const Row& row : program().rows_of(state, Phase::tick)) {
    if (!is_timer(row.trigger)) continue;
    const Source seconds = evaluator_.value(row.duration, rows);
    for (const std::size_t one : rows.rows())
      start_timer(bench_.block.agent(one, nullptr), row, clock.length(as_real(seconds[one])));
  }
}

}  // namespace stance::detail
