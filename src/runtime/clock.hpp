// Time, counted in ticks.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "stance/detail/floats.hpp"
#include "stance/detail/words.hpp"
#include "stance/result.hpp"

namespace stance::detail {

struct Clock {
  double rate = 60;
  float dt = 0;
  std::int64_t tick = 0;
  double now = 0;  // in ticks; it is `tick` unless steps vary in length

  static Clock at_rate(double rate) {
    require(is_finite(rate) && rate > 0, "a rate must be finite and above 0");
    return {.rate = rate, .dt = static_cast<float>(1 / rate)};
  }

  void advance(double ticks, float tick_dt) {
    ++tick;
    now += ticks;
    dt = tick_dt;
  }

  float seconds(double ticks) const { return to_seconds(ticks, rate); }

  /// A timer's length in ticks.
  double length(float seconds) const { return timer_length(seconds, rate); }

  /// How many ticks mail waits.
  std::int64_t delay(float seconds) const {
    if (!(seconds > 0)) return 0;
    const double ticks = length(seconds);
    const auto whole = static_cast<std::int64_t>(ticks);
    return static_cast<double>(whole) < ticks ? whole + 1 : whole;
  }
};

}  // namespace stance::detail
