// Decides what --only and --hide leave in the log of a run.
#pragma once

#include <string_view>
#include <vector>

#include "commands.hpp"
#include "stance/world.hpp"

namespace stance::cli {

class LogFilter {
 public:
  LogFilter(const RunCommand& command, const World& world);

  /// Reports an error and returns false if --only names an agent or a group that the world cannot have.
  bool check_agents(Console& console) const;
  bool shows(const Record& record);
  bool shows_status() const { return shows_status_; }
  /// Returns the shared variables, unless they are hidden.
  std::vector<Variable> shared_variables() const;
  /// Returns the agents that are shown, in the order of spawning.
  std::vector<AgentId> agents();

 private:
  struct Choice {
    AgentId agent;
    bool is_shown = false;
  };

  bool hides(Record::Type type) const { return (hidden_types_ >> static_cast<unsigned>(type) & 1U) != 0; }
  bool shows(AgentId agent);
  bool selects(std::string_view selector, AgentId agent) const;
  Choice& choice_for(AgentId agent);

  const RunCommand& command_;
  const World& world_;
  unsigned hidden_types_ = 0;  // It has one bit for each type of record.
  bool shows_status_;
  std::vector<Choice> choices_;  // A cache of limited size, so that an agent's name is seldom compared twice.
};

/// Returns the group of a numbered agent, such as "mob" for "mob#3". Returns any other name unchanged.
std::string_view without_member_number(std::string_view name);

}  // namespace stance::cli
