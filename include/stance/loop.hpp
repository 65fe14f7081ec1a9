// Logic at a fixed rate under any frame rate, with the hand-over of input to it and of state from it.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "stance/message.hpp"
#include "stance/result.hpp"

namespace stance {

struct LoopOptions {
  double rate = 60;  ///< Ticks per second of game time; finite and above 0.
  /// The most game time that one frame runs, rounded up to whole ticks; above 0. The rest is dropped.
  Seconds max_catch_up = 0.25;
};

/// Where a tick lies on the clock that `Loop::run` was handed, so that another thread can interpolate.
struct TickTime {
  Seconds due{};
  Seconds length{};  ///< The real time until the next tick; 0 after a single step.

  /// How far `now` is from this tick to the next, from 0 to 1.
  double fraction(Seconds now) const;
};

/// Turns real time into ticks. It has no clock or thread of its own.
///
/// One thread calls `advance` or `run`, `fraction` and `tick_time`. The rest is safe from any thread, and from a tick.
class Loop {
 public:
  explicit Loop(LoopOptions options = {});

  /// Calls `tick()` for each tick that falls due in a frame of this length, and gives their number. A length that is
  /// negative or not finite counts as 0.
  template <class Tick>
  int advance(Seconds frame, Tick&& tick) {
    add(frame.count);
    int count = 0;
    for (; take(); ++count) tick();
    return count;
  }

  /// Calls `tick()` on time until `stop`. `now()` gives the Seconds since any fixed moment. `sleep(Seconds)` may wake
  /// early or late, and is never asked for more than 10 ms.
  template <class Now, class Sleep, class Tick>
  void run(Now&& now, Sleep&& sleep, Tick&& tick) {
    clock_ = Seconds{now()}.count;
    while (!stopping_.exchange(false)) {
      catch_up(now());
      // After a tick the clock is read again, because the tick itself took time.
      if (!take()) {
        sleep(idle_time());
      } else {
        do tick();
        while (!stopping_ && take());
      }
    }
  }
  /// Ends `run` after the tick under way. If it has not begun yet, it will end at once.
  void stop() { stopping_ = true; }

  /// Stands game time still, after the tick under way.
  void pause() { paused_ = true; }
  void resume() { paused_ = false; }
  bool paused() const { return paused_; }
  /// Pauses, and has the next frame run one tick.
  void step();

  /// Game seconds per real second, from the next frame on; finite, and 0 or more. Ticks keep their length.
  void set_time_scale(double scale);
  double time_scale() const { return scale_; }

  /// How far game time is from the last tick to the next, from 0 to 1. Draw that far between the last two states.
  double fraction() const;
  /// Inside `run`: the time of the tick under way.
  TickTime tick_time() const;

  /// How many ticks have begun.
  std::int64_t ticks() const { return ticks_; }
  /// All the game time that `max_catch_up` has cut.
  Seconds dropped() const { return dropped_.load(); }

 private:
  void add(double seconds);
  void catch_up(Seconds now);
  bool take();
  Seconds idle_time() const;

  double rate_;
  int max_ticks_;
  double owed_ = 0;   // game time that has not been run, in ticks
  double speed_ = 0;  // ticks per real second in this frame
  double clock_ = 0;
  int steps_due_ = 0;
  std::atomic<int> steps_asked_ = 0;
  std::atomic<bool> paused_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<double> scale_ = 1;
  std::atomic<double> dropped_ = 0;
  std::atomic<std::int64_t> ticks_ = 0;
};

/// One of the game's buttons: an enum or a number, from 0 to 63.
class Button {
 public:
  static constexpr std::size_t count = 64;

  template <detail::Numbered Number>
  constexpr Button(Number number) : index_(static_cast<std::size_t>(number)) {
    if (static_cast<std::uint64_t>(number) >= count) detail::fail("a Button is a number from 0 to 63");
  }

 private:
  friend class Buttons;
  friend class InputLatch;

  std::size_t index_;
};

/// The buttons as one tick sees them. A short tap is pressed, held and released on the same tick.
class Buttons {
 public:
  bool pressed(Button button) const { return has(pressed_, button); }
  bool held(Button button) const { return has(held_, button); }
  bool released(Button button) const { return has(released_, button); }

 private:
  friend class InputLatch;

  static bool has(std::uint64_t bits, Button button) { return ((bits >> button.index_) & 1U) != 0; }

  std::uint64_t pressed_ = 0;
  std::uint64_t held_ = 0;
  std::uint64_t released_ = 0;
};

/// Keeps each press and release until a tick has seen it. Any thread may `set`; the logic's alone calls the rest.
class InputLatch {
 public:
  /// Says whether a button is down. Saying the same again changes nothing, so key repeat and polling are harmless.
  void set(Button button, bool down);

  /// Call it once a tick. It gives at most one press and one release of each button; more wait for the next ticks.
  Buttons take();
  /// Forgets the presses and releases that wait, such as those made in a menu. A button that is down stays held.
  void clear();

 private:
  using Counts = std::array<std::uint32_t, Button::count>;

  Counts snapshot() const;

  // How often each button has changed, so it is down when its count is odd.
  std::array<std::atomic<std::uint32_t>, Button::count> changes_{};
  Counts seen_{};
};

/// Hands the newest copy of a state from one thread to one other. Neither ever waits, or sees half a state.
template <class T>
class Latest {
 public:
  /// Two states that were published one after the other.
  struct Frame {
    T previous;
    T current;
    TickTime time{};  ///< That of `current`.
  };

  explicit Latest(const T& first = T()) : frames_{{{first, first}, {first, first}, {first, first}}}, last_(first) {}

  /// For the writer.
  void publish(const T& state, TickTime time = {}) {
    Frame& frame = frames_[writing_];
    frame.previous = last_;
    frame.current = state;
    frame.time = time;
    last_ = state;
    writing_ = spare_.exchange(writing_ | fresh) & ~fresh;
  }

  /// For the reader. The frame stays as it is until the next `read`.
  const Frame& read() {
    if ((spare_ & fresh) != 0) reading_ = spare_.exchange(reading_) & ~fresh;
    return frames_[reading_];
  }

 private:
  // Each side owns one frame and swaps it for the spare, whose index carries this bit until the reader has had it.
  static constexpr unsigned fresh = 4;

  std::array<Frame, 3> frames_;
  T last_;
  unsigned writing_ = 0;
  unsigned reading_ = 1;
  std::atomic<unsigned> spare_ = 2;
};

}  // namespace stance
