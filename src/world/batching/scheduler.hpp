// Ticks the agents that have no owner in whatever order is fastest, and then tells the world what they did in the order
// of spawning. On a tick they cannot affect one another, so the result is that of ticking them one at a time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "stance/world.hpp"
#include "world/agent_store.hpp"
#include "world/batching/worker.hpp"

namespace stance::detail {

/// For tests and benchmarks. A game always has the best.
enum class Batching { off, portable, best };

class BatchScheduler {
 public:
  BatchScheduler(ExecutionContext& world, AgentStore& agents, const ParallelFor& parallel_for)
      : world_(world), crowds_(agents.crowds), directory_(agents.directory), parallel_for_(parallel_for) {}

  void use(Batching batching) { batching_ = batching; }

  using Snapshot = std::vector<std::optional<StateBuckets::Snapshot>>;  // by crowd
  void capture(Snapshot& snapshot) const;
  /// After the crowds and the directory.
  void restore(const Snapshot& snapshot);
  /// Drops all that it knows of the crowds, before their charts go.
  void forget();

  bool is_idle() const { return buckets_.empty(); }
  /// Null unless that crowd is batched. Its buckets must hear of all that happens to its rows.
  StateBuckets* buckets(std::size_t crowd) const { return crowd < buckets_.size() ? buckets_[crowd].get() : nullptr; }

  /// False if no crowd is large enough for batches to pay.
  bool begin_tick();
  /// Whether enough of the rows that `tick` would look at have these ids.
  bool is_worthwhile(Range ids) const;
  /// Null for all ids.
  void tick(const Range* ids);
  void finish_tick();

 private:
  void run_jobs(const Range* ids);
  void run_commands();

  ExecutionContext& world_;
  std::deque<Crowd>& crowds_;
  const AgentDirectory& directory_;
  const ParallelFor& parallel_for_;
  Batching batching_ = Batching::best;

  std::vector<std::unique_ptr<StateBuckets>> buckets_;  // by crowd
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Job> jobs_;
  std::vector<std::uint32_t> woken_;

  struct CommandIndex {
    std::uint32_t agent;
    std::uint32_t worker;
    std::uint32_t command;
  };
  std::vector<CommandIndex> order_;
  std::vector<CommandIndex> spare_order_;
};

}  // namespace stance::detail
