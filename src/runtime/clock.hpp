// Time, counted in ticks.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/floats.hpp"
#include "stance/result.hpp"

namespace stance::detail {

/// A timer this close to its mark has reached it, so that a rounding error never costs a tick.
inline constexpr double slack = 0.01;
inline constexpr double never = std::numeric_limits<double>::infinity();

constexpr bool reached(double lasted, double mark) { return lasted + slack >= mark; }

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

  float seconds(double ticks) const { return static_cast<float>(ticks / rate); }

  /// A timer's length in ticks.
  double length(float seconds) const {
    const double ticks = smaller(static_cast<double>(seconds) * rate, 0x1p53);
    if (!(ticks > 1)) return 1;
    // Adding 2^52 leaves no room for a fraction, so it rounds to the nearest whole number, without a call to libm.
    const double whole = ticks < 0x1p52 ? ticks + 0x1p52 - 0x1p52 : ticks;
    return magnitude(ticks - whole) <= larger(slack, ticks * 0x1p-22) ? whole : ticks;
  }

  /// How many ticks mail waits.
  std::int64_t delay(float seconds) const {
    if (!(seconds > 0)) return 0;
    const double ticks = length(seconds);
    const auto whole = static_cast<std::int64_t>(ticks);
    return static_cast<double>(whole) < ticks ? whole + 1 : whole;
  }
};

}  // namespace stance::detail
