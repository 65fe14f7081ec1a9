// The order of a block's tick.
#include "world/batch/block_stepper.hpp"

#include <algorithm>
#include <tuple>

namespace stance::detail {

void BlockStepper::prepare(const Turn& world, const Kernels& kernels) {
  bench_.kernels = &kernels;
  soloist_.turn().clock = world.clock;
  const int wanted = world.observers.want_trace() ? 2 : world.observers.want_changes() ? 1 : 0;
  if (std::exchange(listening_, wanted) == wanted) return;
  Observers& observers = soloist_.turn().observers;
  observers.remove(observer_);
  if (wanted > 0) observer_ = observers.add([this](const Record& record) { journal_.record(record); }, wanted == 2);
}

void BlockStepper::expect(const Block& block, const Footprint& slots) {
  while (!bench_.ahead.empty()) bench_.look_ahead();
  for (const WideSlot slot : slots.wides)
    bench_.ahead.push_back(std::as_bytes(std::span{block.wide_column(slot), block.rows}));
  for (const Slot slot : slots.words) bench_.ahead.push_back(std::as_bytes(std::span{block.column(slot), block.rows}));
}

const BlockOutcome& BlockStepper::tick(const Block& block, const ChartFacts& facts, const BlockTask& task) {
  bench_.block = block;
  facts_ = &facts;
  task_ = &task;
  outcome_.moves = 0;
  outcome_.movers.clear();
  outcome_.ended.clear();
  leaves_.clear();
  ++blocks_;
  if (listed_.size() < program().tree.size()) listed_.resize(program().tree.size());
  Mask running{bench_};
  running_ = &running;
  running.assign(task.rows);
  static_assert(sizeof(AgentId) == sizeof(Word));
  if (task.ids != nullptr) running.within(running, &block.ids->number, *task.ids);

  constexpr std::uint32_t fewest = 6;
  if (running.count() < fewest + block.rows / 32 || journal_is_full()) {
    running.for_each([&](std::size_t row) { finish_alone(row, Rest::all); });
    return outcome_;
  }
  find_leaves();
  try_rows(0, running);
  settle(Rest::states);
  tick_states();
  settle(Rest::settle);
  return outcome_;
}

void BlockStepper::find_leaves() {
  shared_leaf_ = task_->shared_leaf;
  for (const LaneFacts& lane : facts_->lanes) {
    // Testing for a state that is absent costs less than looking at every row, while there are few.
    constexpr std::size_t few = 8;
    if (shared_leaf_ != missing && program().states[shared_leaf_].lanes.first == lane.slot) {
      note_leaf(shared_leaf_);
    } else if (lane.leaves.size() <= few) {
      for (const StateIndex leaf : lane.leaves) note_leaf(leaf);
    } else {
      for (const Word leaf : std::span{bench_.block.column(lane.slot) + task_->rows.first, task_->rows.count})
        note_leaf(leaf);
    }
  }
}

void BlockStepper::note_leaf(StateIndex leaf) {
  if (leaf != 0 && std::exchange(listed_[leaf], blocks_) != blocks_) leaves_.push_back(leaf);
}

// The states, but for the global one, that may be active in some row and have rows of this phase, in chart order.
void BlockStepper::list_states(Phase phase, std::vector<StateIndex>& states) const {
  states.clear();
  for (const StateIndex leaf : leaves_) {
    if (phase == Phase::always && !program().states[leaf].inherits_always) continue;
    for (StateIndex state = leaf; state != 0; state = program().tree[state].parent) {
      if (!program().rows_of(state, phase).empty()) states.push_back(state);
    }
  }
  std::sort(states.begin(), states.end());
  states.erase(std::unique(states.begin(), states.end()), states.end());
}

const Mask& BlockStepper::rows_in(StateIndex state, const Word* lane, Mask& room) const {
  const Range subtree = program().tree[state].subtree;
  if (state == 0 || subtree.contains(shared_leaf_)) return *running_;
  room.within(*running_, lane, subtree);
  return room;
}

void BlockStepper::tick_states() {
  list_states(Phase::tick, ticking_states_);
  // A row that moves must not tick in the state that it enters, so the lanes are copied: unless no state follows.
  const Range lanes = program().states[0].lanes;
  const auto can_move = [&](StateIndex state) { return facts_->moves_on_tick[state]; };
  keeps_ticking_ =
      ticking_states_.size() > 1 && std::any_of(ticking_states_.begin(), ticking_states_.end() - 1, can_move);
  if (keeps_ticking_) {
    if (ticking_.size() < lanes.count) ticking_.resize(lanes.count);
    for (Slot lane = 0; lane < lanes.count; ++lane) {
      std::copy_n(bench_.block.column(lanes.first + lane), bench_.block.rows, ticking_[lane].words.data());
    }
  }
  for (const StateIndex state : ticking_states_) {
    const Slot lane = program().states[state].lanes.first;
    Mask room{bench_};
    try_rows(state, rows_in(state, keeps_ticking_ ? ticking_lane(lane) : lane_of(state), room));
  }
  keeps_ticking_ = false;
}

// Always rows draw nothing and act only when chosen, so it is safe to try their tests on the whole block. The few rows
// that pass one, or have raised events, settle alone.
void BlockStepper::settle(Rest rest) {
  if (!program().has_always && soloist_.raised.empty()) return;
  list_states(Phase::always, settling_states_);
  if (!program().rows_of(0, Phase::always).empty()) settling_states_.push_back(0);
  if (settling_states_.empty() && soloist_.raised.empty()) return;

  Mask suspects{bench_};
  suspects.assign(Range{});
  for (const StateIndex state : settling_states_) suspect_always_rows(state, suspects);
  std::vector<RaisedInRow>& raised = soloist_.raised;
  std::sort(raised.begin(), raised.end(), [](const RaisedInRow& a, const RaisedInRow& b) {
    return std::tie(a.row, a.order) < std::tie(b.row, b.order);
  });
  for (const RaisedInRow& event : raised) suspects.add(event.row);

  auto next = raised.begin();
  suspects.for_each([&](std::size_t row) {
    const bool is_running = running_->words()[row] != 0;
    for (; next != raised.end() && next->row == row; ++next) {
      if (is_running) soloist_.turn().raised.push_back(next->arrival);
    }
    if (is_running) finish_alone(row, journal_is_full() ? rest : Rest::settle);
  });
  raised.clear();
}

void BlockStepper::suspect_always_rows(StateIndex state, Mask& suspects) {
  Mask room{bench_};
  const Mask& rows = rows_in(state, lane_of(state), room);
  for (const Row& row : program().rows_of(state, Phase::always)) {
    if (rows.empty()) return;
    Mask holds{bench_};
    holds.narrow(rows, evaluator_.value(row.guard, rows));
    const Choice& choice = program().choices[row.choices.first];
    if (!holds.empty() && row.choices.count == 1 && choice.target != missing) {
      const Range target = program().tree[choice.target].subtree;
      if (!target.contains(state)) holds.within(holds, lane_of(choice.target), target, false);  // it would not restart
    }
    holds.for_each([&](std::size_t suspect) { suspects.add(suspect); });
  }
}

void BlockStepper::finish_alone(std::size_t row, Rest rest) {
  const AgentId id = bench_.block.ids[row];
  if (journal_is_full()) {
    journal_.defer(id, rest, soloist_.turn().raised);
    soloist_.turn().raised.clear();
    running_->remove(row);
    return;
  }
  journal_.blame(id);
  Stepper& stepper = soloist_.select(row);
  const std::uint64_t moves = stepper.moves_taken();
  rest == Rest::all ? stepper.tick() : stepper.settle();
  leave(row, stepper.moves_taken() != moves);
}

// After the one-agent stepper has had a row.
void BlockStepper::leave(std::size_t row, bool moved) {
  const Status status = soloist_.release(row);
  if (status != Status::running) {
    outcome_.ended.emplace_back(static_cast<std::uint16_t>(row), status);
    running_->remove(row);
  }
  if (!moved) return;
  ++outcome_.moves;
  shared_leaf_ = missing;
  if (task_->lists_movers) outcome_.movers.push_back(static_cast<std::uint16_t>(row));
  soloist_.turn().agent.for_each_leaf(0, [&](StateIndex leaf) { note_leaf(leaf); });
}

}  // namespace stance::detail
