// Agents on their way onto new charts.
#pragma once

#include <algorithm>
#include <vector>

#include "persist/migration.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

class Ward {
 public:
  /// Gives an agent of the image, which has its id and its crowd, a row there. True if it must enter other states.
  bool admit(AgentId id, void* owner, const Portrait& portrait, const Migration& migration, WorldImage& image) {
    Address& address = *image.roster.address(id);
    Crowd& crowd = image.crowds[address.crowd];
    address.row = crowd.add(id, owner);
    const std::uint32_t first = size_of(fresh_);
    const Migration::Outcome outcome =
        migration.apply(portrait, crowd.agent(address.row, &address.status), image.clock.now, fresh_);
    if (outcome.needs_mending) patients_.push_back({id, added_since(first, fresh_)});
    return outcome.must_move;
  }

  /// Puts the image into the world, and lets the agents mend in the order of spawning.
  void discharge(const WorldImage& image, const std::vector<Role>& roles, WorldRuntime& world) {
    std::sort(patients_.begin(), patients_.end(),
              [](const auto& a, const auto& b) { return a.id.number < b.id.number; });
    world.restore(image, roles);
    world.mend(patients_, fresh_);
  }

 private:
  std::vector<WorldRuntime::Patient> patients_;
  std::vector<Slot> fresh_;
};

}  // namespace stance::detail
