// The fixed-rate loop, and the latch that hands button presses to its ticks.
#include "stance/loop.hpp"

#include <algorithm>
#include <cmath>

#include "stance/detail/floats.hpp"

namespace stance {
namespace {

// A tick this close to due runs early and is paid for later. So frames of exactly one tick never run none and then two.
constexpr double tick_tolerance = 1e-6;
// This limit keeps the sums finite and their whole ticks exact, even after an absurdly long frame.
constexpr double most_ticks = 0x1p40;
// These are in seconds. The longest sleep limits how late `run` notices another thread's request.
constexpr double shortest_sleep = 1e-6;
constexpr double longest_sleep = 0.01;

int catch_up_ticks(const LoopOptions& options) {
  detail::require(detail::is_finite(options.rate) && options.rate > 0, "a rate must be finite and above 0");
  detail::require(options.max_catch_up.count > 0, "LoopOptions::max_catch_up must be above 0");
  return static_cast<int>(
      detail::clamped(std::ceil(options.max_catch_up.count * options.rate - tick_tolerance), 1.0, 0x1p30));
}

}  // namespace

double TickTime::fraction(Seconds now) const {
  const double passed = now.count - due.count;
  return length.count > 0 && passed < length.count ? detail::larger(0.0, passed / length.count) : 1;
}

Loop::Loop(LoopOptions options) : rate_(options.rate), max_ticks_(catch_up_ticks(options)) {}

void Loop::step() {
  pause();
  ++steps_asked_;
}

void Loop::set_time_scale(double scale) {
  detail::require(detail::is_finite(scale) && scale >= 0, "a time scale must be finite, and 0 or more");
  scale_ = scale;
}

double Loop::fraction() const { return detail::clamped(owed_, 0.0, 1.0); }

TickTime Loop::tick_time() const {
  if (speed_ == 0) return {.due = clock_};
  return {.due = clock_ - owed_ / speed_, .length = 1 / speed_};
}

void Loop::add(double seconds) {
  steps_due_ += steps_asked_.exchange(0);
  speed_ = paused_ ? 0 : detail::smaller(rate_ * scale_, most_ticks);
  if (detail::is_finite(seconds) && seconds > 0) owed_ += detail::smaller(seconds * speed_, most_ticks);

  // Only whole ticks are dropped, so the fraction goes on smoothly.
  const double excess = std::floor(owed_ + tick_tolerance) - max_ticks_;
  if (excess > 0) {
    owed_ -= excess;
    dropped_ = dropped_ + excess / rate_;
  }
}

void Loop::catch_up(Seconds now) {
  const double reading = detail::is_finite(now.count) ? now.count : clock_;
  add(reading - clock_);
  clock_ = reading;
}

bool Loop::take() {
  if (steps_due_ > 0) {
    --steps_due_;
  } else if (!paused_ && speed_ > 0 && owed_ + tick_tolerance >= 1) {
    owed_ -= 1;
  } else {
    return false;
  }
  ++ticks_;
  return true;
}

Seconds Loop::idle_time() const {
  return speed_ > 0 ? detail::clamped((1 - owed_) / speed_, shortest_sleep, longest_sleep) : longest_sleep;
}

void InputLatch::set(Button button, bool down) {
  std::atomic<std::uint32_t>& changes = changes_[button.index_];
  std::uint32_t count = changes;
  while ((count % 2 == 1) != down && !changes.compare_exchange_weak(count, count + 1)) {
  }
}

Buttons InputLatch::take() {
  const Counts changes = snapshot();
  Buttons buttons;
  for (std::size_t index = 0; index < Button::count; ++index) {
    const std::uint64_t bit = std::uint64_t{1} << index;
    for (int taken = 0; taken < 2 && seen_[index] != changes[index]; ++taken) {
      (++seen_[index] % 2 == 1 ? buttons.pressed_ : buttons.released_) |= bit;
    }
    if (seen_[index] % 2 == 1) buttons.held_ |= bit;
  }
  buttons.held_ |= buttons.pressed_;
  return buttons;
}

void InputLatch::clear() { seen_ = snapshot(); }

// Reads until two passes agree. One pass could see Attack but miss the Down that was pressed just before it.
InputLatch::Counts InputLatch::snapshot() const {
  Counts counts = seen_;
  Counts before;
  do {
    before = counts;
    std::copy(changes_.begin(), changes_.end(), counts.begin());
  } while (counts != before);
  return counts;
}

}  // namespace stance
