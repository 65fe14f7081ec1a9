// What the `stance` program asks of a world, and the public API does not tell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "stance/world.hpp"

namespace stance::detail {

/// The fields of a message that this agent has received. It is empty unless the events table gives the event fields.
std::vector<Variable> fields_of(const World& world, AgentId recipient, const Message& message);

/// How a running agent's own time passes, and what it has deferred.
struct OwnTime {
  double frozen_ticks = 0;  // the coming ticks that it will miss
  float timescale = 1;
  std::vector<std::string> kept{};  // the events of each message, the oldest first
};

OwnTime own_time_of(const World& world, AgentId agent);

/// Whether the seed can make a difference.
bool may_draw(const World& world);

/// The tick that a run must reach so that every row of the inputs table has run. It is 0 if there is no such row.
std::int64_t last_input_tick(const World& world);

/// Whether a row of a sheet can spawn or remove agents.
bool agents_come_and_go(const World& world);
/// The rows of the agents table that a row of a sheet can spawn. A name may be listed more than once.
std::vector<std::string> spawned_rows(const World& world);

/// Whether this is a group of the agents table. It may have no members now.
bool is_listed_group(const World& world, std::string_view name);
/// Whether the agents table has an agent of this name, or a row whose newcomer could get it.
bool is_listed_agent(const World& world, std::string_view name);
bool is_in_group(const World& world, AgentId agent, std::string_view group);

}  // namespace stance::detail
