// Finds the states of a block that have work on a tick, and the rows that must settle.
#include "backends/batch/block_interpreter.hpp"

#include <algorithm>
#include <tuple>

namespace stance::detail {

void BlockInterpreter::prepare(const ExecutionContext& world, const Kernels& kernels) {
  evaluator_.kernels = &kernels;
  queries_.use(kernels);
  evaluator_.prefetcher.clear();
  evaluator_.forget_world();
  fallback_.context().clock = world.clock;
  const Observed wanted = world.observers.want_all_records() ? Observed::all_records
                          : world.observers.want_changes()   ? Observed::changes
                                                             : Observed::nothing;
  if (std::exchange(observed_, wanted) == wanted) return;
  Observers& observers = fallback_.context().observers;
  observers.remove(observer_);
  if (wanted == Observed::nothing) return;
  const auto keep = [this](const Record& record) { commands.push({record.agent, command::Notify{&record}}); };
  observer_ = observers.add(keep, wanted == Observed::all_records ? std::nullopt : std::optional{Record::Type::change});
}

const BlockOutcome& BlockInterpreter::tick(const Block& block, const ChartAnalysis& analysis, const BlockTask& task) {
  block_ = block;
  task_ = &task;
  evaluator_.bind(analysis);
  BlockOutcome& outcome = fallback_.outcome;
  outcome.moves = 0;
  outcome.movers = {};
  outcome.ended.clear();
  if (!fallback_.payloads.empty()) fallback_.payloads.clear();

  Mask& running = fallback_.running = Mask{task.rows};
  static_assert(sizeof(AgentId) == sizeof(Word));
  if (task.ids != nullptr) running = evaluator_.where(&block.ids->number, *task.ids, running);
  if (block.clocks != Block::Clocks::differing && block.clock(0).misses_tick) return outcome;
  if (block.clocks == Block::Clocks::differing) {
    running.for_each([&](std::size_t row) {
      if (block.clock(row).misses_tick) running.remove(row);
    });
  }
  constexpr std::uint32_t min_batch_rows = 6;  // Fewer agents are quicker one at a time.
  if ((task.ids != nullptr ? running.count() : task.rows.count) < min_batch_rows || has_too_many_commands()) {
    running.for_each(
        [&](std::size_t row) { finish_in_interpreter(row, TickStage::global_rules, TickStage::global_rules); });
  } else {
    find_leaves(analysis);
    run_tick(*this);
  }
  return outcome;
}

void BlockInterpreter::find_leaves(const ChartAnalysis& analysis) {
  shared_leaf_ = task_->shared_leaf;
  for (const ChartAnalysis::Lane& lane : analysis.lanes) {
    // While a lane has few states, testing for one that is absent costs less than looking at every row.
    constexpr std::size_t few = 8;
    if (shared_leaf_ != missing && program().states[shared_leaf_].lanes.first == lane.slot) {
      evaluator_.note_leaf(shared_leaf_);
      continue;
    }
    const std::span<const Word> column{block_.column(lane.slot) + task_->rows.first, task_->rows.count};
    for (const StateIndex leaf : lane.leaves.size() <= few ? std::span{lane.leaves} : column)
      evaluator_.note_leaf(leaf);
  }
}

// Lists, in chart order, the states that some row may be in and that have rules of this phase. It leaves out `*`.
void BlockInterpreter::list_states(Phase phase) {
  states_.clear();
  for (const StateIndex leaf : evaluator_.leaves()) {
    if (phase == Phase::always && !program().states[leaf].inherits_always) continue;
    for (StateIndex state = leaf; state != 0; state = program().tree[state].parent) {
      if (!program().rules_of(state, phase).empty()) states_.push_back(state);
    }
  }
  if (states_.size() < 2) return;
  std::sort(states_.begin(), states_.end());
  states_.erase(std::unique(states_.begin(), states_.end()), states_.end());
}

Mask BlockInterpreter::rows_in(StateIndex state) {
  const Range subtree = program().tree[state].subtree;
  if (state == 0 || subtree.contains(shared_leaf_)) return fallback_.running;
  return evaluator_.where(evaluator_.lane_of(state), subtree, fallback_.running);
}

void BlockInterpreter::tick_states() {
  list_states(Phase::tick);
  std::reverse(states_.begin(), states_.end());
  for (const StateIndex state : states_) ticking_.push_back({state, rows_in(state)});
  while (!ticking_.empty()) {
    const TickingState next = ticking_.back();
    ticking_.pop_back();
    try_rules(next.state, next.rows);
  }
}

// Always rules draw nothing and act only when they are chosen, so it is safe to test them on the whole block. The few
// rows that pass a test, or have raised events or kept messages, settle one at a time.
void BlockInterpreter::settle(TickStage stage) {
  std::vector<ScalarFallback::Raised>& raised = fallback_.raised;
  const KeptMessages* kept = block_.first.kept;
  if (!program().has_always && raised.empty() && kept == nullptr) return;
  list_states(Phase::always);
  if (!program().rules_of(0, Phase::always).empty()) states_.push_back(0);
  if (states_.empty() && raised.empty() && kept == nullptr) return;
  Mask unsettled;
  for (std::uint32_t row = task_->rows.first; kept != nullptr && row < task_->rows.end(); ++row) {
    if (!kept[row].empty()) unsettled.add(row);
  }
  for (const StateIndex state : states_) find_unsettled(state, unsettled);
  std::sort(raised.begin(), raised.end(),
            [](const auto& a, const auto& b) { return std::tie(a.row, a.order) < std::tie(b.row, b.order); });
  for (const ScalarFallback::Raised& event : raised) unsettled.add(event.row);

  auto next = raised.begin();
  unsettled.for_each([&](std::size_t row) {
    const bool is_running = fallback_.running.contains(row);
    for (; next != raised.end() && next->row == row; ++next) {
      if (is_running) fallback_.context().queue(next->message);
    }
    if (is_running) finish_in_interpreter(row, TickStage::last_settling, stage);
  });
  raised.clear();
}

void BlockInterpreter::find_unsettled(StateIndex state, Mask& unsettled) {
  const Mask mask = rows_in(state);
  if (mask.empty()) return;
  const Selection rows{mask, block_};
  for (const Rule& rule : program().rules_of(state, Phase::always)) {
    Mask holds = evaluator_.where(rule.guard, rows);
    if (rule.selector && !holds.empty()) {
      BlockColumn numbers;
      evaluator_.evaluate(*rule.selector, {holds, block_}, numbers);
      holds = evaluator_.where(numbers.words.data(), {1, rule.transitions.count}, holds);
    }
    // A rule such as `* | hp <= 0 | Dead` holds on every tick, but has nothing to do for the agents that are there.
    const Transition* transition = program().only_transition(rule);
    if (const StateIndex active = transition == nullptr ? missing : transition->blocking_state; active != missing) {
      if (!holds.empty()) holds -= evaluator_.where(evaluator_.lane_of(active), program().tree[active].subtree, holds);
    }
    unsettled |= holds;
  }
}

// Runs a row's tick from a stage on. Agents that never settle, or that send without end, could fill the memory with
// commands before the world sees them. So past a limit, the world finishes the tick instead, from `deferred_stage`.
void BlockInterpreter::finish_in_interpreter(std::size_t row, TickStage from, TickStage deferred_stage) {
  if (has_too_many_commands()) {
    commands.push({block_.ids[row], command::FinishTick{deferred_stage, fallback_.context().raised}});
    fallback_.context().raised.clear();
    return fallback_.running.remove(row);
  }
  Interpreter& interpreter = fallback_.select(row);
  const std::uint64_t moves = interpreter.moves_taken();
  const Agent& agent = fallback_.context().agent;
  const bool kept_messages = agent.has_kept_messages();
  interpreter.tick(from);
  // An agent whose last kept message has gone may now sleep, so it must be sorted again like one that has moved.
  release(row, interpreter.moves_taken() != moves || (kept_messages && !agent.has_kept_messages()));
}

// Call it after the one-agent interpreter has had a row.
void BlockInterpreter::release(std::size_t row, bool moved) {
  fallback_.release(row);
  if (!moved) return;
  ++fallback_.outcome.moves;
  fallback_.outcome.movers.add(row);
  shared_leaf_ = missing;
  fallback_.context().agent.for_each_leaf(0, [&](StateIndex leaf) { evaluator_.note_leaf(leaf); });
}

}  // namespace stance::detail
