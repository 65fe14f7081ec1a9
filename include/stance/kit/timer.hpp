// A wait that the game counts down itself.
#pragma once

#include <functional>

#include "stance/message.hpp"

namespace stance::kit {

struct TimerOptions {
  Seconds wait{};  ///< Above 0 if it repeats.
  bool repeats = false;
  bool starts = true;                  ///< Otherwise it is idle until `restart`, like a cooldown that is ready.
  std::function<void()> on_timeout{};  ///< It may restart or pause its timer, but not destroy or assign to it.
};

class Timer {
 public:
  Timer() : Timer(TimerOptions{}) {}
  explicit Timer(TimerOptions options);

  /// Times out once for each wait that has passed. A repeating timer keeps the remainder, so it does not drift.
  void update(Seconds dt);

  /// Starts from 0, also if paused. `wait` replaces the old one.
  void restart();
  void restart(Seconds wait);
  void pause() { paused_ = true; }
  void resume() { paused_ = false; }

  /// Whether a timeout is still to come, paused or not.
  bool waiting() const { return waiting_; }
  bool paused() const { return paused_; }
  /// Seconds to the next timeout; 0 if there is none to come.
  double remaining() const;

 private:
  TimerOptions options_;
  double elapsed_ = 0;
  bool waiting_;
  bool paused_ = false;
};

}  // namespace stance::kit
