// Runs logic at a fixed rate under any frame rate. It also passes input to the logic, and state from it to the drawing.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "stance/message.hpp"
#include "stance/result.hpp"

namespace stance {

struct LoopOptions {
  double rate = 60;  ///< Ticks per second of game time. It must be finite and above 0.
  /// The most game time that one frame may run, rounded up to whole ticks. The rest is dropped. It must be above 0.
  Seconds max_catch_up = 0.25;
};

/// The time of a tick, on the clock that was given to `Loop::run`. Another thread uses it to interpolate.
struct TickTime {
  Seconds due{};
  Seconds length{};  ///< The real time until the next tick. It is 0 after `Loop::step`.

  /// Returns how far `now` is between this tick and the next, from 0 to 1.
  double fraction(Seconds now) const;
};

/// Turns real time into ticks. It has no clock or thread of its own.
///
/// Only one thread may call `advance`, `run`, `fraction` and `tick_time`. The other functions are safe to call from any
/// thread, and from inside a tick.
class Loop {
 public:
  explicit Loop(LoopOptions options = {});

  /// Calls `tick()` for each tick that becomes due in a frame of this length, and returns the number of ticks. A length
  /// that is negative or not finite counts as 0.
  template <class Tick>
  int advance(Seconds frame, Tick&& tick) {
    add(frame.count);
    int count = 0;
    for (; take(); ++count) tick();
    return count;
  }

  /// Calls `tick()` at the loop's rate until `stop` is called. `now()` must return the Seconds since any fixed moment.
  /// `sleep(Seconds)` may wake early or late, and is never asked to sleep for more than 10 ms.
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
  /// Makes `run` return after the current tick. If `run` has not been called yet, it will return at once.
  void stop() { stopping_ = true; }

  /// Stops game time after the current tick, until `resume`.
  void pause() { paused_ = true; }
  void resume() { paused_ = false; }
  bool paused() const { return paused_; }
  /// Pauses the loop, and makes the next frame run one tick.
  void step();

  /// Sets how many game seconds pass in a real second, from the next frame on. The scale must be finite, and 0 or more.
  /// The length of a tick does not change.
  void set_time_scale(double scale);
  double time_scale() const { return scale_; }

  /// Returns how far game time is between the last tick and the next, from 0 to 1. Use it to interpolate between the
  /// last two states when you draw.
  double fraction() const;
  /// Returns the time of the current tick. Call it from a tick inside `run`.
  TickTime tick_time() const;

  /// Returns how many ticks have begun.
  std::int64_t ticks() const { return ticks_; }
  /// Returns the total game time that was dropped because of `max_catch_up`.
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

/// One of the game's buttons, given as an enum or a number from 0 to 63.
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

/// The state of the buttons for one tick. A short tap is pressed, held and released on the same tick.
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

/// Keeps each press and release until a tick has seen it. Any thread may call `set`. Only the logic thread may call the
/// other functions.
class InputLatch {
 public:
  /// Records whether a button is down. Repeating the same value changes nothing, so key repeat and polling are safe.
  void set(Button button, bool down);

  /// Returns the buttons for this tick, so call it once a tick. It gives at most one press and one release of each
  /// button. Any more wait for the following ticks.
  Buttons take();
  /// Discards the waiting presses and releases, such as those made in a menu. A button that is down stays held.
  void clear();

 private:
  using Counts = std::array<std::uint32_t, Button::count>;

  Counts snapshot() const;

  // How many times each button has changed. A button is down when its count is odd.
  std::array<std::atomic<std::uint32_t>, Button::count> changes_{};
  Counts seen_{};
};

/// Passes the newest copy of a state from one writing thread to one reading thread. Neither thread ever waits, and the
/// reader never sees a partly written state.
template <class T>
class Latest {
 public:
  /// Two states that were published one directly after the other.
  struct Frame {
    T previous;
    T current;
    TickTime time{};  ///< The time of `current`.
  };

  explicit Latest(const T& first = T()) : frames_{{{first, first}, {first, first}, {first, first}}}, last_(first) {}

  /// Publishes a new state. Only the writing thread may call this.
  void publish(const T& state, TickTime time = {}) {
    Frame& frame = frames_[writing_];
    frame.previous = last_;
    frame.current = state;
    frame.time = time;
    last_ = state;
    writing_ = spare_.exchange(writing_ | fresh) & ~fresh;
  }

  /// Returns the newest frame, which does not change until the next `read`. Only the reading thread may call this.
  const Frame& read() {
    if ((spare_ & fresh) != 0) reading_ = spare_.exchange(reading_) & ~fresh;
    return frames_[reading_];
  }

 private:
  // This is a triple buffer. Each thread owns one frame, and swaps it for the spare one. This bit is set in the spare
  // frame's index until the reader has taken that frame.
  static constexpr unsigned fresh = 4;

  std::array<Frame, 3> frames_;
  T last_;
  unsigned writing_ = 0;
  unsigned reading_ = 1;
  std::atomic<unsigned> spare_ = 2;
};

}  // namespace stance
