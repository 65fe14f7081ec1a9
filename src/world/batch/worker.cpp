#include "world/batch/worker.hpp"

#include <algorithm>

namespace stance::detail {
namespace {

constexpr std::size_t whole_strips(std::size_t rows) { return (rows + strip_rows - 1) / strip_rows * strip_rows; }

}  // namespace

void Worker::run(const Job& job, const Batch& batch) {
  BlockTask task{.journal_limit = stepper_.journal().entries().size() + batch.entries_per_job};
  if (job.kind == Job::Kind::tidy) {
    job.shelves->tidy(*job.chunk, false, room_, alarms_);
  } else if (job.kind == Job::Kind::tick_chunk) {
    const bool is_cut = batch.ids != nullptr &&
                        !(batch.ids->contains(job.chunk->lowest_id) && batch.ids->contains(job.chunk->highest_id));
    task.ids = is_cut ? batch.ids : nullptr;
    tick_chunk(*job.shelves, *job.chunk, task, batch.roster);
    // Its rows are still in the cache now. But tidying is for when all have had their tick, or none.
    if (batch.ids == nullptr) job.shelves->tidy(*job.chunk, true, room_, alarms_);
  } else {
    for (auto rows = batch.woken.subspan(job.woken.first, job.woken.count); !rows.empty();) {
      const std::size_t count = std::min(rows.size(), block_rows);
      tick_woken(*job.shelves, rows.first(count), task, batch.roster);
      rows = rows.subspan(count);
    }
  }
  homework_.push_back({job.shelves, alarms_.size(), strays_.size()});
}

void Worker::cut_into_pieces(Crowd& crowd, const Shelves::Chunk& chunk) {
  pieces_.clear();
  for (std::size_t shelf = 1; shelf < chunk.ends.size(); ++shelf) {
    for (std::uint32_t next = chunk.ends[shelf - 1]; next < chunk.ends[shelf];) {
      const auto first = static_cast<std::uint32_t>(next - next % strip_rows);
      const std::uint32_t end = std::min<std::uint32_t>(chunk.ends[shelf], first + block_rows);
      pieces_.push_back({shelf,
                         first,
                         {next - first, end - next},
                         {crowd.agent(first, nullptr), &crowd.ids()[first], whole_strips(end - first)}});
      next = end;
    }
  }
}

void Worker::tick_chunk(Shelves& shelves, Shelves::Chunk& chunk, BlockTask task, const Roster& roster) {
  cut_into_pieces(shelves.crowd(), chunk);
  const bool is_cached = shelves.crowd().size() <= Shelves::chunk_rows;

  for (auto piece = pieces_.begin(); piece != pieces_.end(); ++piece) {
    if (!is_cached && piece + 1 != pieces_.end()) stepper_.expect(piece[1].block, shelves.footprint_of(piece[1].shelf));
    task.shared_leaf = shelves.leaf_of(piece->shelf);
    task.rows = piece->rows;
    const BlockOutcome& outcome = stepper_.tick(piece->block, shelves.facts(), task);
    chunk.moves += outcome.moves;
    if (shelves.sorts_by_state()) {
      outcome.movers.for_each([&](std::size_t row) {
        shelves.mark_stray(piece->first + static_cast<std::uint32_t>(row));
        if (!is_cached) shelves.prefetch_row(piece->first + static_cast<std::uint32_t>(row));
      });
    }
    for (const auto& [row, status] : outcome.ended) {
      roster.address(piece->block.ids[row])->status = status;
      shelves.mark_ended(piece->first + row);
      shelves.mark_stray(piece->first + row);
    }
  }
}

Block Worker::gather(Shelves& shelves, std::span<const std::uint32_t> rows) {
  Crowd& crowd = shelves.crowd();
  const Agent home = crowd.origin();
  if (words_.size() < home.program->words) words_.resize(home.program->words);
  if (wides_.size() < home.program->wides * block_rows) wides_.resize(home.program->wides * block_rows);
  const Block block{{home.program, home.constants, words_[0].words.data(), wides_.data(), block_rows},
                    ids_.data(),
                    whole_strips(rows.size())};
  const auto copy = [&](const auto* from, auto* to) {
    for (std::size_t index = 0; index < rows.size(); ++index) to[index] = from[rows[index]];
  };
  for (const Slot slot : shelves.facts().tick_reads.words) copy(&home[slot], block.column(slot));
  for (const WideSlot slot : shelves.facts().tick_reads.wides) copy(&home.wide(slot), block.wide_column(slot));
  copy(crowd.ids().data(), ids_.data());
  return block;
}

void Worker::tick_woken(Shelves& shelves, std::span<const std::uint32_t> rows, BlockTask task, const Roster& roster) {
  const Block block = gather(shelves, rows);
  task.rows = {0, static_cast<std::uint32_t>(rows.size())};
  const BlockOutcome& outcome = stepper_.tick(block, shelves.facts(), task);

  const Agent home = shelves.crowd().origin();
  const auto copy = [&](const auto* from, auto* to) {
    for (std::size_t index = 0; index < rows.size(); ++index) to[rows[index]] = from[index];
  };
  for (const Slot slot : shelves.facts().tick_writes.words) copy(block.column(slot), &home[slot]);
  for (const WideSlot slot : shelves.facts().tick_writes.wides) copy(block.wide_column(slot), &home.wide(slot));
  for (const auto& [row, status] : outcome.ended) {
    roster.address(block.ids[row])->status = status;
    ended_.emplace_back(&shelves, rows[row]);
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!shelves.sleep_again(block.agent(index, nullptr), rows[index], alarms_)) strays_.push_back(rows[index]);
  }
}

void Worker::hand_in() {
  std::size_t alarm = 0;
  std::size_t stray = 0;
  for (const Homework& work : homework_) {
    for (; alarm < work.alarms_end; ++alarm) work.shelves->set(alarms_[alarm]);
    for (; stray < work.strays_end; ++stray) work.shelves->mark_stray(strays_[stray]);
  }
  for (const auto& [shelves, row] : ended_) shelves->mark_ended(row);
  ended_.clear();
  homework_.clear();
  alarms_.clear();
  strays_.clear();
}

}  // namespace stance::detail
