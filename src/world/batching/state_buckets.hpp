// Keeps a crowd's rows sorted by what a tick must do for them.
//
// Rows are sorted within *chunks*, which threads can take one each. A chunk's first *bucket* holds the sleepers: agents
// that have nothing to do until an alarm wakes them. The others are ticked every time, either all from one bucket, or
// from a bucket for each state where that is worth the cost of moving the agents that change state.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "backends/batch/chart_analysis.hpp"
#include "world/agent_directory.hpp"
#include "world/crowd.hpp"
#include "world/timing_wheel.hpp"

namespace stance::detail {

/// A sleeper, and the tick that it must not sleep through.
struct Alarm {
  std::uint32_t row;
  std::uint16_t slot;
};

/// The working memory of one thread.
struct SortScratch {
  std::vector<std::uint32_t> listed;
  std::span<const std::uint32_t> rows;  // the misplaced, in `listed`
  std::vector<std::uint32_t> sources;
  std::vector<std::uint16_t> keys;
  std::vector<std::uint32_t> counts;
  std::vector<Wide> values;
};

/// The part of StateBuckets that copies as it is. A snapshot keeps it, so that the rows come back in the same order.
class BucketLayout {
 public:
  struct Chunk {
    std::vector<std::uint32_t> ends;  // of each bucket, as rows of the crowd
    std::uint32_t lowest_id = missing;
    std::uint32_t highest_id = 0;
    bool has_misplaced = false;
    bool has_ended = false;   // or once had
    std::uint64_t moves = 0;  // since the last review
  };

  std::size_t bytes() const {
    return sizeof(BucketLayout) + bytes_of(chunks_) + bytes_of(misplaced_) + bytes_of(alarm_slots_);
  }

 protected:
  std::vector<Chunk> chunks_;
  std::vector<std::uint64_t> misplaced_;  // a bit for each row that may be on the wrong bucket

  bool by_state_ = false;
  WakeCondition stays_awake_ =
      WakeCondition::every_tick;        // an agent with this WakeCondition, or a later one, stays awake
  std::vector<std::uint16_t> buckets_;  // by leaf of the busiest lane
  std::vector<StateIndex> leaves_;      // by bucket
  CopyOnWrite<std::vector<Footprint>> footprints_;
  int ticks_to_review_ = 0;
  int ticks_since_column_write_ = 0;

  std::int64_t next_tick_ = 0;
  std::vector<std::uint16_t> alarm_slots_;  // by row; an entry in any other slot is stale
};

class StateBuckets : private BucketLayout {
 public:
  static constexpr std::uint32_t chunk_rows = 32768;
  using BucketLayout::Chunk;

  struct Snapshot {
    BucketLayout layout;
    TimingWheel<std::uint32_t>::Snapshot alarms;
  };

  /// `next_tick` is the first that the crowd has not had yet.
  StateBuckets(Crowd& crowd, const AgentDirectory& directory, std::int64_t next_tick);

  void capture(Snapshot& snapshot) const;
  /// After the crowd itself.
  void restore(const Snapshot& snapshot);

  Crowd& crowd() const { return crowd_; }
  const ChartAnalysis& analysis() const { return analysis_; }
  std::span<Chunk> chunks() { return chunks_; }

  // The world tells of all that happens to a row outside a batch.
  void added(std::uint32_t row);
  /// The last row has moved to this one, unless it was the last.
  void removed(std::uint32_t row);
  void stepped(std::uint32_t row, Status status);
  void written(std::uint32_t row, Slot variable);
  void column_written(Slot variable);
  void prefetch_for_mail(std::uint32_t row) const;

  // Each of these may run beside others for other chunks or rows. The alarms that they add must be `set` afterwards.
  /// Moves a chunk's misplaced to their buckets.
  void sort_chunk(Chunk& chunk, bool has_ticked, SortScratch& scratch, std::vector<Alarm>& alarms);
  void mark_misplaced(std::uint32_t row);
  void mark_ended(std::uint32_t row) {
    alarm_slots_[row] = ended;
    chunk_of(row).has_ended = true;
  }
  /// Asks for a row_index's words, which `sort_chunk` will move.
  void prefetch_row(std::uint32_t row) const;
  /// After a sleeper's tick. False if it must be marked as a row_index.
  bool sleep_again(const Agent& agent, std::uint32_t row, std::vector<Alarm>& alarms);

  void set(const Alarm& alarm);
  /// Appends the sleepers with these ids whose alarms ring on this tick.
  void wake(const Range* ids, std::vector<std::uint32_t>& rows);
  void finish_tick();

  /// Whether agents that change state change buckets.
  bool sorts_by_state() const { return by_state_; }
  /// The state of all on a bucket; `missing` if they differ.
  StateIndex leaf_of(std::size_t bucket) const { return leaves_[bucket]; }
  const Footprint& footprint_of(std::size_t bucket) const { return (*footprints_)[bucket]; }

 private:
  static constexpr std::uint16_t unset = 0xFFFE;
  static constexpr std::uint16_t ended = 0xFFFF;

  static std::uint64_t bit_of(std::uint32_t row) { return std::uint64_t{1} << row % 64; }
  Chunk& chunk_of(std::uint32_t row) { return chunks_[row / chunk_rows]; }
  std::uint32_t first_row(const Chunk& chunk) const {
    return static_cast<std::uint32_t>(&chunk - chunks_.data()) * chunk_rows;
  }
  bool is_asleep(std::uint32_t row) { return row < chunk_of(row).ends[0]; }
  WakeCondition wake_condition(const Agent& agent) const;
  bool has_sleepers(const Chunk& chunk) const {
    return chunk.has_ended || chunk.ends[0] > first_row(chunk) || (by_state_ && analysis_.deepest_sleep < stays_awake_);
  }
  inline std::uint16_t bucket_for(std::uint32_t row, const Word* lane, bool may_sleep) const;
  void note_id(std::uint32_t row);

  void arrange(bool by_state);
  void review();
  void count_misplaced(Chunk& chunk, const Word* lane, bool may_sleep, SortScratch& scratch);
  void move_rows(SortScratch& scratch);

  double ticks_to_timer(const Agent& agent) const;
  bool advance_alarm(std::uint32_t row, double ticks, Alarm& alarm);
  void wake_in(std::uint32_t row, double ticks);

  Crowd& crowd_;
  const AgentDirectory& directory_;
  ChartAnalysis analysis_;
  BlockPool<std::uint32_t> pool_;
  TimingWheel<std::uint32_t> wheel_{pool_};  // a wait beyond its horizon wakes once on the way, for nothing
};

}  // namespace stance::detail
