// The order of a block's tick.
#include "world/batch/block_stepper.hpp"

#include <algorithm>
#include <tuple>

namespace stance::detail {

void BlockStepper::prepare(const ExecutionContext& world, const Kernels& kernels) {
  bench_.kernels = &kernels;
  bench_.ahead.forget();
  soloist_.turn().clock = world.clock;
  const Listening wanted = world.observers.want_trace()     ? Listening::all
                           : world.observers.want_changes() ? Listening::changes
                                                            : Listening::nothing;
  if (std::exchange(listening_, wanted) == wanted) return;
  Observers& observers = soloist_.turn().observers;
  observers.remove(observer_);
  if (wanted == Listening::nothing) return;
  observer_ = observers.add([this](const Record& record) { journal_.record(record); }, wanted == Listening::all);
}

const BlockOutcome& BlockStepper::tick(const Block& block, const ChartFacts& facts, const BlockTask& task) {
  bench_.block = block;
  facts_ = &facts;
  task_ = &task;
  outcome_.moves = 0;
  outcome_.movers = {};
  evaluator_.bind();
  outcome_.ended.clear();
  leaves_.clear();
  ++blocks_;
  if (listed_.size() < program().tree.size()) listed_.resize(program().tree.size());
  running_ = Mask{task.rows};
  static_assert(sizeof(AgentId) == sizeof(Word));
  if (task.ids != nullptr) running_ = evaluator_.where(&block.ids->number, *task.ids, running_);

  constexpr std::uint32_t fewest = 6;
  if ((task.ids != nullptr ? running_.count() : task.rows.count) < fewest || journal_is_full()) {
    running_.for_each([&](std::size_t row) { finish_alone(row, Rest::all); });
    return outcome_;
  }
  find_leaves();
  try_rows(0, running_);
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
void BlockStepper::list_states(Phase phase) {
  states_.clear();
  for (const StateIndex leaf : leaves_) {
    if (phase == Phase::always && !program().states[leaf].inherits_always) continue;
    for (StateIndex state = leaf; state != 0; state = program().tree[state].parent) {
      if (!program().rows_of(state, phase).empty()) states_.push_back(state);
    }
  }
  if (states_.size() < 2) return;
  std::sort(states_.begin(), states_.end());
  states_.erase(std::unique(states_.begin(), states_.end()), states_.end());
}

Mask BlockStepper::rows_in(StateIndex state) const {
  const Range subtree = program().tree[state].subtree;
  return state == 0 || subtree.contains(shared_leaf_) ? running_ : evaluator_.where(lane_of(state), subtree, running_);
}

void BlockStepper::tick_states() {
  list_states(Phase::tick);
  std::reverse(states_.begin(), states_.end());
  for (const StateIndex state : states_) ticking_.push_back({state, rows_in(state)});
  while (!ticking_.empty()) {
    const Ticking next = ticking_.back();
    ticking_.pop_back();
    try_rows(next.state, next.rows);
  }
}

// Always rows draw nothing and act only when chosen, so it is safe to try their tests on the whole block. The few rows
// that pass one, or have raised events, settle alone.
void BlockStepper::settle(Rest rest) {
  if (!program().has_always && soloist_.raised.empty()) return;
  list_states(Phase::always);
  if (!program().rows_of(0, Phase::always).empty()) states_.push_back(0);
  if (states_.empty() && soloist_.raised.empty()) return;

  Mask suspects;
  for (const StateIndex state : states_) suspect_always_rows(state, suspects);
  std::vector<RaisedInRow>& raised = soloist_.raised;
  std::sort(raised.begin(), raised.end(), [](const RaisedInRow& a, const RaisedInRow& b) {
    return std::tie(a.row, a.order) < std::tie(b.row, b.order);
  });
  for (const RaisedInRow& event : raised) suspects.add(event.row);

  auto next = raised.begin();
  suspects.for_each([&](std::size_t row) {
    const bool is_running = running_.contains(row);
    for (; next != raised.end() && next->row == row; ++next) {
      if (is_running) soloist_.turn().raised.push_back(next->arrival);
    }
    if (is_running) finish_alone(row, journal_is_full() ? rest : Rest::settle);
  });
  raised.clear();
}

void BlockStepper::suspect_always_rows(StateIndex state, Mask& suspects) {
  const Mask mask = rows_in(state);
  if (mask.empty()) return;
  const Selection rows{mask, bench_.block};
  for (const Row& row : program().rows_of(state, Phase::always)) {
    Mask holds = evaluator_.where(row.guard, rows);
    const Choice& choice = program().choices[row.choices.first];
    if (row.choices.count == 1 && choice.target != missing && !holds.empty()) {
      const Range target = program().tree[choice.target].subtree;
      if (!target.contains(state)) holds -= evaluator_.where(lane_of(choice.target), target, holds);  // no restart
    }
    suspects |= holds;
  }
}

void BlockStepper::finish_alone(std::size_t row, Rest rest) {
  const AgentId id = bench_.block.ids[row];
  if (journal_is_full()) {
    journal_.defer(id, rest, soloist_.turn().raised);
    soloist_.turn().raised.clear();
    running_.remove(row);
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
    running_.remove(row);
  }
  if (!moved) return;
  ++outcome_.moves;
  shared_leaf_ = missing;
  outcome_.movers.add(row);
  soloist_.turn().agent.for_each_leaf(0, [&](StateIndex leaf) { note_leaf(leaf); });
}

}  // namespace stance::detail
