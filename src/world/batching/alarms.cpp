// Decides when sleeping agents wake. Waking too early is harmless, since a tick with nothing due changes nothing.
#include <algorithm>
#include <cmath>

#include "base/floats.hpp"
#include "runtime/clock.hpp"
#include "world/batching/state_buckets.hpp"

namespace stance::detail {

// The number of ticks until the agent's first timer is reached, counted from the next tick.
double StateBuckets::ticks_to_timer(const Agent& agent) const {
  double first = never;
  agent.for_each_active(0, [&](StateIndex state) {
    agent.program->for_each_timer(state, [&](const Timer& timer, const Rule& /*rule*/) {
      first = smaller(first, agent.time(agent.info(state).entry_time) + agent.time(timer.mark));
    });
  });
  if (!agent.clock->has_valid_timescale()) return never;
  const double left = first - 2 * slack - agent.clock->now;  // Twice the slack outweighs any rounding.
  return left / agent.clock->timescale - static_cast<double>(next_tick_ - world_clock_.tick);
}

// Notes a new alarm for the row. Returns false if the row needs no alarm, or has one that is early enough.
bool StateBuckets::bring_alarm_forward(std::uint32_t row, double ticks, Alarm& alarm) {
  std::uint16_t& slot = alarm_slots_[row];
  if (ticks == never || slot == ended) return false;
  const std::int64_t wait = ticks <= 0 ? 0 : static_cast<std::int64_t>(smaller<double>(ticks, horizon - 2)) + 1;
  if (slot != no_alarm && (slot - next_tick_ % horizon + horizon) % horizon <= wait) return false;
  slot = static_cast<std::uint16_t>((next_tick_ + wait) % horizon);
  alarm = {row, slot};
  return true;
}

void StateBuckets::wake_in(std::uint32_t row, double ticks) {
  if (Alarm alarm{}; bring_alarm_forward(row, ticks, alarm)) set_alarm(alarm);
}

bool StateBuckets::sleep_again(const Agent& agent, std::uint32_t row, std::vector<Alarm>& alarms) {
  if (wake_condition(agent) >= awake_from_) return false;
  // The agent has had this tick already, so it wakes on the next tick at the earliest.
  // If it has missed this tick, what woke it is still to be done.
  const double ticks =
      agent.clock->misses_tick && wake_condition(agent) == WakeCondition::write ? 0 : ticks_to_timer(agent);
  if (Alarm alarm{}; bring_alarm_forward(row, larger(ticks, 0.5), alarm)) alarms.push_back(alarm);
  return true;
}

void StateBuckets::wake(const Range* ids, std::vector<std::uint32_t>& rows) {
  const auto slot = static_cast<std::uint16_t>(next_tick_ % horizon);
  wheel_.filter(slot, [&](std::uint32_t row) {
    if (row >= alarm_slots_.size() || alarm_slots_[row] != slot) return false;
    if (ids != nullptr && !ids->contains(crowd_.ids()[row].number)) return true;
    alarm_slots_[row] = no_alarm;
    rows.push_back(row);
    return false;
  });
}

}  // namespace stance::detail
