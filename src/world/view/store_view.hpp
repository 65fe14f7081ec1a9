// Lets a world's agents see each other.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/world_view.hpp"
#include "world/view/captured_agents.hpp"

namespace stance::detail {

class WorldRuntime;

/// All that it holds is derived from the world, so snapshots and saves leave it out. The world tells it of changes only
/// while AgentStore::sees_others.
class StoreView final : public WorldView {
 public:
  StoreView(WorldRuntime& world, AgentStore& agents) : world_(world), agents_(agents) {}

  /// Anything may have changed, even the charts.
  void reset() { is_stale_ = true; }
  /// The variables and states of any agent may have changed.
  void note_all_changed() {
    if (is_ticking_) return;
    ++version_;
    changed_.clear();
    lists_changes_ = false;
  }
  /// This agent may have changed, or has been added or removed, or has joined or left a group.
  void note_change(AgentId id);

  // Between these two calls, it shows the world as it was at the first.
  void begin_ticking();
  void end_ticking();

  void read(const Property& property, std::span<const Word> ids, Word* values) override;
  std::uint32_t count(std::uint64_t group, AgentId asker) override;
  bool counts_alike() const override;
  void list_members(std::uint64_t group, std::vector<Word>& ids) override;
  bool is_member(std::uint64_t group, AgentId id) override;
  Changes changes() override;
  bool has_room_for(const SpawnSite& site, std::uint32_t count) const override;

 private:
  struct Count {
    std::uint64_t version = 0;
    std::uint32_t running = 0;
  };

  void refresh();
  void update_idle(AgentId id);
  const Group& members(std::uint64_t group) const;
  std::uint64_t version_of(const Group& group) const { return (version_ << 32U) + group.edits() + idle_.edits(); }

  WorldRuntime& world_;
  AgentStore& agents_;
  const Group nobody_{};

  bool is_stale_ = true;
  bool has_bound_variables_ = false;  // Those may change at any time.
  Group idle_;                        // the agents that are in the world, but not running
  std::uint64_t version_ = 1;
  bool lists_changes_ = false;  // A cache has asked for `changed_` in this version.
  std::vector<Word> changed_;
  std::unordered_map<std::uint64_t, Count> counts_;  // by group
  std::vector<StateIndex> states_;

  bool is_ticking_ = false;
  CapturedAgents captured_;
  std::unordered_map<std::uint64_t, Group> captured_groups_;  // those that charts name
  std::vector<AgentId> later_;                                // those whose status has changed meanwhile
};

}  // namespace stance::detail
