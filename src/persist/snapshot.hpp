// All the state of a world, apart from the world. It is what a Snapshot holds. A restore or a reload also builds one
// first, so that nothing changes if it is refused.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

struct WorldSnapshot : WorldState {
  Clock clock;
  BatchScheduler::Snapshot buckets;
  MailQueue::Snapshot mail;
};

/// It reuses the memory that the snapshot has.
void take_snapshot(const WorldRuntime& world, WorldSnapshot& snapshot);

/// It runs no hook. Each role gives its agents their owners.
void restore_snapshot(WorldRuntime& world, const WorldSnapshot& snapshot, const std::vector<Role>& roles);

}  // namespace stance::detail
