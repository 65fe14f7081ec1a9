// Decides when sleeping agents wake. Waking too early is harmless, since a tick with nothing due changes nothing.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/inlining.hpp"
#include "runtime/clock.hpp"
#include "stance/detail/floats.hpp"
#include "world/batching/state_buckets.hpp"

namespace stance::detail {

// The number of ticks until the agent's first timer is reached, counted from the next tick.
double StateBuckets::ticks_to_timer(const Agent& agent) const {
  double first = never;
  for (const ChartAnalysis::Lane& lane : analysis_.lanes) {
    for (std::uint32_t next = agent[lane.slot] == 0 ? missing : analysis_.first_timers[agent[lane.slot]];
         next != missing;) {
      const ChartAnalysis::TimerSlots& timer = analysis_.timers[next];
      first = smaller(first, agent.time(timer.entry_time) + agent.time(timer.mark));
      next = timer.next;
    }
  }
  if (!agent.clock->has_valid_timescale()) return never;
  const double left = first - 2 * slack - agent.clock->now;  // Twice the slack outweighs any rounding.
  return (agent.clock->timescale == 1 ? left : left / agent.clock->timescale) -
         static_cast<double>(next_tick_ - world_clock_.tick);
}

// Notes a new alarm for the row. Returns false if the row needs no alarm, or has one that is early enough.
bool StateBuckets::bring_alarm_forward(std::uint32_t row, double ticks, Alarm& alarm) {
  std::uint16_t& slot = alarm_slots_[row];
  if (ticks == never || slot == ended) return false;
  const std::int64_t wait = ticks <= 0 ? 0 : static_cast<std::int64_t>(smaller<double>(ticks, horizon - 2)) + 1;
  if (slot != no_alarm && static_cast<std::int64_t>(slot_of(slot - next_tick_)) <= wait) return false;
  slot = static_cast<std::uint16_t>(slot_of(next_tick_ + wait));
  alarm = {row, slot};
  return true;
}

void StateBuckets::wake_in(std::uint32_t row, double ticks) {
  if (Alarm alarm{}; bring_alarm_forward(row, ticks, alarm)) set_alarm(alarm);
}

STANCE_INLINE_ALL void StateBuckets::sleep_again(const Block& block, std::span<const std::uint32_t> rows,
                                                 std::span<const std::uint32_t> next_rows, std::vector<Alarm>& alarms,
                                                 std::vector<std::uint32_t>& misplaced) {
  // The first loop stores only at addresses that are known early, so its rounds can overlap.
  constexpr double stays_awake = -1;
  std::array<double, block_rows> waits;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (index < next_rows.size()) {
      prefetch(&crowd_.ids()[next_rows[index]]);
      prefetch(&alarm_slots_[next_rows[index]]);
      prefetch_row(next_rows[index], analysis_.tick_touches);
    }
    const Agent agent = block.agent(index, nullptr);
    const WakeCondition condition = wake_condition(agent);
    // The agent has had this tick already, so it wakes on the next tick at the earliest.
    // If it has missed this tick, what woke it is still to be done.
    const double ticks = agent.clock->misses_tick && condition == WakeCondition::write ? 0 : ticks_to_timer(agent);
    waits[index] = condition >= awake_from_ ? stays_awake : larger(ticks, 0.5);
  }
  const double* wait = waits.data();
  for_each_index(rows, [&](std::size_t index) {
    const auto row = static_cast<std::uint32_t>(index);
    const double ticks = *wait++;
    if (ticks == stays_awake) return misplaced.push_back(row);
    if (Alarm alarm{}; bring_alarm_forward(row, ticks, alarm)) alarms.push_back(alarm);
  });
}

void StateBuckets::wake(const Range* ids, std::vector<std::uint32_t>& rows) {
  const auto slot = static_cast<std::uint16_t>(slot_of(next_tick_));
  wheel_.for_each(slot, [&](std::uint32_t row) {
    prefetch(alarm_slots_.data() + std::min<std::size_t>(row, alarm_slots_.size()));
  });
  wheel_.filter(slot, [&](std::uint32_t row) {
    if (row >= alarm_slots_.size() || alarm_slots_[row] != slot) return false;
    if (ids != nullptr && !ids->contains(crowd_.ids()[row].number)) return true;
    alarm_slots_[row] = no_alarm;
    rows.push_back(row);
    return false;
  });
}

}  // namespace stance::detail
