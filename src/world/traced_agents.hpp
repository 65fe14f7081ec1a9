// Which agents of a world are traced. Traced agents tick one at a time, so in a large world only those are traced that
// some tracer follows.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "runtime/observers.hpp"
#include "runtime/trace_listener.hpp"
#include "world/agent_directory.hpp"

namespace stance::detail {

class TracedAgents {
 public:
  void update(const Observers& observers, const AgentDirectory& directory) {
    ids_.clear();
    const std::span<TraceListener* const> tracers = observers.tracers();
    is_selective_ = !tracers.empty() && std::all_of(tracers.begin(), tracers.end(), [&](const TraceListener* one) {
      return one->is_finished || (directory.everyone().size() > one->fully_traced_agents && one->list_followed(ids_));
    });
    if (!is_selective_) return ids_.clear();
    std::sort(ids_.begin(), ids_.end(), is_before);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
  }

  /// If it is false, all agents are traced, or the world has no tracer.
  bool is_selective() const { return is_selective_; }
  /// In ascending order. It is empty unless tracing is selective.
  std::span<const AgentId> ids() const { return ids_; }
  bool contains(AgentId id) const {
    return !is_selective_ || std::binary_search(ids_.begin(), ids_.end(), id, is_before);
  }

 private:
  static bool is_before(AgentId a, AgentId b) { return a.number < b.number; }

  bool is_selective_ = false;
  std::vector<AgentId> ids_;
};

}  // namespace stance::detail
