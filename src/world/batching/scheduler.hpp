// Ticks the agents whose charts allow it in whatever order is fastest, and then runs their commands in the order of
// spawning. They cannot affect one another during a tick, so the result is that of ticking them one at a time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "stance/world.hpp"
#include "world/agent_store.hpp"
#include "world/batching/worker.hpp"
#include "world/traced_agents.hpp"

namespace stance::detail {

/// Tests and benchmarks can choose. A game always has `best`.
enum class Batching { off, portable, avx2, best };

class BatchScheduler {
 public:
  BatchScheduler(ExecutionContext& world, AgentStore& agents, const TracedAgents& traced,
                 const ParallelFor& parallel_for, OnEnd on_end)
      : world_(world),
        crowds_(agents.crowds),
        directory_(agents.directory),
        traced_(traced),
        parallel_for_(parallel_for),
        on_end_(std::move(on_end)) {}

  void use(Batching batching) { batching_ = batching; }

  using Snapshot = std::vector<std::optional<StateBuckets::Snapshot>>;  // by crowd
  void capture(Snapshot& snapshot) const;
  /// The crowds and the directory must have been restored first.
  void restore(const Snapshot& snapshot);
  /// Drops the buckets and the workers. It must be called before a crowd's chart is replaced.
  void forget();

  bool is_idle() const { return buckets_.empty(); }
  /// Null unless that crowd is batched. The buckets must be told of every change to the crowd's rows.
  StateBuckets* buckets(std::size_t crowd) const { return crowd < buckets_.size() ? buckets_[crowd].get() : nullptr; }

  /// Returns false if this tick cannot be batched, or if no crowd is large enough to gain from it.
  bool begin_tick();
  /// Whether enough of the rows that `tick` would look at have these ids.
  bool is_worthwhile(Range ids) const;
  /// Ticks the agents that have these ids, or all agents if `ids` is null.
  void tick(const Range* ids);
  void finish_tick();

  /// Whether new agents of this chart can get their variables, and start, in blocks.
  bool can_start_in_blocks(const Program& program) const;
  /// Call it before the first block, and again if any other agent has run since the last one.
  void prepare_to_start(const Program& program);
  /// These two do what `give_variables` and `start_agent` do, for consecutive rows that fit a block.
  void give_variables(Crowd& crowd, Range rows, const BlockStart& start);
  void start(Crowd& crowd, Range rows);

  /// For other work on blocks, on the thread of the world. The caller must run or clear its commands.
  BlockInterpreter& prepared_interpreter();

 private:
  bool is_off() const { return batching_ == Batching::off || world_.draw_source != nullptr; }
  void run_jobs(const Range* ids);
  void run_commands();
  void prepare(Worker& worker) const;
  Worker& first_worker();
  void set_traced_agents_aside(const Range* ids);

  ExecutionContext& world_;
  StableVector<Crowd>& crowds_;
  const AgentDirectory& directory_;
  const TracedAgents& traced_;
  const ParallelFor& parallel_for_;
  OnEnd on_end_;
  Batching batching_ = Batching::best;

  std::vector<std::unique_ptr<StateBuckets>> buckets_;  // by crowd
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Job> jobs_;
  std::vector<std::uint32_t> woken_;
  std::unique_ptr<ChartAnalysis> starting_;  // of the chart whose agents start

  struct CommandIndex {
    std::uint32_t agent;
    std::uint32_t change;  // within a command::NotifyOfChanges
    const Command* command;
  };
  std::vector<CommandIndex> order_;
  std::vector<CommandIndex> spare_order_;
};

}  // namespace stance::detail
