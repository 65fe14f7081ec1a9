// How a world takes its sheets' requests to spawn and to remove, and carries them out in the last part of a tick.
#pragma once

#include <cstdint>
#include <string>

#include "world/world_runtime.hpp"

namespace stance::detail {

void ask_spawn(WorldRuntime& world, AgentId by, const command::AskSpawn& spawn);
void ask_removal(WorldRuntime& world, AgentId agent);
void ask_group_removal(WorldRuntime& world, std::uint64_t group);

/// The limit that so many more newcomers would pass, for a message. It is empty if there is room for them.
std::string find_limit(const WorldRuntime& world, const SpawnSite& site, std::uint32_t count);

/// How many newcomers to a group have been asked for: by this agent or, if it is `none`, by any.
std::uint32_t count_newcomers(const WorldRuntime& world, std::uint64_t group, AgentId asker);

void carry_out_requests(WorldRuntime& world);

}  // namespace stance::detail
