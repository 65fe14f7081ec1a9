// Moves saved agents into a world whose charts may have been edited.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "persist/migration.hpp"
#include "persist/snapshot.hpp"

namespace stance::detail {

class AgentTransfer {
 public:
  /// Adds a row for an agent to its crowd in the snapshot, and fills it. The snapshot's directory must already hold the
  /// agent. Returns true if the agent will have to enter other states.
  bool add(AgentId id, const AnyOwner& owner, const SavedAgent& saved, const Migration& migration,
           WorldSnapshot& snapshot) {
    snapshot.agents.add_row(id, owner);
    const std::uint32_t first = size_of(unset_);
    const Migration::Outcome outcome = migration.apply(saved, snapshot.agents.agent(id), snapshot.clock.now, unset_);
    if (outcome.needs_repair) to_repair_.emplace_back(id.number, added_since(first, unset_));
    return outcome.must_move;
  }

  /// Puts the snapshot into the world, and repairs the agents that need it, in the order of spawning.
  void finish(const WorldSnapshot& snapshot, const std::vector<Role>& roles, WorldRuntime& world) {
    restore_snapshot(world, snapshot, roles);
    // A new variable may take its first value from the agent's row of the agents table.
    std::unordered_map<std::uint64_t, std::pair<const AgentRow*, const WorldProgram::Chart*>> rows;
    for (const std::shared_ptr<const LoadedDraft>& draft : world.drafts) {
      for (const AgentRow& row : draft->compiled.agents)
        rows[hash_name(row.name)] = {&row, &draft->compiled.charts[row.chart]};
    }
    std::sort(to_repair_.begin(), to_repair_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    world.run_step([&] {
      for (const auto& [id, unset] : to_repair_) {
        const Agent agent = world.agents.agent({id});
        const auto* naming = unset.empty() ? nullptr : world.agents.directory.naming_of({id});
        const auto row = naming == nullptr ? rows.end() : rows.find(hash_name(naming->second.name));
        const bool has_row = row != rows.end() && row->second.second->program.get() == agent.program;
        world.interpreter.select(agent);
        world.interpreter.repair(unset.of(unset_),
                                 static_cast<std::int32_t>(naming == nullptr ? 1 : id - naming->first + 1),
                                 has_row ? row->second.first->starts : std::span<const StartOverride>{},
                                 has_row ? row->second.second->code : agent.program->code);
      }
    });
  }

 private:
  std::vector<std::pair<std::uint32_t, Range>> to_repair_;  // each agent's id, and its part of `unset_`
  std::vector<Slot> unset_;                                 // the variables that have no value yet
};

}  // namespace stance::detail
