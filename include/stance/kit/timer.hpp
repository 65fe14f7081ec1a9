// `Timer`, a countdown that the game advances itself.
#pragma once

#include <functional>

#include "stance/message.hpp"

namespace stance::kit {

struct TimerOptions {
  Seconds wait{};  ///< The time until the timeout. It must be above 0 if the timer repeats.
  bool repeats = false;
  bool starts = true;  ///< If false, the timer is idle until `restart`, like a ready cooldown.
  /// The callback may restart or pause its timer, but must not destroy it or assign to it.
  std::function<void()> on_timeout{};
};

class Timer {
 public:
  Timer() : Timer(TimerOptions{}) {}
  explicit Timer(TimerOptions options);

  /// Advances the timer, which times out once for each wait that has passed. A repeating timer carries the leftover
  /// time into its next wait, so it does not drift.
  void update(Seconds dt);

  /// Starts the timer again from 0, even if it was paused. If you give `wait`, it replaces the old wait.
  void restart();
  void restart(Seconds wait);
  void pause() { paused_ = true; }
  void resume() { paused_ = false; }

  /// Returns whether a timeout is still to come, even if the timer is paused.
  bool waiting() const { return waiting_; }
  bool paused() const { return paused_; }
  /// Returns the seconds until the next timeout, or 0 if no timeout is to come.
  double remaining() const;

 private:
  TimerOptions options_;
  double elapsed_ = 0;
  bool waiting_;
  bool paused_ = false;
};

}  // namespace stance::kit
