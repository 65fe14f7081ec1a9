// Spawns more agents of a row of the agents table, for a sheet or for the game.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/lookup.hpp"
#include "world/loading.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

/// It is valid until the world's charts or drafts are replaced.
class RowSpawner {
 public:
  /// If no agent of that row can be spawned, it returns nothing and fills in `error`.
  static std::optional<RowSpawner> find(WorldRuntime& world, std::string_view row, std::string& error);

  const Crowd& crowd() const { return world_->agents.crowds[crowd_]; }

  /// Gives the next newcomers a value in place of a variable's start.
  void give(const Assignment& assignment);

  /// Gives a newcomer its id, its name and its groups.
  AgentId add();
  AnyOwner owner_for(AgentId id) const { return owner_for_ != nullptr ? (*owner_for_)(id) : AnyOwner{}; }

  /// Gives it its row and its variables, and enters its states.
  void start(AgentId id, const AnyOwner& owner, AgentId by, StateIndex entry = missing) const;

  /// Whether the next newcomers may be copies of one that has just started. See starts_alike.
  bool can_copy(AgentId first, std::span<const Slot> differing) const;
  /// Adds such copies, for which the crowd must have room. `values` has the `differing` variables of each.
  void add_copies(AgentId first, std::uint32_t count, std::span<const Slot> differing, const Word* values);

 private:
  RowSpawner(WorldRuntime& world, const FoundRow& found);

  WorldRuntime* world_;
  const AgentRow* row_;
  const Code* code_;
  std::uint16_t crowd_;
  const OwnerFor* owner_for_ = nullptr;
  std::vector<StartOverride> starts_;
  std::uint32_t series_ = missing;  // until the first is added
  std::vector<std::uint32_t> groups_;
};

/// Checks the game's request at once. From inside a step, the newcomer starts at the end of the step.
AgentId request_newcomer(WorldRuntime& world, std::string_view row, const SpawnOptions& options);

}  // namespace stance::detail
