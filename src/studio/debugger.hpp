// Answers the page's requests about agents that are running, whoever steps them.
#pragma once

#include "studio/breakpoints.hpp"
#include "studio/recent_history.hpp"
#include "studio/workspace.hpp"

namespace stance::studio {

class Debugger {
 public:
  /// Call these around each tick, or each run of ticks.
  void prepare(Target& target);
  void look_for_stop(Target& target);

  /// Returns null for a method that is not about running agents. A method whose answer is a Status returns an empty
  /// object, to which the caller adds the status.
  json answer(const Request& request, const Workspace& workspace, Target& target);
  json status(const Target& target, bool has_map) const;
  /// Forgets the followed agent, its history and the breakpoints.
  void forget_page();

  /// Returns true if it has cleared the history, because that lacks this agent.
  bool follow(const Target& target, std::uint32_t agent);

  RecentHistory history;
  std::string followed_name;
  json stop;  // null, or Status.stop

 private:
  Breakpoints breakpoints_;
  std::uint32_t followed_ = 0;
  std::uint32_t session_ = 1;
};

/// The answer to `apply`.
json reload_json(const Result<Changes>& changed);

}  // namespace stance::studio
