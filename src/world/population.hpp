// How agents are added to a world, removed from it, put into groups and changed by the game.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

/// The number of a chart's crowd. The crowd is made if the world has none for any version of the chart.
std::uint16_t crowd_for(WorldRuntime& world, const std::shared_ptr<const Program>& program);
/// Why the world cannot take this chart. It is empty if it can.
std::string chart_error(const WorldRuntime& world, const Program& program);

// Each of these checks a request at once. From inside a step, the change then waits for the end of the step.
AgentId request_spawn(WorldRuntime& world, const command::SpawnArguments& spawn);
bool request_removal(WorldRuntime& world, AgentId id, Exits exits);
bool request_state(WorldRuntime& world, AgentId id, const Name& state);

// These make the changes. Each does nothing if the agent has been removed meanwhile.
void add_agent(WorldRuntime& world, AgentId id, const command::Start& start);
void erase_agent(WorldRuntime& world, AgentId id, Exits exits);
void enter_state(WorldRuntime& world, AgentId id, StateIndex state);

/// Gives an agent that has an id and a crowd its row there.
void add_row(WorldRuntime& world, AgentId id, const AnyOwner& owner);
/// Gives an agent that has a row its variables, and enters its states. `starts` are part of `code`.
void start_agent(WorldRuntime& world, AgentId id, std::int32_t index, std::span<const StartOverride> starts,
                 const Code& code, StateIndex entry = missing);

bool set_variable(WorldRuntime& world, AgentId id, const Name& variable, const Value& value);
/// The agent must have a row.
void write_variable(WorldRuntime& world, AgentId id, Slot variable, Word word);

bool join_group(AgentDirectory& directory, AgentId id, std::string_view group);
bool leave_group(AgentDirectory& directory, AgentId id, std::string_view group);
/// Once there are many empty groups, it forgets those that no sheet names and no letter is addressed to.
void forget_empty_groups(WorldRuntime& world);

}  // namespace stance::detail
