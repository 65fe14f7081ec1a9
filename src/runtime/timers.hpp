// How a timer's mark moves. Lengths and marks are in ticks, counted from the state's entry.
#pragma once

#include "runtime/agent.hpp"
#include "runtime/clock.hpp"

namespace stance::detail {

/// The mark of a timer that an edit has added to an active state.
inline constexpr double unstarted = -1;

inline void start_timer(const Agent& agent, const Row& row, double length) {
  agent.set_time(row.mark, length);
  if (row.length != missing) agent.set_time(row.length, length);
}

/// The `if` of a `for` row has failed.
inline void restart_timer(const Agent& agent, const Row& row, double now) {
  agent.set_time(row.mark, agent.lasted(row.state, now) + agent.time(row.length));
}

/// An `every` row is due. Missed periods are not made up.
inline void repeat_timer(const Agent& agent, const Row& row, double now, double length) {
  const double lasted = agent.lasted(row.state, now);
  const double mark = agent.time(row.mark);
  agent.set_time(row.mark, length + (reached(lasted, mark + length) ? lasted : mark));
}

}  // namespace stance::detail
