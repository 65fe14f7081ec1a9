// Moves the misplaced rows of a chunk to their buckets.
#include <algorithm>
#include <numeric>
#include <utility>

#include "backends/batch/mask.hpp"
#include "base/inlining.hpp"
#include "world/batching/state_buckets.hpp"

namespace stance::detail {
namespace {

// Lists those of a chunk's rows whose bit is set.
std::span<const std::uint32_t> list_bits(std::span<const std::uint64_t> bits, Range rows,
                                         std::vector<std::uint32_t>& scratch) {
  if (scratch.size() <= rows.count) scratch.resize(rows.count + 1);
  std::uint32_t* end = scratch.data();
  for (std::uint32_t first = rows.first; rows.contains(first); first += 64)
    end = append_bits(end, first, bits[first / 64]);
  return {scratch.data(), end};
}

// Lists the cycles in which the misplaced rows move. Each ends with its first row again.
void list_cycles(SortScratch& scratch) {
  const std::span<const std::uint32_t> rows = scratch.rows;
  scratch.cycle_room.resize(rows.size() + rows.size() / 2);
  std::uint32_t* const next_of = scratch.destinations.data();
  std::uint32_t* end = scratch.cycle_room.data();
  for (std::uint32_t first = 0; first < rows.size(); ++first) {
    if (next_of[first] == first) continue;
    std::uint32_t index = first;
    do {
      *end++ = rows[index];
      index = std::exchange(next_of[index], index);
    } while (index != first);
    *end++ = rows[first];
  }
  scratch.cycles = {scratch.cycle_room.data(), end};
}

// What is carried into the start of a cycle is picked up again at its end, so the cycles need no marks between them.
template <class... T>
void permute(std::span<const std::uint32_t> cycles, T*... columns) {
  const auto run = [&](T... carried) {
    for_each_index(cycles, [&](std::size_t row) { (std::swap(carried, columns[row]), ...); });
  };
  run(T{}...);
}

template <class T>
void permute_columns(std::span<const std::uint32_t> cycles, T* first, std::size_t count, std::size_t stride) {
  for (; count >= 4; count -= 4, first += 4 * stride)
    permute(cycles, first, first + stride, first + 2 * stride, first + 3 * stride);
  for (; count > 0; --count, first += stride) permute(cycles, first);
}

}  // namespace

inline std::uint16_t StateBuckets::bucket_for(std::uint32_t row, const Word* lane, bool may_sleep) const {
  const bool sleeps = may_sleep && (alarm_slots_[row] == ended ||
                                    (by_state_ && wake_condition(crowd_.agent(row, nullptr)) < awake_from_));
  return sleeps ? 0 : buckets_[lane[row]];
}

// Gives the buckets their new sizes. Afterwards, exactly the rows that are in the wrong bucket are marked as misplaced.
void StateBuckets::count_misplaced(Chunk& chunk, const Word* lane, bool may_sleep, SortScratch& scratch) {
  const Range rows{first_row(chunk), chunk.ends.back() - first_row(chunk)};
  std::vector<std::uint32_t>& sizes = scratch.counts;
  sizes.resize(chunk.ends.size());
  std::adjacent_difference(chunk.ends.begin(), chunk.ends.end(), sizes.begin());
  std::size_t bucket = 0;
  for (const std::uint32_t row : list_bits(misplaced_, rows, scratch.listed)) {
    while (chunk.ends[bucket] <= row) ++bucket;
    const std::uint16_t wanted = bucket_for(row, lane, may_sleep);
    if (wanted == bucket) misplaced_[row / 64] &= ~bit_of(row);
    --sizes[bucket];
    ++sizes[wanted];
  }
  // Where the end of a bucket shifts, the rows that it passes over change buckets too.
  std::uint32_t end = 0;
  std::uint32_t marked = rows.first;
  for (bucket = 0; bucket < sizes.size(); ++bucket) {
    end += sizes[bucket];
    const std::uint32_t old_end = std::exchange(chunk.ends[bucket], end);
    for (marked = std::max(marked, std::min(end, old_end)); marked < std::max(end, old_end); ++marked) {
      misplaced_[marked / 64] |= bit_of(marked);
    }
  }
}

void StateBuckets::sort_chunk(Chunk& chunk, bool has_ticked, SortScratch& scratch, std::vector<Alarm>& alarms) {
  if (!std::exchange(chunk.has_misplaced, false)) return;
  const Word* lane = crowd_.column(analysis_.lanes[analysis_.busiest_lane].slot).data();
  const bool may_sleep = has_sleepers(chunk);
  count_misplaced(chunk, lane, may_sleep, scratch);

  // The misplaced rows are also the gaps to fill, and the gaps are already in the order of the buckets. So a counting
  // sort of the misplaced rows by bucket pairs each with a gap.
  scratch.rows = list_bits(misplaced_, {first_row(chunk), chunk.ends.back() - first_row(chunk)}, scratch.listed);
  scratch.keys.resize(scratch.rows.size());
  std::fill(scratch.counts.begin(), scratch.counts.end(), 0);
  for (std::size_t index = 0; index < scratch.rows.size(); ++index) {
    misplaced_[scratch.rows[index] / 64] = 0;
    ++scratch.counts[scratch.keys[index] = bucket_for(scratch.rows[index], lane, may_sleep)];
  }
  std::exclusive_scan(scratch.counts.begin(), scratch.counts.end(), scratch.counts.begin(), 0U);
  scratch.destinations.resize(scratch.rows.size());
  for (std::size_t index = 0; index < scratch.rows.size(); ++index)
    scratch.destinations[index] = scratch.counts[scratch.keys[index]]++;
  list_cycles(scratch);
  move_rows(scratch);

  for (const std::uint32_t row : scratch.rows) directory_.move(crowd_.ids()[row], row);
  if (!may_sleep) return;

  permute(scratch.cycles, alarm_slots_.data());
  for (const std::uint32_t row : scratch.rows) {
    if (alarm_slots_[row] == ended) continue;
    alarm_slots_[row] = no_alarm;
    if (row >= chunk.ends[0]) continue;
    // A variable may have been written since the agent last settled.
    const Agent agent = crowd_.agent(row, nullptr);
    Alarm alarm{};
    const double ticks = wake_condition(agent) == WakeCondition::write ? 0 : ticks_to_timer(agent);
    if (bring_alarm_forward(row, has_ticked ? larger(ticks, 0.5) : ticks, alarm)) alarms.push_back(alarm);
  }
}

STANCE_INLINE_ALL void StateBuckets::move_rows(const SortScratch& scratch) {
  if (!crowd_.clocks().is_shared()) permute(scratch.cycles, crowd_.clocks().own().data());
  if (!crowd_.kept().empty()) permute(scratch.cycles, crowd_.kept().data());
  const Agent first = crowd_.origin();
  permute(scratch.cycles, crowd_.ids().data());
  permute_columns(scratch.cycles, first.words, first.program->schema.words, first.stride);
  permute_columns(scratch.cycles, first.wides, first.program->schema.wides, first.stride);
}

}  // namespace stance::detail
