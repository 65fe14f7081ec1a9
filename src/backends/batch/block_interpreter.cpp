// Starts a block of agents, and finds the states that have work on a tick.
#include "backends/batch/block_interpreter.hpp"

#include <algorithm>

namespace stance::detail {

void BlockInterpreter::prepare(const ExecutionContext& world, const Kernels& kernels) {
  evaluator_.kernels = &kernels;
  queries_.use(kernels);
  evaluator_.prefetcher.clear();
  evaluator_.forget_world();
  fallback_.context().clock = world.clock;
  stopped_.clear();
  const Observed wanted = world.observers.want_without_tracers(Record::Type::enter)    ? Observed::all_records
                          : world.observers.want_without_tracers(Record::Type::change) ? Observed::changes
                                                                                       : Observed::nothing;
  if (std::exchange(observed_, wanted) == wanted) return;
  Observers& observers = fallback_.context().observers;
  observers.remove(observer_);
  if (wanted == Observed::nothing) return;
  const auto keep = [this](const Record& record) { commands.push({record.agent, command::Notify{&record}}); };
  observer_ = observers.add(keep, wanted == Observed::all_records ? std::nullopt : std::optional{Record::Type::change});
}

void BlockInterpreter::begin(const Block& block, const ChartAnalysis& analysis, const BlockTask& task) {
  block_ = block;
  analysis_ = &analysis;
  task_ = &task;
  evaluator_.bind(analysis);
  BlockOutcome& outcome = fallback_.outcome;
  outcome.moves = 0;
  outcome.movers = {};
  outcome.ended.clear();
  if (!fallback_.payloads.empty()) fallback_.payloads.clear();
  fallback_.running = Mask{task.rows};
  shared_leaf_ = task.shared_leaf;
}

void BlockInterpreter::give_variables(const Block& block, const ChartAnalysis& analysis, const BlockTask& task,
                                      const BlockStart& start) {
  begin(block, analysis, task);
  const Selection rows{fallback_.running, block_};
  const Slot start_time = program().states[0].entry_time;
  for (std::uint32_t row = task.rows.first; row < task.rows.end(); ++row) {
    block.wide_column(Schema::random_stream)[row] = stream_start(start.seed, block.ids[row].number - 1);
    if (start_time != missing) block.wide_column(start_time)[row] = wide_of(block.clock(row).now);
  }
  evaluator_.first_index = start.first_index - task.rows.first;
  std::span<const StartOverride> starts = start.starts;
  for (const SlotInfo& variable : program().schema.named()) {
    const bool is_overridden = !starts.empty() && starts[0].variable == variable.slot;
    evaluator_.use_code(is_overridden ? *start.code : program().code);
    if (is_overridden || variable.start)
      evaluator_.assign(variable.slot, is_overridden ? starts[0].value : *variable.start, rows);
    if (is_overridden) starts = starts.subspan(1);
  }
}

const BlockOutcome& BlockInterpreter::start(const Block& block, const ChartAnalysis& analysis, const BlockTask& task) {
  begin(block, analysis, task);
  steps_.clear();
  planner_.plan_entry(block.agent(task.rows.first, nullptr), 0, false, missing, steps_);
  const Mask all = fallback_.running;
  for (const Range code : steps_) evaluator_.run(code, {all, block_});
  if (program().has_always || !fallback_.raised.empty()) settle_rows(fallback_.running, TickStage::last_settling);
  return fallback_.outcome;
}

const BlockOutcome& BlockInterpreter::tick(const Block& block, const ChartAnalysis& analysis, const BlockTask& task) {
  begin(block, analysis, task);
  const BlockOutcome& outcome = fallback_.outcome;
  Mask& running = fallback_.running;
  static_assert(sizeof(AgentId) == sizeof(Word));
  if (task.ids != nullptr) running = evaluator_.where(&block.ids->number, *task.ids, running);
  if (block.clocks != Block::Clocks::differing && block.clock(0).misses_tick) return outcome;
  if (block.clocks == Block::Clocks::differing) {
    running.for_each([&](std::size_t row) {
      if (block.clock(row).misses_tick) running.remove(row);
    });
  }
  if (program().compiled.kernels != nullptr && !running.empty()) run_compiled();
  if (running.empty()) return outcome;
  if (running.count() < min_batch_rows || has_too_many_commands()) {
    running.for_each(
        [&](std::size_t row) { finish_in_interpreter(row, TickStage::global_rules, TickStage::global_rules); });
  } else {
    find_leaves(running);
    run_tick(*this);
  }
  return outcome;
}

const BlockOutcome& BlockInterpreter::receive(const Block& block, const ChartAnalysis& analysis, const BlockTask& task,
                                              std::span<const IncomingMessage> messages) {
  begin(block, analysis, task);
  find_leaves(fallback_.running);
  fallback_.messages = messages.data();
  for (Mask rest = fallback_.running; !rest.empty();) {
    Mask alike;
    const std::uint64_t* const keys = messages[rest.first()].keys.data();
    rest.for_each([&](std::size_t row) {
      if (messages[row].keys.data() == keys) alike.add(row);
    });
    rest -= alike;
    take_rules(Phase::event, alike);
  }
  fallback_.messages = fallback_.context().message = nullptr;
  settle(TickStage::last_settling);
  return fallback_.outcome;
}

void BlockInterpreter::find_leaves(const Mask& rows) {
  for (const ChartAnalysis::Lane& lane : analysis_->lanes) {
    // While a lane has few states, testing for one that is absent costs less than looking at every row.
    constexpr std::size_t few = 8;
    if (shared_leaf_ != missing && program().states[shared_leaf_].lanes.first == lane.slot) {
      evaluator_.note_leaf(shared_leaf_);
      continue;
    }
    if (lane.leaves.size() <= few) {
      for (const StateIndex leaf : lane.leaves) evaluator_.note_leaf(leaf);
    } else {
      rows.for_each([&, column = block_.column(lane.slot)](std::size_t row) { evaluator_.note_leaf(column[row]); });
    }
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
  if (try_to_run_routine()) return;
  list_states(Phase::tick);
  std::reverse(states_.begin(), states_.end());
  for (const StateIndex state : states_) ticking_.push_back({state, rows_in(state)});
  while (!ticking_.empty()) {
    const TickingState next = ticking_.back();
    ticking_.pop_back();
    try_rules(next.state, Phase::tick, next.rows);
  }
}

// Runs a row's tick from a stage on. Agents that never settle, or that send without end, could fill the memory with
// commands before the world sees them. So past a limit, the world finishes the tick instead, from `deferred_stage`.
void BlockInterpreter::finish_in_interpreter(std::size_t row, TickStage from, TickStage deferred_stage,
                                             std::uint32_t rounds) {
  if (has_too_many_commands()) {
    commands.push({block_.ids[row], command::FinishTick{deferred_stage, fallback_.context().raised, rounds}});
    fallback_.context().raised.clear();
    return fallback_.running.remove(row);
  }
  Interpreter& interpreter = fallback_.select(row);
  const std::uint64_t moves = interpreter.moves_taken();
  const Agent& agent = fallback_.context().agent;
  const bool kept_messages = agent.has_kept_messages();
  interpreter.tick(from, rounds);
  if (*agent.status == Status::stopped) stopped_.note_report(agent.id);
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
