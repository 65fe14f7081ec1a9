// An agent's own time, which can stand still or pass at another speed than that of its world or machine.
#pragma once

#include <algorithm>

#include "runtime/clock.hpp"

namespace stance::detail {

struct AgentClock {
  double now = 0;           // in ticks. Timers, `elapsed` and `defer` count by it.
  double frozen_until = 0;  // on the host's clock. It is 0 again once that time has passed.
  float timescale = 1;
  float dt = 0;
  bool misses_tick = false;  // The agent is passed over on the tick that is running.

  /// The clock of a new agent.
  static AgentClock like(const Clock& host) { return {.now = host.now, .dt = host.dt}; }

  friend bool operator==(const AgentClock&, const AgentClock&) = default;

  bool is_frozen(const Clock& host) const { return !reached(host.now, frozen_until); }
  bool has_valid_timescale() const { return timescale > 0 && is_finite(timescale); }
  bool misses_next_tick(const Clock& host) const { return is_frozen(host) || !has_valid_timescale(); }

  /// Whether it is just as the clock of a new agent would be. Then saves and hashes leave it out.
  bool is_like(const Clock& host) const {
    return now == host.now && timescale == 1 && dt == host.dt && !is_frozen(host);
  }

  /// Adding 0 turns -0 into 0, so that equal clocks have equal bits.
  void set_timescale(float scale) { timescale = scale + 0.0F; }

  void freeze(const Clock& host, float seconds) {
    if (const std::int64_t ticks = host.delay(seconds); ticks > 0)
      frozen_until = larger(frozen_until, host.now + static_cast<double>(ticks));
  }

  /// Starts a tick that is `ticks` long and has the given `host_dt`. Call it before the host's clock moves on.
  void advance(const Clock& host, double ticks, float host_dt) {
    if (!is_frozen(host)) frozen_until = 0;
    misses_tick = misses_next_tick(host);
    if (misses_tick) return;
    now += ticks * timescale;
    dt = timescale == 1 ? host_dt : host.seconds(ticks * timescale);
  }
};

}  // namespace stance::detail
