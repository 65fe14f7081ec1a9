// Lets the game freeze a world's agents, and set their time scales.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

/// Returns false if the world has no such agent or group.
bool change_clocks(WorldRuntime& world, AgentId agent, const command::ChangeClock& change);

}  // namespace stance::detail
