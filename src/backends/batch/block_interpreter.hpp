// Ticks a block of agents at once. Each step of the tick is taken for all rows that have come to that step, under a
// mask. Work that is rare in a block goes to the one-agent interpreter.
#pragma once

#include "backends/batch/block_evaluator.hpp"
#include "backends/batch/block_routines.hpp"
#include "backends/batch/query_runner.hpp"
#include "backends/batch/step_runner.hpp"
#include "backends/batch/stopped_agents.hpp"

namespace stance::detail {

/// Which rows of a block to tick, and what is known of them.
struct BlockTask {
  Range rows{};
  const Range* ids = nullptr;        // if only the agents with these ids take part
  StateIndex shared_leaf = missing;  // an innermost state that all of the rows are in
  std::size_t command_limit = 0;     // With more commands than this waiting, work that may add more is put off.
  const BlockRoutines* routines = nullptr;
};

/// What the variables of new agents start from.
struct BlockStart {
  std::uint64_t seed;
  Word first_index;  // of the task's first row
  std::span<const StartOverride> starts;
  const Code* code;  // of `starts`
};

/// It may run on any thread, so it is its agents' host: it keeps their commands, and only reads the world.
class BlockInterpreter final : private Host {
 public:
  BlockInterpreter(Host& world, double rate) : world_(world), queries_(world.view()), fallback_(block_, *this, rate) {}
  BlockInterpreter(const BlockInterpreter&) = delete;
  BlockInterpreter& operator=(const BlockInterpreter&) = delete;
  ~BlockInterpreter() = default;

  /// What the agents asked of the world. The commands of one agent are in order.
  CommandBuffer commands;

  /// Copies the world's clock, and learns which records its observers want.
  void prepare(const ExecutionContext& world, const Kernels& kernels);
  /// Call it before a `tick`, with the block that comes after that one.
  void prefetch(const Block& block, const Footprint& slots) { evaluator_.prefetcher.set_next_block(block, slots); }
  /// The outcome is valid until the next call.
  const BlockOutcome& tick(const Block& block, const ChartAnalysis& analysis, const BlockTask& task);
  /// These two do for a block what Interpreter::initialize and Interpreter::start do.
  void give_variables(const Block& block, const ChartAnalysis& analysis, const BlockTask& task,
                      const BlockStart& start);
  const BlockOutcome& start(const Block& block, const ChartAnalysis& analysis, const BlockTask& task);
  /// Does what Interpreter::receive does, with one message for each row. The chart must have no parallel states.
  const BlockOutcome& receive(const Block& block, const ChartAnalysis& analysis, const BlockTask& task,
                              std::span<const IncomingMessage> messages);

  // These three are for run_tick.
  void tick_global_state() { try_rules(0, Phase::tick, fallback_.running); }
  void settle(TickStage stage);
  void tick_states();

 private:
  static constexpr std::uint32_t min_batch_rows = 6;  // Fewer agents are quicker one at a time.

  enum class Observed { nothing, changes, all_records };

  struct TickingState {
    StateIndex state;
    Mask rows;  // those that were in it when the states began to tick, and have not left it since
  };

  bool execute(const Command& command) override {
    commands.push(command);
    return true;
  }
  AgentId find_agent(const AgentOrGroupName& name) const override { return world_.find_agent(name); }
  void append_name(AgentId agent, std::string& text) const override { world_.append_name(agent, text); }
  SharedVariables& shared_variables() override { return world_.shared_variables(); }
  WorldView& view() override { return world_.view(); }
  // A crowd has these already if its chart may need them in a batch.
  AgentClock& own_clock(Agent& agent) override { return *agent.clock; }
  KeptMessages& kept_messages(Agent& agent) override { return *agent.kept; }
  QueryResult run_query(const Query& query, std::span<const Word> arguments, AgentId asker) override {
    return queries_.run(query, arguments, asker);
  }

  const Program& program() const { return block_.program(); }
  bool has_too_many_commands() const { return commands.load() > task_->command_limit; }

  // block_interpreter.cpp
  void begin(const Block& block, const ChartAnalysis& analysis, const BlockTask& task);
  void find_leaves(const Mask& rows);
  void list_states(Phase phase);
  Mask rows_in(StateIndex state);
  void finish_in_interpreter(std::size_t row, TickStage from, TickStage deferred_stage, std::uint32_t rounds = 0);
  void release(std::size_t row, bool moved);

  // block_settling.cpp
  void find_unsettled(StateIndex state, Mask& unsettled);
  void settle_rows(Mask unsettled, TickStage stage);
  void settle_rows_with_events(Mask& unsettled, TickStage stage, std::uint32_t rounds);
  void settle_row(std::size_t row, TickStage stage, std::uint32_t rounds);
  bool stop_like_earlier_row(std::size_t row, std::uint32_t rounds);
  void stop_silently(std::size_t row);
  Mask take_rules(Phase phase, const Mask& rows);

  // block_shortcuts.cpp
  bool try_to_run_routine();
  void run_compiled();
  void copy_lane(BlockColumn& before) const;
  void notify_of_movers(const BlockColumn& before, const Mask& movers);
  void run_block_kernel(BlockKernel kernel, const CrowdRows& columns);
  void run_row_kernels(CrowdRows columns);

  // block_rules.cpp
  std::span<TickingState> ticking_in(Range states);
  Mask try_rules(StateIndex state, Phase phase, Mask open);
  void choose(const Rule& rule, Mask& due);
  void fire_one_by_one(const Rule& rule, Mask& due);
  void select(const Rule& rule, Mask& due);
  void take(const Rule& rule, const Transition& transition, Mask& due);
  void update_trails(const TrailUpdate& update, const Selection& rows);
  void notify_of_change(const Selection& rows, const StateNode& state, const StateNode& previous);
  void take_together(const Rule& rule, const Move& move, const Mask& chosen);
  template <class Choose>
  bool choose_in_interpreter(std::size_t row, Choose choose);

  Host& world_;
  QueryRunner queries_;
  Block block_;
  ScalarFallback fallback_;
  BlockEvaluator evaluator_{block_, fallback_, commands};
  StepRunner step_runner_{block_, evaluator_.prefetcher};
  TransitionPlanner planner_;
  ObserverId observer_{};
  Observed observed_ = Observed::nothing;

  const BlockTask* task_ = nullptr;
  const ChartAnalysis* analysis_ = nullptr;
  StoppedAgents stopped_;
  RegionPositions positions_;
  std::array<command::Change, block_rows> changes_;
  StateIndex shared_leaf_ = missing;  // until a row leaves it
  std::vector<StateIndex> states_;
  std::vector<TickingState> ticking_;  // those that have yet to tick, with the next one last
  std::vector<Range> steps_;
};

}  // namespace stance::detail
