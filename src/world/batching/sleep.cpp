// When sleepers wake. Waking too early is harmless, since a tick with nothing due changes nothing.
#include <algorithm>
#include <cmath>

#include "runtime/clock.hpp"
#include "world/batching/state_buckets.hpp"

namespace stance::detail {

// Counted from the next tick.
double StateBuckets::ticks_to_timer(const Agent& agent) const {
  double first = never;
  agent.for_each_active(0, [&](StateIndex state) {
    agent.program->for_each_timer(state, [&](const Timer& timer, const Rule& /*rule*/) {
      first = std::min(first, agent.time(agent.info(state).entry_time) + agent.time(timer.mark));
    });
  });
  return first - 2 * slack - static_cast<double>(next_tick_);  // twice, to stay early whatever the rounding
}

// False if the row needs no alarm, or has one that rings soon enough.
bool StateBuckets::advance_alarm(std::uint32_t row, double ticks, Alarm& alarm) {
  std::uint16_t& slot = alarm_slots_[row];
  if (ticks == never || slot == ended) return false;
  const std::int64_t wait = ticks <= 0 ? 0 : static_cast<std::int64_t>(std::min<double>(ticks, horizon - 2)) + 1;
  if (slot != unset && (slot - next_tick_ % horizon + horizon) % horizon <= wait) return false;
  slot = static_cast<std::uint16_t>((next_tick_ + wait) % horizon);
  alarm = {row, slot};
  return true;
}

void StateBuckets::wake_in(std::uint32_t row, double ticks) {
  if (Alarm alarm{}; advance_alarm(row, ticks, alarm)) set(alarm);
}

void StateBuckets::set(const Alarm& alarm) { wheel_.push(alarm.slot, alarm.row); }

bool StateBuckets::sleep_again(const Agent& agent, std::uint32_t row, std::vector<Alarm>& alarms) {
  if (wake_condition(agent) >= stays_awake_) return false;
  // It has had this tick already.
  if (Alarm alarm{}; advance_alarm(row, std::max(ticks_to_timer(agent), 0.5), alarm)) alarms.push_back(alarm);
  return true;
}

void StateBuckets::wake(const Range* ids, std::vector<std::uint32_t>& rows) {
  const auto slot = static_cast<std::uint16_t>(next_tick_ % horizon);
  wheel_.filter(slot, [&](std::uint32_t row) {
    if (row >= alarm_slots_.size() || alarm_slots_[row] != slot) return false;
    if (ids != nullptr && !ids->contains(crowd_.ids()[row].number)) return true;
    alarm_slots_[row] = unset;
    rows.push_back(row);
    return false;
  });
}

}  // namespace stance::detail
