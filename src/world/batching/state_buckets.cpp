#include "world/batching/state_buckets.hpp"

#include <algorithm>
#include <utility>

namespace stance::detail {
namespace {

constexpr int ticks_per_choice = 8;
constexpr std::size_t most_buckets = 256;

}  // namespace

StateBuckets::StateBuckets(Crowd& crowd, const AgentDirectory& directory, const Clock& world_clock)
    : crowd_(crowd), directory_(directory), world_clock_(world_clock), analysis_(crowd.program()) {
  next_tick_ = world_clock.tick;
  reset_buckets(false);
  alarm_slots_.reserve(crowd.size());
  for (std::uint32_t row = 0; row < crowd.size(); ++row) {
    added(row);
    if (directory.locate(crowd.ids()[row])->status != Status::running) mark_ended(row);
  }
  ticks_to_choice_ = ticks_per_choice;
  choose_sorting();
}

void StateBuckets::capture(Snapshot& snapshot) const {
  snapshot.layout = *this;
  wheel_.capture(snapshot.alarms);
}

void StateBuckets::restore(const Snapshot& snapshot) {
  BucketLayout::operator=(snapshot.layout);
  wheel_.restore(snapshot.alarms);
}

// Makes new buckets, and marks every awake row as misplaced.
void StateBuckets::reset_buckets(bool by_state) {
  by_state_ = by_state;
  leaves_.assign(2, missing);  // Bucket 1 also takes the agents that do not use the busiest lane.
  buckets_.assign(crowd_.program().tree.size(), 1);
  const std::vector<StateIndex>& leaves = analysis_.lanes[analysis_.busiest_lane].leaves;
  const std::size_t per_bucket = leaves.size() / most_buckets + 1;
  for (std::size_t index = 0; by_state && index < leaves.size(); ++index) {
    if (index % per_bucket == 0) leaves_.push_back(per_bucket == 1 ? leaves[index] : missing);
    buckets_[leaves[index]] = static_cast<std::uint16_t>(leaves_.size() - 1);
  }
  footprints_ = {};
  for (const StateIndex leaf : leaves_) footprints_.edit().push_back(dense_footprint(crowd_.program(), leaf));
  for (Chunk& chunk : chunks_) {
    const std::uint32_t end = chunk.ends.back();
    chunk.ends.resize(1);
    chunk.ends.resize(leaves_.size(), end);
    for (std::uint32_t row = first_row(chunk); row < end; ++row) mark_misplaced(row);
  }
}

// Sorting by state saves the passes for all other states, and costs a move for each agent that changes. The choice
// rests on counts, never on timings, so the order of storage is the same on every machine.
void StateBuckets::choose_sorting() {
  std::uint64_t moves = 0;
  for (Chunk& chunk : chunks_) moves += std::exchange(chunk.moves, 0);
  const Program& program = crowd_.program();
  const std::uint64_t passes_per_move = 600 + 40 * (program.schema.words + program.schema.wides);  // measured, roughly
  const std::uint64_t sorted = moves * passes_per_move;
  const std::uint64_t mixed = std::uint64_t{crowd_.size()} * ticks_per_choice * analysis_.mixed_passes;
  // The two thresholds differ, so that a crowd near them does not switch at every choice.
  const bool by_state = crowd_.size() >= 64 && (by_state_ ? sorted < 2 * mixed + 1 : sorted <= mixed);
  if (by_state != by_state_) reset_buckets(by_state);
}

void StateBuckets::finish_tick() {
  // An agent that was ticked outside a batch still has its alarm, which moves to the next tick.
  std::vector<std::uint32_t> missed;
  wake(nullptr, missed);
  ++next_tick_;
  for (const std::uint32_t row : missed) wake_in(row, 0);

  if (awake_from_ == WakeCondition::write && ++ticks_since_column_write_ > 8 * ticks_per_choice) {
    awake_from_ = WakeCondition::every_tick;
    reset_buckets(by_state_);
  }
  if (--ticks_to_choice_ > 0) return;
  ticks_to_choice_ = ticks_per_choice;
  choose_sorting();
}

void StateBuckets::widen_id_range(std::uint32_t row) {
  Chunk& chunk = chunk_of(row);
  chunk.lowest_id = std::min(chunk.lowest_id, crowd_.ids()[row].number);
  chunk.highest_id = std::max(chunk.highest_id, crowd_.ids()[row].number);
}

void StateBuckets::added(std::uint32_t row) {
  if (row % chunk_rows == 0) chunks_.push_back({.ends = std::vector<std::uint32_t>(leaves_.size(), row)});
  if (row / 64 == misplaced_.size()) misplaced_.push_back(0);
  alarm_slots_.push_back(no_alarm);
  ++chunks_.back().ends.back();
  widen_id_range(row);
  mark_misplaced(row);
}

void StateBuckets::removed(std::uint32_t row) {
  const std::uint32_t last = crowd_.size();
  const bool has_ended = alarm_slots_[last] == ended;
  alarm_slots_.pop_back();
  misplaced_[last / 64] &= ~bit_of(last);
  for (std::uint32_t& end : chunks_.back().ends) end = std::min(end, last);
  if (last % chunk_rows == 0) chunks_.pop_back();
  if (row == last) return;
  alarm_slots_[row] = no_alarm;
  if (has_ended) mark_ended(row);
  widen_id_range(row);
  mark_misplaced(row);
  if (is_asleep(row)) wake_in(row, 0);
}

void StateBuckets::stepped(std::uint32_t row, Status status) {
  if (status != Status::running) mark_ended(row);
  if (!is_asleep(row)) {
    if (by_state_ || status != Status::running) mark_misplaced(row);
    return;
  }
  const Agent agent = crowd_.agent(row, nullptr);
  if (wake_condition(agent) >= awake_from_) return mark_misplaced(row);
  if (!crowd_.program().timers.empty()) wake_in(row, ticks_to_timer(agent));
}

void StateBuckets::mark_movers(const Mask& movers, std::uint32_t first_row, std::size_t rows) {
  // Some of these rows may still be in the right bucket. Marking them does no harm, and is quicker than testing each.
  std::uint64_t* const bits = misplaced_.data();
  for (std::size_t row = first_row; row < first_row + rows; row += strip_rows)
    bits[row / 64] |= std::uint64_t{movers.strips[(row - first_row) / strip_rows]} << row % 64;
  chunk_of(first_row).has_misplaced = true;
}

void StateBuckets::written(std::uint32_t row, Slot variable) {
  if (analysis_.wakes_agent[variable] && is_asleep(row)) wake_in(row, 0);
}

void StateBuckets::timescale_changed(std::uint32_t row) {
  if (is_asleep(row)) wake_in(row, ticks_to_timer(crowd_.agent(row, nullptr)));
}

// If the game writes a whole column on every tick, waking all agents costs more than keeping them awake.
void StateBuckets::column_written(Slot variable) {
  if (!analysis_.wakes_agent[variable]) return;
  ticks_since_column_write_ = 0;
  if (std::exchange(awake_from_, WakeCondition::write) != WakeCondition::write) reset_buckets(by_state_);
}

}  // namespace stance::detail
