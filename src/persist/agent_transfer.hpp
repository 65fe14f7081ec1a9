// Moves saved agents into a world whose charts may have been edited.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "persist/migration.hpp"
#include "persist/snapshot.hpp"

namespace stance::detail {

/// Runs Interpreter::repair. A variable that is `unset` may take its first value from the agent's row of the agents
/// table.
inline void repair_agent(WorldRuntime& world, AgentId id, std::pair<std::string_view, std::uint32_t> row_and_index,
                         std::span<const Slot> unset) {
  const Agent agent = world.agents.agent(id);
  const FoundRow found = unset.empty() ? FoundRow{} : find_row(world.drafts, hash_name(row_and_index.first));
  const bool has_row = found.row != nullptr && found.chart->program.get() == agent.program;
  world.interpreter.select(agent);
  world.interpreter.repair(unset, static_cast<std::int32_t>(row_and_index.second),
                           has_row ? found.row->starts : std::span<const StartOverride>{},
                           has_row ? found.chart->code : agent.program->code);
  world.note_change(id);
}

class AgentTransfer {
 public:
  /// Adds a row for an agent to its crowd in the snapshot, and fills it. The snapshot's directory must already hold the
  /// agent. Returns true if the agent will have to enter other states.
  bool add(AgentId id, const AnyOwner& owner, const SavedAgent& saved, const Migration& migration,
           WorldSnapshot& snapshot) {
    const AgentLocation& location = snapshot.agents.add_row(id, owner, saved.clock);
    if (!saved.kept.empty()) snapshot.agents.crowds[location.crowd].make_room_for_kept();
    const std::uint32_t first = size_of(unset_);
    const Migration::Outcome outcome = migration.apply(saved, snapshot.agents.agent(id), unset_);
    if (outcome.needs_repair) to_repair_.emplace_back(id.number, added_since(first, unset_));
    return outcome.must_move;
  }

  /// Puts the snapshot into the world, and repairs the agents that need it, in the order of spawning.
  void finish(const WorldSnapshot& snapshot, const std::vector<Role>& roles, WorldRuntime& world) {
    restore_snapshot(world, snapshot, roles);
    std::sort(to_repair_.begin(), to_repair_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    world.run_step([&] {
      for (const auto& [id, unset] : to_repair_) {
        repair_agent(world, {id}, world.agents.directory.row_and_index({id}), unset.of(unset_));
      }
    });
  }

 private:
  std::vector<std::pair<std::uint32_t, Range>> to_repair_;  // each agent's id, and its part of `unset_`
  std::vector<Slot> unset_;                                 // the variables that have no value yet
};

}  // namespace stance::detail
