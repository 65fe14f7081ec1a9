// The operations on a timer, for every back end. Lengths and marks are in ticks, counted from the state's entry.
#pragma once

#include "runtime/agent.hpp"
#include "runtime/clock.hpp"

namespace stance::detail {

/// The mark of a timer that an edit has added to an active state, until the agent is repaired.
inline constexpr double unstarted = -1;

inline void start_timer(const Agent& agent, const Timer& timer, const Clock& clock, float seconds) {
  const double length = clock.length(seconds);
  agent.set_time(timer.mark, length);
  if (timer.length != missing) agent.set_time(timer.length, length);
}

inline void restart_timer(const Agent& agent, const Timer& timer, const Clock& /*clock*/, float /*seconds*/ = 0) {
  agent.set_time(timer.mark, agent.lasted(timer.state) + agent.time(timer.length));
}

inline void repeat_timer(const Agent& agent, const Timer& timer, const Clock& clock, float seconds) {
  agent.set_time(timer.mark, repeated_mark(agent.lasted(timer.state), agent.time(timer.mark), clock.length(seconds)));
}

inline void stop_timer(const Agent& agent, const Timer& timer, const Clock& /*clock*/, float /*seconds*/ = 0) {
  agent.set_time(timer.mark, never);
}

}  // namespace stance::detail
