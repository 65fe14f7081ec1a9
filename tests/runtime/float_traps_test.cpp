// A game may trap on floating-point exceptions, and the engine must not cause one.
#include <cfenv>
#include <limits>

#include "api/actor.hpp"

namespace stance::test {

namespace {

#if defined(__GLIBC__) && defined(__x86_64__)
TEST(FloatTraps, a_crowd_may_divide_by_zero_where_the_result_is_not_used) {
  constexpr int traps = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;
  feenableexcept(traps);
  Play play{
      "A | tick | n > 0 and hp / n > 1 | big = floor(1e30 * 1e30 * 0) | B\nB\n\nvariable | start\nn | index % 2\nhp | "
      "5\nbig\n\nagent | chart | count\nmob | hero | 600"};
  play.world().send("all", "Hi", {.after = std::numeric_limits<double>::max()});
  play.step(2);
  const int kept = fegetexcept();
  fedisableexcept(traps);
  EXPECT_EQ(kept, traps);
  EXPECT_EQ(play.states("mob#1") + play.states("mob#2"), "BA");
}
#endif

}  // namespace

}  // namespace stance::test
