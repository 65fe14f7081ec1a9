// Remembers the agents of a batch that never settled, so that a crowd of such agents is stopped quickly.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "backends/batch/chart_analysis.hpp"
#include "runtime/agent.hpp"
#include "runtime/commands.hpp"

namespace stance::detail {

class StoppedAgents {
 public:
  /// All that decides how an agent settles, if ChartAnalysis::settles_alike holds.
  struct Settling {
    Settling(const Agent& agent, const Footprint& its_slots, std::span<const IncomingMessage> its_raised,
             std::uint32_t its_rounds);

    const Footprint* slots;
    std::vector<Wide> values;
    AgentClock clock;
    std::vector<IncomingMessage> raised;
    std::uint32_t rounds;
  };

  void clear();
  bool has_any() const { return !lowest_ids_.empty(); }

  void note_report(AgentId id);
  /// A world lists only the errors of the first few agents of a tick. This is false if so many come before this one.
  bool would_be_reported(AgentId id) const {
    return lowest_ids_.size() <= limits::reports_per_tick || id.number < lowest_ids_.back();
  }

  /// The agent has been stopped, and has neither drawn nor given a command on the way.
  void remember(Settling before, const Agent& agent);
  /// If the agent is about to settle as that one did, this gives it the same end and returns true.
  bool repeat(const Agent& agent, std::span<const IncomingMessage> raised, std::uint32_t rounds) const;

 private:
  std::vector<std::uint32_t> lowest_ids_;  // in ascending order
  const Program* program_ = nullptr;
  std::optional<Settling> before_;
  std::vector<Wide> after_;
};

}  // namespace stance::detail
