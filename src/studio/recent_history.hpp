// Keeps a trace of the last ticks, in bounded memory.
#pragma once

#include <deque>

#include "studio/listeners.hpp"

namespace stance::studio {

/// A trace cannot drop its start. So a second one begins when the first is half full, and then takes its place.
class RecentHistory {
 public:
  static constexpr std::int64_t ticks = 600;
  /// In a world of up to this many agents, all are traced.
  static constexpr std::size_t few_agents = 12;

  /// Call it before each tick. `followed` may be empty. `count` is the number of agents that the world has, or will.
  void prepare(Target& target, const std::string& followed, std::size_t count);
  void clear() { traces_.clear(); }
  /// Whether the trace holds every agent, so that following another one needs no new trace.
  bool has_everyone(const Target& target) const;
  /// Returns empty text if there is no trace.
  std::string json() const { return traces_.empty() ? "" : traces_.front().log->json(); }

 private:
  struct Trace {
    std::int64_t first_tick = 0;
    std::shared_ptr<detail::TraceLog> log;
    Listeners recorders;
  };

  std::deque<Trace> traces_;
  std::int64_t last_tick_ = 0;
};

}  // namespace stance::studio
