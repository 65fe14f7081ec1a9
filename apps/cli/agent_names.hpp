// Names agents and values for the text format. A removed agent keeps the name that it had.
#pragma once

#include <string>

#include "debug/removed_names.hpp"
#include "stance/world.hpp"

namespace stance::cli {

class AgentNames {
 public:
  explicit AgentNames(const World& world) : world_(world) {}

  /// Call this while the agent is still in the world.
  void note_removal(AgentId agent) { removed_.add(agent, world_.name(agent)); }

  /// Returns an agent's name as printable text.
  std::string of(AgentId agent) const;
  /// Returns a value as printable text, written as it would be in a sheet.
  std::string text(const Value& value) const;

 private:
  const World& world_;
  detail::RemovedNames removed_;
};

/// Returns true if an agent that is not in the world now may have had this name, or may get it later.
bool may_come_or_go(const World& world, std::string_view name);

}  // namespace stance::cli
