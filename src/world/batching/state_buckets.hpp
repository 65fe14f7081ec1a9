// Keeps a crowd's rows sorted by what a tick must do for them.
//
// Rows are sorted within *chunks*, and each chunk is one job for a thread. A chunk's first *bucket* holds the sleeping
// agents, which have nothing to do until an alarm wakes them. The others are ticked every time. They share one bucket,
// or have a bucket for each state if that saves more than it costs to move the agents that change state. A row is
// *misplaced* if it may be in the wrong bucket.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backends/batch/block.hpp"
#include "backends/batch/block_routines.hpp"
#include "world/agent_directory.hpp"
#include "world/crowd.hpp"
#include "world/timing_wheel.hpp"

namespace stance::detail {

/// The row of a sleeping agent, and the slot of the timing wheel in which it must wake.
struct Alarm {
  std::uint32_t row;
  std::uint16_t slot;
};

/// The working memory of one thread.
struct SortScratch {
  std::vector<std::uint32_t> listed;
  std::span<const std::uint32_t> rows;  // the misplaced rows, which are in `listed`
  std::vector<std::uint16_t> keys;
  std::vector<std::uint32_t> counts;
  std::vector<std::uint32_t> destinations;  // for each of `rows`, as an index of `rows`
  std::vector<std::uint32_t> cycle_room;
  std::span<const std::uint32_t> cycles;  // in `cycle_room`
};

/// The part of StateBuckets that a snapshot copies as it is, so that the rows come back in the same order.
class BucketLayout {
 public:
  struct Chunk {
    std::vector<std::uint32_t> ends;  // of each bucket, as rows of the crowd
    std::uint32_t lowest_id = missing;
    std::uint32_t highest_id = 0;
    bool has_misplaced = false;
    bool has_ended = false;   // It has, or once had, an agent that is no longer running.
    std::uint64_t moves = 0;  // transitions since choose_sorting last ran
  };

  std::size_t bytes() const {
    return sizeof(BucketLayout) + bytes_of(chunks_) + bytes_of(misplaced_) + bytes_of(alarm_slots_);
  }

 protected:
  std::vector<Chunk> chunks_;
  std::vector<std::uint64_t> misplaced_;  // a bit for each row

  bool by_state_ = false;
  WakeCondition awake_from_ = WakeCondition::every_tick;  // Agents with this condition or a later one never sleep.
  std::vector<std::uint16_t> buckets_;                    // by leaf of the busiest lane
  std::vector<StateIndex> leaves_;                        // by bucket
  CopyOnWrite<std::vector<Footprint>> footprints_;
  int ticks_to_choice_ = 0;
  int ticks_since_column_write_ = 0;

  std::int64_t next_tick_ = 0;
  CacheAlignedVector<std::uint16_t> alarm_slots_;  // by row; an entry in any other slot is stale
};

class StateBuckets : private BucketLayout {
 public:
  static constexpr std::uint32_t chunk_rows = 32768;
  using BucketLayout::Chunk;

  struct Snapshot {
    BucketLayout layout;
    TimingWheel<std::uint32_t>::Snapshot alarms;
  };

  /// The crowd must not have had the world's present tick yet.
  StateBuckets(Crowd& crowd, const AgentDirectory& directory, const Clock& world_clock);

  void capture(Snapshot& snapshot) const;
  /// The crowd must have been restored first.
  void restore(const Snapshot& snapshot);

  Crowd& crowd() const { return crowd_; }
  const AgentDirectory& directory() const { return directory_; }
  const ChartAnalysis& analysis() const { return analysis_; }
  const BlockRoutines& routines() const { return routines_; }
  std::span<Chunk> chunks() { return chunks_; }
  /// The rows that the batch which is running must leave out, in ascending order.
  std::vector<std::uint32_t> skipped_rows;

  // The world calls these for every change to a row outside a batch.
  void added(std::uint32_t row);
  /// The row was removed. The crowd's last row has taken its place, unless it was the last row itself.
  void removed(std::uint32_t row);
  void stepped(std::uint32_t row, Status status);
  void written(std::uint32_t row, Slot variable);
  void timescale_changed(std::uint32_t row);
  void column_written(Slot variable);
  /// It does nothing if the slots are many, since an agent then uses few of them.
  void prefetch_row(std::uint32_t row, const Footprint& slots) const {
    constexpr std::size_t most = 12;
    if (slots.words.size() + slots.wides.size() > most) return;
    const Agent first = crowd_.origin();
    for (const Slot slot : slots.words) prefetch(&first[slot] + row);
    for (const Slot slot : slots.wides) prefetch(&first.wide(slot) + row);
  }

  // Threads may call these at once for different chunks or rows. Their alarms must go to set_alarm afterwards.
  /// Moves a chunk's misplaced rows to their buckets.
  void sort_chunk(Chunk& chunk, bool has_ticked, SortScratch& scratch, std::vector<Alarm>& alarms);
  void mark_misplaced(std::uint32_t row) {
    misplaced_[row / 64] |= bit_of(row);
    chunk_of(row).has_misplaced = true;
  }
  /// Marks the rows of a block that may have changed state.
  void mark_movers(const Mask& movers, std::uint32_t first_row, std::size_t rows);
  void mark_ended(std::uint32_t row) {
    alarm_slots_[row] = ended;
    chunk_of(row).has_ended = true;
  }
  /// Puts the agents that were woken for a tick back to sleep, and lists those that must stay awake. The block holds
  /// copies of their rows. Meanwhile it fetches the slots of the rows that wake next.
  void sleep_again(const Block& block, std::span<const std::uint32_t> rows, std::span<const std::uint32_t> next_rows,
                   std::vector<Alarm>& alarms, std::vector<std::uint32_t>& misplaced);

  void set_alarm(const Alarm& alarm) { wheel_.push(alarm.slot, alarm.row); }
  /// Appends the rows of the sleeping agents that have these ids and must wake on this tick.
  void wake(const Range* ids, std::vector<std::uint32_t>& rows);
  void finish_tick();

  /// Whether agents that change state change buckets.
  bool sorts_by_state() const { return by_state_; }
  /// The state of all agents in a bucket, or `missing` if they differ.
  StateIndex leaf_of(std::size_t bucket) const { return leaves_[bucket]; }
  const Footprint& footprint_of(std::size_t bucket) const { return (*footprints_)[bucket]; }

 private:
  static constexpr std::uint16_t no_alarm = 0xFFFE;
  static constexpr std::uint16_t ended = 0xFFFF;

  static std::uint64_t bit_of(std::uint32_t row) { return std::uint64_t{1} << row % 64; }
  Chunk& chunk_of(std::uint32_t row) { return chunks_[row / chunk_rows]; }
  std::uint32_t first_row(const Chunk& chunk) const {
    return static_cast<std::uint32_t>(&chunk - chunks_.data()) * chunk_rows;
  }
  bool is_asleep(std::uint32_t row) { return row < chunk_of(row).ends[0]; }
  WakeCondition wake_condition(const Agent& agent) const {
    WakeCondition wake = agent.has_kept_messages() ? WakeCondition::every_tick : WakeCondition::timer;
    for (const ChartAnalysis::Lane& lane : analysis_.lanes) {
      if (agent[lane.slot] != 0) wake = std::max(wake, analysis_.wake_conditions[agent[lane.slot]]);
    }
    return wake;
  }
  bool has_sleepers(const Chunk& chunk) const {
    return chunk.has_ended || chunk.ends[0] > first_row(chunk) ||
           (by_state_ && analysis_.lowest_wake_condition < awake_from_);
  }
  inline std::uint16_t bucket_for(std::uint32_t row, const Word* lane, bool may_sleep) const;
  void widen_id_range(std::uint32_t row);

  void reset_buckets(bool by_state);
  void choose_sorting();
  void count_misplaced(Chunk& chunk, const Word* lane, bool may_sleep, SortScratch& scratch);
  void move_rows(const SortScratch& scratch);

  double ticks_to_timer(const Agent& agent) const;
  bool bring_alarm_forward(std::uint32_t row, double ticks, Alarm& alarm);
  void wake_in(std::uint32_t row, double ticks);

  Crowd& crowd_;
  const AgentDirectory& directory_;
  const Clock& world_clock_;
  ChartAnalysis analysis_;
  BlockRoutines routines_{crowd_.program()};
  BlockPool<std::uint32_t> pool_;
  TimingWheel<std::uint32_t> wheel_{pool_};  // An agent that waits beyond the horizon wakes early, and sleeps again.
};

}  // namespace stance::detail
