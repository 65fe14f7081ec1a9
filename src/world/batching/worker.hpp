// A worker runs jobs of a batch on one thread.
#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "backends/batch/block_interpreter.hpp"
#include "world/batching/gathered_rows.hpp"
#include "world/batching/state_buckets.hpp"

namespace stance::detail {

struct Job {
  enum class Kind { sort_chunk, tick_woken, tick_chunk };

  Kind kind;
  StateBuckets* buckets = nullptr;
  StateBuckets::Chunk* chunk = nullptr;
  Range woken{};
};

/// What the jobs of one batch have in common.
struct Batch {
  const Range* ids;  // null if all take part
  std::span<const std::uint32_t> woken;
  std::size_t commands_per_job;
};

using OnEnd = std::function<void(AgentId)>;

class Worker {
 public:
  Worker(Host& world, double rate) : interpreter_(world, rate) {}

  BlockInterpreter& interpreter() { return interpreter_; }
  void run(const Job& job, const Batch& batch);
  /// Makes the changes that reach beyond a job's own rows, and tells of each agent that has ended. No job may be
  /// running.
  void apply_results(const OnEnd& on_end);

 private:
  struct JobResult {
    StateBuckets* buckets;
    std::size_t alarms_end;
    std::size_t misplaced_end;
  };

  /// Some rows of a bucket, from `first` on, that fit a block.
  struct BucketSlice {
    std::size_t bucket;
    std::uint32_t first;
    Range rows;
    Block block;
  };

  void split_into_blocks(const StateBuckets& buckets, const StateBuckets::Chunk& chunk);
  void tick_chunk(StateBuckets& buckets, StateBuckets::Chunk& chunk, BlockTask task);
  void tick_woken(StateBuckets& buckets, std::span<const std::uint32_t> rows, std::span<const std::uint32_t> next_rows,
                  BlockTask task);

  BlockInterpreter interpreter_;
  SortScratch scratch_;
  std::vector<BucketSlice> spans_;
  std::vector<Alarm> alarms_;
  std::vector<std::uint32_t> misplaced_;
  std::vector<JobResult> results_;
  std::vector<std::pair<StateBuckets*, std::uint32_t>> ended_;
  std::vector<AgentId> ended_ids_;
  GatheredRows woken_;
};

}  // namespace stance::detail
