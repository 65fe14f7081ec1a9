// All agents of a world: the directory that finds each by its id, and a crowd for each chart, which holds their state.
#pragma once

#include <unordered_map>

#include "base/text.hpp"
#include "world/agent_directory.hpp"
#include "world/crowd.hpp"

namespace stance::detail {

/// A copy of the store is a snapshot of it.
struct AgentStore {
  /// A chart that has been replaced stays listed while the game holds it, so an old handle spawns the new version.
  struct CrowdNumber {
    std::weak_ptr<const Program> program;
    std::uint16_t number = 0;
  };

  AgentDirectory directory;
  Group in_order;  // the agents of charts that have Program::ticks_in_order
  StableVector<Crowd> crowds;
  CopyOnWrite<std::unordered_map<const Program*, CrowdNumber>> crowd_numbers;
  bool sees_others = false;  // Some code of the world looks at other agents.

  /// Its program is null if the agent is not in the world, or still waits to be spawned.
  Agent agent(AgentId id) {
    AgentLocation* location = directory.locate(id);
    if (location == nullptr || location->row == missing) return {};
    return crowds[location->crowd].agent(location->row, &location->status);
  }

  /// Null for a number that no crowd has, such as `missing`.
  Crowd* crowd(std::size_t number) { return number < crowds.size() ? &crowds[number] : nullptr; }

  /// The agent must have a row.
  AnyOwner owner(AgentId id) const { return crowds[directory.locate(id)->crowd].owner(directory.locate(id)->row); }

  /// The number of the crowd of any version of this chart. `missing` if it has none.
  std::size_t crowd_of(const Program& program) const {
    const auto found = crowd_numbers->find(&program);
    return found == crowd_numbers->end() || found->second.program.expired() ? missing : found->second.number;
  }

  /// The crowd that has this name and comes after so many others of the same name. `missing` if there is none.
  std::size_t find_crowd(std::string_view name, std::size_t earlier_of_that_name) const {
    for (std::size_t number = 0; number < crowds.size(); ++number) {
      if (same_name(crowds[number].program().name, name) && earlier_of_that_name-- == 0) return number;
    }
    return missing;
  }

  /// How many crowds before this one have the same name.
  std::size_t earlier_of_name(std::size_t crowd) const {
    std::size_t count = 0;
    for (std::size_t number = 0; number < crowd; ++number) {
      count += same_name(crowds[number].program().name, crowds[crowd].program().name) ? 1U : 0U;
    }
    return count;
  }

  /// Gives an agent that has an id and a crowd its row there, with all slots 0.
  const AgentLocation& add_row(AgentId id, const AnyOwner& owner, const AgentClock& clock) {
    AgentLocation& location = *directory.locate(id);
    location.row = crowds[location.crowd].add(id, owner, clock);
    if (!crowds[location.crowd].program().ticks_in_order) {
      in_order.remove(id);  // A reload may have changed that.
    } else if (!in_order.contains(id)) {
      in_order.add(id, 1);
    }
    return location;
  }
};

/// The memory that one agent of a chart takes.
inline std::uint64_t agent_bytes(const Program& program) {
  return program.schema.words * sizeof(Word) + program.schema.wides * sizeof(Wide) + sizeof(AgentId) +
         sizeof(AgentLocation) + program.schema.lists().size() * sizeof(std::vector<Word>) +
         (program.changes_clock_in_tick ? sizeof(AgentClock) : 0) +
         (program.has_defer_rules ? sizeof(KeptMessages) : 0);
}

inline std::string too_much_memory(std::size_t limit) {
  return "these agents need too much memory: the limit is " + with_commas(limit) + " bytes (max_agent_bytes)";
}

}  // namespace stance::detail
