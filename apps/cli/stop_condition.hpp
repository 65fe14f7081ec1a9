// Tests the condition of the prompt's `until` command. The test runs in a copy of the world, so that it cannot change
// the run, even if it draws random numbers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "console.hpp"
#include "stance/world.hpp"

namespace stance::cli {

class StopCondition {
 public:
  /// `who` is an agent or a group. If it is empty, the condition is for every agent whose chart has all its names.
  StopCondition(const World& world, std::string_view who, std::string_view condition, Console& console);
  StopCondition(const StopCondition&) = delete;
  StopCondition& operator=(const StopCondition&) = delete;

  /// Returns true if the run should stop now, and then says why. That is so if the condition holds for an agent, has an
  /// error, or can no longer be tested for an agent.
  bool is_reached();

 private:
  bool choose_agents();
  void add_stand_ins();
  bool has_lost_an_agent();
  std::vector<AgentId> agents_named(std::string_view name) const;
  Result<> evaluate(std::string_view who);
  bool stop(const std::string& reason);

  const World& world_;
  Console& console_;
  std::string who_;
  std::string condition_;
  World copy_;
  Snapshot snapshot_;
  std::vector<std::string> tested_names_;  // These are agents or groups. It is empty before the first test.
  std::vector<AgentId> tested_agents_;     // Those that were running at the first test, and are still in the world.
  AgentId holds_for_;
  bool is_bool_ = true;
};

}  // namespace stance::cli
