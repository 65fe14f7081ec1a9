#include "stance/loop.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "stance/stance.hpp"

namespace stance {
namespace {

using testing::ElementsAre;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

enum class Key { jump, attack };

int advance(Loop& loop, double seconds) {
  return loop.advance(seconds, [] {});
}

double game_ticks(const Loop& loop) { return static_cast<double>(loop.ticks()) + loop.fraction(); }

void tap(InputLatch& input, Button button) {
  input.set(button, true);
  input.set(button, false);
}

std::string seen(const Buttons& buttons, Button button) {
  return {buttons.pressed(button) ? 'P' : '-', buttons.held(button) ? 'H' : '-', buttons.released(button) ? 'R' : '-'};
}

/// A clock that moves only when it is slept on, or by hand.
struct FakeClock {
  template <class Tick>
  void run(Loop& loop, Tick tick) {
    loop.run([&] { return now; }, [&](Seconds length) { now += length.count + oversleep; }, tick);
  }

  double now = 1000;
  double oversleep = 0;
};

TEST(Loop, frames_of_one_tick_run_one_tick_each) {
  for (const double rate : {1.25, 49.0, 60.0, 144.0}) {
    Loop loop{{.rate = rate}};
    for (int frame = 0; frame < 10'000; ++frame) ASSERT_EQ(advance(loop, 1 / rate), 1) << rate;
  }
}

TEST(Loop, three_hours_do_not_drift) {
  for (const int refresh : {24, 144}) {
    Loop loop;
    for (int frame = 0; frame < 3 * 3600 * refresh; ++frame) advance(loop, 1.0 / refresh);
    EXPECT_EQ(loop.ticks(), 3 * 3600 * 60);
    EXPECT_NEAR(loop.fraction(), 0, 1e-6);
  }
}

TEST(Loop, slow_motion_is_the_same_at_any_refresh_rate) {
  for (const int refresh : {30, 60, 75, 144, 240}) {
    Loop loop;
    loop.set_time_scale(0.35);
    for (int frame = 1; frame <= 10 * refresh; ++frame) {
      advance(loop, 1.0 / refresh);
      ASSERT_NEAR(game_ticks(loop), 0.35 * 60 * frame / refresh, 1e-6);
    }
    EXPECT_EQ(loop.ticks(), 210);
  }
}

TEST(Loop, all_time_is_run_or_dropped_or_in_the_fraction) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 dice{seed};
    const auto roll = [&](double most) { return std::uniform_real_distribution{0.0, most}(dice); };
    const double rate = 1 + roll(240);
    Loop loop{{.rate = rate}};
    double game_time = 0;
    for (int frame = 0; frame < 500; ++frame) {
      if (roll(20) < 1) loop.set_time_scale(roll(3));
      if (roll(20) < 1) loop.paused() ? loop.resume() : loop.pause();
      const double length = roll(roll(30) < 1 ? 5 : 0.04);
      game_time += loop.paused() ? 0 : length * loop.time_scale();
      ASSERT_LE(advance(loop, length), std::ceil(rate / 4));
      ASSERT_NEAR(game_ticks(loop) / rate + loop.dropped().count, game_time, 1e-6) << "seed " << seed;
    }
  }
}

TEST(Loop, a_long_frame_drops_whole_ticks_and_leaves_no_debt) {
  Loop loop{{.rate = 10, .max_catch_up = 0.3}};
  EXPECT_EQ(advance(loop, 2.05), 3);
  EXPECT_NEAR(loop.dropped().count, 1.7, 1e-9);
  EXPECT_EQ(advance(loop, 0), 0);
  EXPECT_NEAR(loop.fraction(), 0.5, 1e-9);
}

TEST(Loop, a_broken_frame_time_counts_as_none) {
  Loop loop{{.rate = 10}};
  advance(loop, 0.05);
  for (const double length : {not_a_number, infinity, -infinity, -1.0}) EXPECT_EQ(advance(loop, length), 0);
  EXPECT_EQ(loop.fraction(), 0.5);
  EXPECT_EQ(loop.dropped().count, 0);
}

TEST(Loop, huge_frames_and_scales_are_capped) {
  constexpr double huge = std::numeric_limits<double>::max();
  Loop loop;
  EXPECT_EQ(advance(loop, huge), 15);
  loop.set_time_scale(huge);
  EXPECT_EQ(advance(loop, huge), 15);
  loop.set_time_scale(0);
  EXPECT_EQ(advance(loop, huge), 0);
  loop.set_time_scale(1);
  EXPECT_EQ(advance(loop, 1.0 / 60), 1);
  EXPECT_TRUE(std::isfinite(loop.dropped().count));
}

TEST(Loop, each_step_runs_one_tick_and_leaves_it_paused) {
  Loop loop{{.rate = 10}};
  advance(loop, 0.05);
  loop.step();
  EXPECT_EQ(advance(loop, 5), 1);
  EXPECT_EQ(advance(loop, 5), 0);
  loop.step();
  loop.step();
  EXPECT_EQ(loop.advance(0, [&] { loop.step(); }), 2);
  EXPECT_EQ(loop.fraction(), 0.5);
}

TEST(Loop, a_tick_that_pauses_is_the_last_and_loses_no_time) {
  Loop loop;
  EXPECT_EQ(loop.advance(5.0 / 60, [&] { loop.pause(); }), 1);
  EXPECT_EQ(advance(loop, 1), 0);
  loop.resume();
  EXPECT_EQ(advance(loop, 0), 4);
}

TEST(Loop, a_pause_keeps_the_time_left_to_timers_and_letters) {
  const auto chart = Builder<>{"kettle"}
                         .rule({.state = "Cold", .on = "after 10 ticks", .to = "Warm"})
                         .rule({.state = "Warm", .on = "Whistle", .to = "Hot"})
                         .state("Hot")
                         .build();
  World world;
  world.send(world.spawn(chart.value()), "Whistle", {.after = 0.25});
  Loop loop;
  int frame = 0;
  std::vector<int> changes;
  world.on_change([&](const Record&) { changes.push_back(frame); });
  for (frame = 1; frame <= 200; ++frame) {
    frame > 4 && frame <= 104 ? loop.pause() : loop.resume();
    loop.advance(1.0 / 60, [&] { world.step(); });
  }
  EXPECT_THAT(changes, ElementsAre(110, 115));
}

TEST(Loop, run_keeps_time_through_late_wakes_and_slow_ticks) {
  Loop loop;
  FakeClock clock{.oversleep = 0.003};
  clock.run(loop, [&] {
    const double due = 1000 + static_cast<double>(loop.ticks()) / 60;
    EXPECT_NEAR(loop.tick_time().due.count, due, 1e-6);
    EXPECT_NEAR(clock.now, due + 0.0015, 0.0016);
    EXPECT_NEAR(loop.tick_time().fraction(due + 0.25 / 60), 0.25, 1e-4);
    clock.now += 0.012;
    if (loop.ticks() == 600) loop.stop();
  });
  EXPECT_EQ(loop.ticks(), 600);
}

TEST(Loop, run_stops_in_the_middle_of_catching_up_and_can_run_again) {
  Loop loop;
  FakeClock clock{.oversleep = 0.2};
  clock.run(loop, [&] { loop.stop(); });
  EXPECT_EQ(loop.ticks(), 1);
  loop.stop();
  clock.run(loop, [&] { loop.stop(); });
  EXPECT_EQ(loop.ticks(), 1);
  clock.run(loop, [&] { loop.stop(); });
  EXPECT_EQ(loop.ticks(), 2);
}

TEST(Loop, run_outlives_a_clock_that_breaks_or_goes_back) {
  const std::vector<double> readings{not_a_number, 5, not_a_number, 5.1, 2, infinity, 2.1, 2.1};
  Loop loop{{.rate = 10}};
  std::size_t next = 0;
  const auto sleep = [&](Seconds) {
    if (next == readings.size()) loop.stop();
  };
  loop.run([&] { return readings.at(next++); }, sleep, [] {});
  EXPECT_EQ(loop.ticks(), 2);
}

TEST(Loop, a_paused_run_sleeps_in_short_spells_and_takes_steps) {
  Loop loop{{.rate = 0.1}};
  loop.pause();
  double now = 0;
  const auto sleep = [&](Seconds length) {
    EXPECT_EQ(length.count, 0.01);
    now += length.count;
    if (now > 30) loop.step();
  };
  loop.run([&] { return now; }, sleep, [&] { loop.stop(); });
  EXPECT_NEAR(now, 30, 0.02);
  EXPECT_EQ(loop.tick_time().fraction(now), 1);
}

TEST(Loop, a_tick_time_gives_a_fraction_from_zero_to_one) {
  const TickTime time{.due = 10, .length = 2};
  EXPECT_EQ(time.fraction(9), 0);
  EXPECT_EQ(time.fraction(10.5), 0.25);
  EXPECT_EQ(time.fraction(99), 1);
  EXPECT_EQ(time.fraction(not_a_number), 1);
}

TEST(LoopDeathTest, misuse_asserts) {
  EXPECT_DEATH(Loop({.rate = 0}), "rate");
  EXPECT_DEATH(Loop({.max_catch_up = not_a_number}), "max_catch_up");
  EXPECT_DEATH(Loop{}.set_time_scale(-1), "time scale");
  EXPECT_DEATH(InputLatch{}.set(64, true), "0 to 63");
  EXPECT_DEATH(InputLatch{}.set(-1, true), "0 to 63");
}

TEST(InputLatch, a_tap_causes_one_jump_whether_its_frame_runs_no_tick_or_two) {
  for (const double ticks_a_frame : {0.1, 1.0, 2.0}) {
    Loop loop;
    InputLatch input;
    tap(input, Key::jump);
    int jumps = 0;
    while (loop.ticks() < 6) loop.advance(ticks_a_frame / 60, [&] { jumps += input.take().pressed(Key::jump); });
    EXPECT_EQ(jumps, 1);
  }
}

TEST(InputLatch, key_repeat_is_one_press) {
  InputLatch input;
  for (const char* expected : {"PH-", "-H-"}) {
    input.set(63, true);
    input.set(63, true);
    EXPECT_EQ(seen(input.take(), 63), expected);
  }
  input.set(63, false);
  EXPECT_EQ(seen(input.take(), 63), "--R");
  EXPECT_EQ(seen(input.take(), 63), "---");
}

TEST(InputLatch, two_taps_between_ticks_take_two_ticks) {
  InputLatch input;
  tap(input, Key::jump);
  tap(input, Key::jump);
  for (const char* expected : {"PHR", "PHR", "---"}) {
    const Buttons buttons = input.take();
    EXPECT_EQ(seen(buttons, Key::jump), expected);
    EXPECT_EQ(seen(buttons, Key::attack), "---");
  }
}

TEST(InputLatch, clear_forgets_taps_but_not_what_is_down) {
  InputLatch input;
  tap(input, Key::jump);
  input.set(Key::attack, true);
  input.clear();
  const Buttons buttons = input.take();
  EXPECT_EQ(seen(buttons, Key::jump), "---");
  EXPECT_EQ(seen(buttons, Key::attack), "-H-");
}

TEST(InputLatch, every_press_and_release_is_seen_once) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 dice{seed};
    InputLatch input;
    bool down = false;
    int unseen_presses = 0;
    int unseen_releases = 0;
    for (int round = 0; round < 300; ++round) {
      for (auto reports = round < 200 ? dice() % 6 : 0; reports > 0; --reports) {
        const bool next = dice() % 2 == 0;
        if (next != down) ++(next ? unseen_presses : unseen_releases);
        input.set(seed, down = next);
      }
      const Buttons buttons = input.take();
      ASSERT_EQ(buttons.pressed(seed), unseen_presses > 0);
      ASSERT_EQ(buttons.released(seed), unseen_releases > 0);
      unseen_presses -= buttons.pressed(seed);
      unseen_releases -= buttons.released(seed);
    }
    EXPECT_EQ(input.take().held(seed), down);
  }
}

TEST(Latest, gives_the_last_two_states_however_many_were_missed) {
  Latest<std::string> latest{"start"};
  const auto& first = latest.read();
  for (const char* state : {"a", "b", "c", "d"}) latest.publish(state, {.due = 4});
  EXPECT_EQ(first.previous + first.current, "startstart");
  for (int read = 0; read < 2; ++read) {
    const auto& frame = latest.read();
    EXPECT_EQ(frame.previous + frame.current, "cd");
    EXPECT_EQ(frame.time.due.count, 4);
  }
}

}  // namespace
}  // namespace stance
