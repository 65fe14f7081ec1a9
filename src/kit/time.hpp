// Time helpers that the kit's timers and animations share.
#pragma once

#include <cmath>

#include "stance/detail/floats.hpp"
#include "stance/message.hpp"

namespace stance::kit {

/// In seconds. Sixty steps of 1.0f / 60 may add up to just under a second, and that must not cause an extra frame.
inline constexpr double tolerance = 1e-6;

inline double checked(Seconds time) {
  detail::require(detail::is_finite(time.count) && time.count >= 0, "a time must be finite, and 0 or more");
  return time.count;
}

}  // namespace stance::kit
