// Finds how much of the time that has passed can still make a difference. A proof forgets the rest, and that is why a
// world whose clock runs on for ever can have few states.
#pragma once

#include <span>

#include "testing/watch.hpp"

namespace stance::detail {

/// Each limit is in ticks. Any two values at or above it lead to the same future. It is `never` if none is known.
struct TimeLimits {
  struct Chart {
    std::vector<double> lasted;   // by state: of the time since it was entered
    std::vector<double> overdue;  // by timer: of the time since it was reached
  };

  double tick = 0;            // of the world's own time
  std::vector<Chart> charts;  // by crowd
};

/// `claims` are the outsider's watches that the proof evaluates.
TimeLimits find_time_limits(WorldRuntime& world, std::span<const Watch* const> claims);

}  // namespace stance::detail
