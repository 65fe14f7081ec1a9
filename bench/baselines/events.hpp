// The workload of one machine that gets random events. It has five states and four events. In every state, each event
// leads to another state and runs its own action.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "implementation.hpp"

namespace bench {

inline constexpr int ring_states = 5;
inline constexpr int ring_events = 4;

constexpr int ring_target(int state, int event) { return (state + event + 1) % ring_states; }

struct Accumulator {
  template <int state, int event>
  void count() {
    sum = sum * 3 + state * ring_events + event;
  }

  std::uint64_t sum = 0;
};

inline std::vector<std::uint8_t> random_events() {
  std::mt19937 generator{1};
  std::vector<std::uint8_t> events(machine_steps);
  for (std::uint8_t& event : events) event = static_cast<std::uint8_t>(generator() % ring_events);
  return events;
}

}  // namespace bench
