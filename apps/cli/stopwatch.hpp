// The wall clock's part in a stretch of ticks: keeping pace and showing progress.
#pragma once

#include <chrono>
#include <cstdint>

namespace stance::cli {

class Console;

class Stopwatch {
 public:
  /// Sleeps toward this many seconds from the start, but only for a moment. False if that time has come.
  bool nap_until(double seconds) const;
  void show_progress(std::int64_t done, std::int64_t total, Console& console);

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  double elapsed() const { return Seconds{Clock::now() - start_}.count(); }

  Clock::time_point start_ = Clock::now();
  double next_progress_ = 0.5;  // A short run shows none.
};

}  // namespace stance::cli
