#include "world/batching/worker.hpp"

#include <algorithm>

namespace stance::detail {
namespace {

Block::Clocks clocks_of(Crowd& crowd) {
  if (crowd.clocks().is_shared()) return Block::Clocks::shared;
  return crowd.clocks().agree() ? Block::Clocks::agreeing : Block::Clocks::differing;
}

}  // namespace

void Worker::run(const Job& job, const Batch& batch) {
  BlockTask task{.command_limit = interpreter_.commands.size() + batch.commands_per_job};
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
      const std::size_t count = std::min(rows.size(), block_rows);
      tick_woken(*job.buckets, rows.first(count), task);
      rows = rows.subspan(count);
    }
  }
  results_.push_back({job.buckets, alarms_.size(), misplaced_.size()});
}

void Worker::split_into_blocks(Crowd& crowd, const StateBuckets::Chunk& chunk) {
  spans_.clear();
  for (std::size_t bucket = 1; bucket < chunk.ends.size(); ++bucket) {
    for (std::uint32_t next = chunk.ends[bucket - 1]; next < chunk.ends[bucket];) {
      const auto first = static_cast<std::uint32_t>(next - next % strip_rows);
      const std::uint32_t end = std::min<std::uint32_t>(chunk.ends[bucket], first + block_rows);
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
  split_into_blocks(buckets.crowd(), chunk);
  const bool fits_in_cache = buckets.crowd().size() <= StateBuckets::chunk_rows;

  for (auto span = spans_.begin(); span != spans_.end(); ++span) {
    if (!fits_in_cache && span + 1 != spans_.end())
      interpreter_.prefetch(span[1].block, buckets.footprint_of(span[1].bucket));
    task.shared_leaf = buckets.leaf_of(span->bucket);
    task.rows = span->rows;
    const BlockOutcome& outcome = interpreter_.tick(span->block, buckets.analysis(), task);
    chunk.moves += outcome.moves;
    if (buckets.sorts_by_state() && outcome.moves > 0) {
      outcome.movers.for_each([&](std::size_t row) {
        buckets.mark_misplaced(span->first + static_cast<std::uint32_t>(row));
        if (!fits_in_cache) buckets.prefetch_row(span->first + static_cast<std::uint32_t>(row));
      });
    }
    for (const auto& [row, status] : outcome.ended) {
      buckets.directory().locate(span->block.ids[row])->status = status;
      ended_ids_.push_back(span->block.ids[row]);
      buckets.mark_ended(span->first + row);
      buckets.mark_misplaced(span->first + row);
    }
  }
}

void Worker::swap_kept(const Agent& columns, std::span<const std::uint32_t> rows) {
  for (std::size_t index = 0; index < rows.size(); ++index) kept_[index].swap(columns.kept[rows[index]]);
}

Block Worker::gather(StateBuckets& buckets, std::span<const std::uint32_t> rows) {
  Crowd& crowd = buckets.crowd();
  const Agent columns = crowd.origin();
  if (words_.size() < columns.program->schema.words) words_.resize(columns.program->schema.words);
  if (wides_.size() < columns.program->schema.wides * block_rows)
    wides_.resize(columns.program->schema.wides * block_rows);
  Block block{{{columns.program, words_[0].words.data(), block_rows, columns.lists}, columns.constants, wides_.data()},
              ids_.data(),
              round_up_to_strips(rows.size()),
              clocks_of(crowd)};
  const auto copy = [&](const auto* from, auto* to) {
    for (std::size_t index = 0; index < rows.size(); ++index) to[index] = from[rows[index]];
  };
  for (const Slot slot : buckets.analysis().tick_touches.words) copy(&columns[slot], block.column(slot));
  for (const Slot slot : buckets.analysis().tick_touches.wides) copy(&columns.wide(slot), block.wide_column(slot));
  copy(crowd.ids().data(), ids_.data());
  block.first.clock = columns.clock;
  if (block.clocks != Block::Clocks::shared) {
    clocks_.resize(block_rows);
    copy(columns.clock, block.first.clock = clocks_.data());
  }
  if (columns.kept != nullptr) {
    kept_.resize(block_rows);
    block.first.kept = kept_.data();
    swap_kept(columns, rows);
  }
  return block;
}

void Worker::tick_woken(StateBuckets& buckets, std::span<const std::uint32_t> rows, BlockTask task) {
  const Block block = gather(buckets, rows);
  task.rows = {0, static_cast<std::uint32_t>(rows.size())};
  const BlockOutcome& outcome = interpreter_.tick(block, buckets.analysis(), task);

  const Agent columns = buckets.crowd().origin();
  const auto copy = [&](const auto* from, auto* to) {
    for (std::size_t index = 0; index < rows.size(); ++index) to[rows[index]] = from[index];
  };
  for (const Slot slot : buckets.analysis().tick_writes.words) copy(block.column(slot), &columns[slot]);
  for (const Slot slot : buckets.analysis().tick_writes.wides) copy(block.wide_column(slot), &columns.wide(slot));
  if (block.clocks != Block::Clocks::shared) copy(clocks_.data(), columns.clock);
  for (const auto& [row, status] : outcome.ended) {
    buckets.directory().locate(block.ids[row])->status = status;
    ended_ids_.push_back(block.ids[row]);
    ended_.emplace_back(&buckets, rows[row]);
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!buckets.sleep_again(block.agent(index, nullptr), rows[index], alarms_)) misplaced_.push_back(rows[index]);
  }
  if (columns.kept != nullptr) swap_kept(columns, rows);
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
