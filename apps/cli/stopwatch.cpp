// Uses the wall clock to pace a --realtime run and to show a progress bar.
#include "stopwatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "console.hpp"
#include "text.hpp"

namespace stance::cli {

bool Stopwatch::sleep_toward(double seconds) const {
  const double left = seconds - elapsed();
  if (left <= 0) return false;
  std::this_thread::sleep_for(Seconds{std::min(left, 0.05)});
  return true;
}

void Stopwatch::show_progress(std::string_view noun, std::uint64_t done, std::uint64_t total, Console& console) {
  const double now = elapsed();
  if (now < next_progress_) return;
  next_progress_ = now + 0.1;
  const double share = static_cast<double>(done) / static_cast<double>(total);
  console.show_progress(fmt::format(
      "[{:<20}] {:3.0f}%  {} {} of {}{}", std::string(static_cast<std::size_t>(share * 20), '#'), share * 100, noun,
      with_commas(done), with_commas(total), done == 0 ? "" : fmt::format(", {:.0f}s left", now / share - now)));
}

}  // namespace stance::cli
