// Turns times of an agent's own clock into ticks of its world or machine.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/agent_clock.hpp"

namespace stance::detail {

/// The number of coming ticks that a frozen agent will miss. It is 0 if the agent is not frozen.
double frozen_ticks(const AgentClock& own, const Clock& host);

/// A time that an agent waits for. A freeze or a new time scale moves the tick on which it comes.
struct Deadline {
  enum class Kind : std::uint8_t {
    timer,         // Its tick is the first on which the timer is due.
    kept_message,  // Its tick is the last on which the message is kept.
    freeze,        // Its tick is the last that the agent misses. Only this time is on the host's clock.
  };

  Kind kind = Kind::timer;
  double time = 0;

  /// Returns its tick, if nothing changes the clock after `tick`, which has just ended. That is null for a time that is
  /// never reached, and [0] while the time scale stops the clock.
  std::string json(const AgentClock& own, const Clock& host, std::int64_t tick) const;
};

}  // namespace stance::detail
