// Uses the wall clock to pace a --realtime run and to show a progress bar.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace stance::cli {

class Console;

class Stopwatch {
 public:
  /// Sleeps until `seconds` after the start, but for at most 50 ms. Returns false if that time had already passed.
  bool sleep_toward(double seconds) const;
  void show_progress(std::string_view noun, std::uint64_t done, std::uint64_t total, Console& console);
  /// The seconds since the start.
  double elapsed() const { return Seconds{Clock::now() - start_}.count(); }

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  Clock::time_point start_ = Clock::now();
  double next_progress_ = 0.5;  // In seconds. A shorter run shows no progress bar.
};

}  // namespace stance::cli
