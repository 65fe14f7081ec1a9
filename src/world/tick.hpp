// The order of a world's tick: inputs, then every agent, then mail, then spawns and removals.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

void step(WorldRuntime& world, const MoreInputs& more_inputs = {});

/// Runs the part of an agent's tick that a batch has put off.
void finish_tick(WorldRuntime& world, AgentId agent, const command::FinishTick& rest);

/// Tells the trace listeners that a tick has ended, and shows them every agent.
void notify_of_tick_end(WorldRuntime& world);

}  // namespace stance::detail
