#include "world/batching/worker.hpp"

#include <algorithm>

namespace stance::detail {
namespace {

// The slots of one such block are fetched while the one before it is put back to sleep.
constexpr std::size_t woken_per_block = 128;

}  // namespace

void Worker::run(const Job& job, const Batch& batch) {
  BlockTask task{.command_limit = interpreter_.commands.load() + batch.commands_per_job,
                 .routines = &job.buckets->routines()};
  if (job.kind == Job::Kind::sort_chunk) {
    job.buckets->sort_chunk(*job.chunk, false, scratch_, alarms_);
  } else if (job.kind == Job::Kind::tick_chunk) {
    const bool is_partly_in_range = batch.ids != nullptr && !(batch.ids->contains(job.chunk->lowest_id) &&
                                                              batch.ids->contains(job.chunk->highest_id));
    task.ids = is_partly_in_range ? batch.ids : nullptr;
    tick_chunk(*job.buckets, *job.chunk, task);
    // The rows are in the cache now, so sorting is cheap. But it is right only if all of them have had their tick.
    if (batch.ids == nullptr) job.buckets->sort_chunk(*job.chunk, true, scratch_, alarms_);
  } else {
    for (auto rows = batch.woken.subspan(job.woken.first, job.woken.count); !rows.empty();) {
      const std::size_t count = std::min(rows.size(), woken_per_block);
      const std::span<const std::uint32_t> later = rows.subspan(count);
      tick_woken(*job.buckets, rows.first(count), later, task);
      rows = later;
    }
  }
  results_.push_back({job.buckets, alarms_.size(), misplaced_.size()});
}

void Worker::split_into_blocks(const StateBuckets& buckets, const StateBuckets::Chunk& chunk) {
  Crowd& crowd = buckets.crowd();
  const std::vector<std::uint32_t>& skipped = buckets.skipped_rows;
  auto skip = std::lower_bound(skipped.begin(), skipped.end(), chunk.ends[0]);
  spans_.clear();
  for (std::size_t bucket = 1; bucket < chunk.ends.size(); ++bucket) {
    for (std::uint32_t next = chunk.ends[bucket - 1]; next < chunk.ends[bucket];) {
      const auto first = static_cast<std::uint32_t>(next - next % strip_rows);
      const std::uint32_t end = std::min<std::uint32_t>(
          {chunk.ends[bucket], first + std::uint32_t{block_rows}, skip == skipped.end() ? missing : *skip});
      if (end == next) {
        next = *skip++ + 1;
        continue;
      }
      spans_.push_back(
          {bucket,
           first,
           {next - first, end - next},
           {crowd.agent(first, nullptr), &crowd.ids()[first], round_up_to_strips(end - first), clocks_of(crowd)}});
      next = end;
    }
  }
}

void Worker::tick_chunk(StateBuckets& buckets, StateBuckets::Chunk& chunk, BlockTask task) {
  split_into_blocks(buckets, chunk);
  const bool fits_in_cache = buckets.crowd().size() <= StateBuckets::chunk_rows;

  for (auto span = spans_.begin(); span != spans_.end(); ++span) {
    if (!fits_in_cache && span + 1 != spans_.end())
      interpreter_.prefetch(span[1].block, buckets.footprint_of(span[1].bucket));
    task.shared_leaf = buckets.leaf_of(span->bucket);
    task.rows = span->rows;
    const BlockOutcome& outcome = interpreter_.tick(span->block, buckets.analysis(), task);
    chunk.moves += outcome.moves;
    if (buckets.sorts_by_state() && outcome.moves > 0)
      buckets.mark_movers(outcome.movers, span->first, span->block.rows);
    for (const auto& [row, status] : outcome.ended) {
      buckets.directory().locate(span->block.ids[row])->status = status;
      ended_ids_.push_back(span->block.ids[row]);
      buckets.mark_ended(span->first + row);
      buckets.mark_misplaced(span->first + row);
    }
  }
}

void Worker::tick_woken(StateBuckets& buckets, std::span<const std::uint32_t> rows,
                        std::span<const std::uint32_t> next_rows, BlockTask task) {
  const Block block = woken_.gather(buckets.crowd(), rows, buckets.analysis().tick_touches);
  task.rows = {0, static_cast<std::uint32_t>(rows.size())};
  const BlockOutcome& outcome = interpreter_.tick(block, buckets.analysis(), task);
  woken_.scatter(buckets.analysis().tick_writes);
  for (const auto& [row, status] : outcome.ended) {
    buckets.directory().locate(block.ids[row])->status = status;
    ended_ids_.push_back(block.ids[row]);
    ended_.emplace_back(&buckets, rows[row]);
  }
  buckets.sleep_again(block, rows, next_rows, alarms_, misplaced_);
  woken_.swap_kept();
}

void Worker::apply_results(const OnEnd& on_end) {
  for (const AgentId id : ended_ids_) on_end(id);
  ended_ids_.clear();
  std::size_t alarm = 0;
  std::size_t misplaced = 0;
  for (const JobResult& result : results_) {
    for (; alarm < result.alarms_end; ++alarm) result.buckets->set_alarm(alarms_[alarm]);
    for (; misplaced < result.misplaced_end; ++misplaced) result.buckets->mark_misplaced(misplaced_[misplaced]);
  }
  for (const auto& [buckets, row] : ended_) buckets->mark_ended(row);
  ended_.clear();
  results_.clear();
  alarms_.clear();
  misplaced_.clear();
}

}  // namespace stance::detail
