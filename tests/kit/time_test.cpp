#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "stance/kit/animation.hpp"
#include "stance/kit/timer.hpp"

namespace stance::kit {
namespace {

TEST(KitTimer, one_shot_times_out_once) {
  int calls = 0;
  Timer timer{{.wait = 1, .on_timeout = [&] { ++calls; }}};
  timer.update(0.75);
  EXPECT_EQ(calls, 0);
  EXPECT_DOUBLE_EQ(timer.remaining(), 0.25);
  timer.update(5);
  timer.update(5);
  EXPECT_EQ(calls, 1);
  EXPECT_FALSE(timer.waiting());
}

TEST(KitTimer, repeating_does_not_drift_whatever_the_steps) {
  std::mt19937 dice{1};
  long calls = 0;
  Timer timer{{.wait = 0.07, .repeats = true, .on_timeout = [&] { ++calls; }}};
  long milliseconds = 0;
  for (int step = 0; step < 20'000; ++step) {
    const auto length = static_cast<long>(dice() % 200);
    milliseconds += length;
    timer.update(static_cast<double>(length) / 1000);
    ASSERT_EQ(calls, milliseconds / 70);
  }
}

TEST(KitTimer, float_steps_time_out_on_the_exact_step) {
  for (const int rate : {25, 30, 50, 60, 100, 120, 144}) {
    Timer timer{{.wait = 1}};
    int steps = 0;
    for (; timer.waiting(); ++steps) timer.update(1.0F / static_cast<float>(rate));
    EXPECT_EQ(steps, rate);
  }
}

TEST(KitTimer, pause_holds_the_time_and_restart_forgets_it) {
  Timer timer{{.wait = 1}};
  timer.update(0.25);
  timer.pause();
  timer.update(9);
  timer.resume();
  timer.update(0.25);
  EXPECT_DOUBLE_EQ(timer.remaining(), 0.5);
  timer.pause();
  timer.restart(2);
  timer.update(0.5);
  EXPECT_DOUBLE_EQ(timer.remaining(), 1.5);
}

TEST(KitTimer, one_that_does_not_start_is_idle_until_restarted) {
  int calls = 0;
  Timer timer{{.wait = 1, .starts = false, .on_timeout = [&] { ++calls; }}};
  timer.update(2);
  EXPECT_EQ(calls, 0);
  timer.restart();
  timer.update(1);
  EXPECT_EQ(calls, 1);
}

TEST(KitTimer, callback_may_pause_or_restart_it) {
  int calls = 0;
  Timer pauses{{.wait = 1, .repeats = true, .on_timeout = [&] { ++calls, pauses.pause(); }}};
  pauses.update(5);
  EXPECT_EQ(calls, 1);
  Timer restarts{{.wait = 1, .on_timeout = [&] { ++calls, restarts.restart(0); }}};
  restarts.update(5);
  EXPECT_EQ(calls, 2);
  EXPECT_TRUE(restarts.waiting());
}

TEST(KitTimerDeathTest, negative_time_and_a_repeat_with_no_wait_are_refused) {
  EXPECT_DEATH(Timer{{.wait = 1}}.update(-1), "0 or more");
  EXPECT_DEATH(Timer{{.repeats = true}}.update(1), "above 0");
}

const std::vector<Frame> three = strip(7, {10, 20, 90, 40}, 3);

TEST(KitAnimation, strip_cuts_equal_frames) {
  ASSERT_EQ(three.size(), 3U);
  EXPECT_EQ(three[2].image, 7);
  EXPECT_EQ(three[2].source, (Rect{70, 20, 30, 40}));
}

TEST(KitAnimation, looping_goes_round_and_never_finishes) {
  Animation animation{{.frames = three, .frame_time = 0.1, .on_finished = [] { ADD_FAILURE(); }}};
  for (std::size_t step = 0; step < 10'000; ++step) {
    ASSERT_EQ(animation.frame(), step / 6 % 3);
    animation.update(1.0 / 60);
  }
  EXPECT_FALSE(animation.finished());
}

TEST(KitAnimation, holding_finishes_once_until_reset) {
  int calls = 0;
  Animation animation{{.frames = three, .frame_time = 1, .loops = false, .on_finished = [&] { ++calls; }}};
  animation.update(2.5);
  EXPECT_EQ(calls, 0);
  animation.update(0.5);
  animation.update(7);
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(animation.frame(), 2U);
  animation.restart();
  EXPECT_EQ(animation.frame(), 0U);
  animation.update(3);
  EXPECT_EQ(calls, 2);
}

TEST(KitAnimation, anchor_places_each_frame_of_a_list_by_its_own_size) {
  const std::vector<Frame> frames{{1, {0, 0, 10, 20}}, {2, {5, 5, 40, 60}}};
  Animation standing{{.frames = frames, .frame_time = 1}};
  EXPECT_EQ(standing.sprite({100, 200}).destination, (Rect{95, 180, 10, 20}));
  standing.update(1);
  EXPECT_EQ(standing.sprite({100, 200}).image, 2);
  EXPECT_EQ(standing.sprite({100, 200}).destination, (Rect{80, 140, 40, 60}));
  const Animation centred{{.frames = frames, .anchor = Anchor::centre}};
  EXPECT_EQ(centred.sprite({100, 200}).destination, (Rect{95, 190, 10, 20}));
}

}  // namespace
}  // namespace stance::kit
