// A copy of all the state of a world, which is what a Snapshot holds. A restore or a reload also builds one first, so
// that the world does not change if it is refused.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

struct WorldSnapshot : WorldState {
  Clock clock;
  BatchScheduler::Snapshot buckets;
  MailQueue::Snapshot mail;
};

std::size_t bytes_of(const WorldSnapshot& snapshot);

/// Copies the world into the snapshot, reusing the snapshot's memory.
void take_snapshot(const WorldRuntime& world, WorldSnapshot& snapshot);

/// Copies the snapshot into the world, without running hooks. Each role supplies the owners of its chart's agents.
void restore_snapshot(WorldRuntime& world, const WorldSnapshot& snapshot, const std::vector<Role>& roles);

}  // namespace stance::detail
