#include "stance/kit/timer.hpp"

#include <algorithm>
#include <utility>

#include "kit/time.hpp"
#include "stance/detail/floats.hpp"

namespace stance::kit {

Timer::Timer(TimerOptions options) : options_(std::move(options)), waiting_(options_.starts) {
  if (options_.starts) restart();
}

void Timer::update(Seconds dt) {
  const double step = checked(dt);
  if (!waiting_ || paused_) return;
  elapsed_ += step;
  while (waiting_ && !paused_ && elapsed_ + tolerance >= options_.wait.count) {
    elapsed_ -= options_.wait.count;
    waiting_ = options_.repeats;
    if (options_.on_timeout) options_.on_timeout();
    if (!options_.repeats) return;  // otherwise a restart with a wait of 0 would loop forever
  }
}

void Timer::restart() {
  detail::require(checked(options_.wait) > tolerance || !options_.repeats, "a repeating Timer needs a wait above 0");
  elapsed_ = 0;
  waiting_ = true;
  paused_ = false;
}

void Timer::restart(Seconds wait) {
  options_.wait = wait;
  restart();
}

double Timer::remaining() const { return waiting_ ? detail::larger(options_.wait.count - elapsed_, 0.0) : 0; }

}  // namespace stance::kit
