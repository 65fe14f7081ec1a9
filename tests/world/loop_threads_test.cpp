#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <thread>

#include "stance/loop.hpp"

namespace stance {
namespace {

template <class Condition>
void wait_until(Condition holds) {
  while (!holds()) std::this_thread::yield();
}

/// A loop on a thread of its own, with a clock that moves only when it is slept on.
class LogicThread {
 public:
  template <class Tick>
  LogicThread(Loop& loop, Tick tick) : loop_(loop) {
    const auto sleep = [this](Seconds length) {
      now_ = now_ + length.count;
      std::this_thread::yield();
    };
    thread_ = std::thread{[this, sleep, tick] { loop_.run([this] { return now(); }, sleep, tick); }};
  }
  ~LogicThread() {
    loop_.stop();
    thread_.join();
  }

  double now() const { return now_; }

 private:
  Loop& loop_;
  std::atomic<double> now_ = 0;
  std::thread thread_;
};

TEST(ThreadsLatest, a_reader_sees_whole_neighbouring_states_in_order) {
  constexpr int last = 20'000;
  using State = std::array<int, 32>;
  Latest<State> latest;
  std::thread writer{[&] {
    State state;
    for (int number = 1; number <= last; ++number) {
      state.fill(number);
      latest.publish(state, {.due = number});
    }
  }};
  int faults = 0;
  for (int newest = 0; newest < last;) {
    const auto& frame = latest.read();
    faults += frame.current[0] < newest;
    newest = frame.current[0];
    faults += std::count(frame.current.begin(), frame.current.end(), newest) != 32;
    faults += std::count(frame.previous.begin(), frame.previous.end(), std::max(newest - 1, 0)) != 32;
    faults += frame.time.due.count != newest;
  }
  writer.join();
  EXPECT_EQ(faults, 0);
}

TEST(ThreadsInputLatch, each_tap_is_seen_once_and_never_before_an_earlier_one) {
  constexpr int taps = 5'000;
  InputLatch input;
  std::atomic<bool> done = false;
  std::thread player{[&] {
    for (int tap = 0; tap < taps; ++tap) {
      for (const bool down : {true, false}) {
        input.set(0, down);
        input.set(63, down);
      }
    }
    done = true;
  }};
  int first = 0;
  int second = 0;
  int overtaken = 0;
  for (bool more = true; more;) {
    more = !done;
    const Buttons buttons = input.take();
    first += buttons.pressed(0);
    second += buttons.pressed(63);
    overtaken += second > first;
    more = more || buttons.pressed(0) || buttons.pressed(63);
  }
  player.join();
  EXPECT_EQ(first, taps);
  EXPECT_EQ(second, taps);
  EXPECT_EQ(overtaken, 0);
}

TEST(ThreadsLoop, a_render_thread_steers_the_logic_and_sees_its_input_arrive) {
  Loop loop;
  InputLatch input;
  Latest<int> latest;
  int jumps = 0;
  const LogicThread logic{loop, [&] {
                            jumps += input.take().pressed(0);
                            latest.publish(jumps, loop.tick_time());
                          }};
  for (int tap = 1; tap <= 50; ++tap) {
    loop.pause();
    loop.set_time_scale(tap % 2 == 0 ? 0.35 : 2);
    input.set(0, true);
    input.set(0, false);
    loop.resume();
    wait_until([&] { return latest.read().current >= tap; });
    const auto& frame = latest.read();
    EXPECT_EQ(frame.current, tap);
    EXPECT_LE(frame.time.due.count, logic.now() + 1e-6);
  }
  EXPECT_EQ(loop.dropped().count, 0);
}

TEST(ThreadsLoop, every_step_from_another_thread_runs_one_tick) {
  Loop loop;
  loop.pause();
  {
    const LogicThread logic{loop, [] {}};
    for (int step = 0; step < 1'000; ++step) loop.step();
    wait_until([&] { return loop.ticks() >= 1'000; });
  }
  EXPECT_EQ(loop.ticks(), 1'000);
}

}  // namespace
}  // namespace stance
