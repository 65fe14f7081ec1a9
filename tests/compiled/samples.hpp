// The worlds that are compiled to C++ for the tests.
#pragma once

#include "support/random_world.hpp"

namespace stance::test {

inline constexpr std::uint32_t random_samples = STANCE_SAMPLES;

/// Its chart is small and restless, so one kernel ticks agents in any states. `limit` is in a row, and `PACE` is not.
inline BarSheets restless_sample(int limit = 3, int pace = 1) {
  return {{"actor.csv", R"(
state      | on             | if                   | do                            | to
*          | tick           |                      | heat += dt * 0.37 + heat / 64 |
Dig        | tick           |                      | hits += PACE                  |
           | tick           | hits > level % 5 + )" +
                            std::to_string(limit) + R"( | alert = not alert | Away/Bank
           | every 0.3s     | chance(0.2)          | heat = random(0.0, 2.0)       | Away/Nap
Away       | exit           |                      | hits = 0                      |
Away/Bank  | tick           | alert or heat > 3    |                               | best Dig: heat, Nap: 1.5
           | for 0.4s       | hits > 0             |                               | Dig
Away/Nap   | after 0.25s    |                      | heat = sqrt(heat) + elapsed   | back

constant | value
PACE     | )" + std::to_string(pace) +
                            R"(

variable | type  | start
level    | int   | index
hits     | int   | 0
heat     | float | level / 2
alert    | bool  |

agent | chart | count
crowd | actor | 700)"}};
}

/// The last sample is the restless one.
inline BarSheets sample(std::uint32_t seed) {
  if (seed == random_samples) return restless_sample();
  const Style style{.plain = seed % 3 != 0,
                    .calm = seed % 8 == 5,
                    .social = seed % 8 == 6,
                    .reuses = seed % 4 == 3,
                    .defers = seed % 8 == 7,
                    .timed = seed % 8 == 4,
                    .quiet = seed % 8 != 2};
  return random_world(seed, 300, style).sheets;
}

}  // namespace stance::test
