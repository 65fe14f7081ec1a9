// How agents are added to a world, removed from it, put into groups and changed by the game.
#pragma once

#include <optional>
#include <vector>

#include "runtime/lookup.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

/// The number of a chart's crowd. The crowd is made if the world has none for any version of the chart.
std::uint16_t crowd_for(WorldRuntime& world, const std::shared_ptr<const Program>& program);
/// Why the world cannot take this chart. It is empty if it can.
std::string chart_error(const WorldRuntime& world, const Program& program);

/// The game's options for a spawn, with their names looked up.
struct CheckedSpawn {
  std::uint16_t crowd = 0;
  StateIndex entry = missing;
  std::vector<StartOverride> starts{};
};

/// If the agent cannot be spawned, it reports why and returns nothing.
std::optional<CheckedSpawn> check_spawn(WorldRuntime& world, const std::shared_ptr<const Program>& chart,
                                        std::string_view name, const SpawnOptions& options);

/// Adds a value to a list that is in the order of the variables, or replaces the one that it has.
void give_start(std::vector<StartOverride>& starts, const Assignment& assignment);

/// A chart that was built from other sheets may name agents that this world does not have. If the world forwards mail,
/// this makes them remote.
void add_remotes_named_by(WorldRuntime& world, const Program& program);

/// Makes a change now or, from inside a step, at the end of that step.
void request_change(WorldRuntime& world, const Command& change);

// Each of these checks a request at once. From inside a step, the change then waits for the end of the step.
AgentId request_spawn(WorldRuntime& world, const command::SpawnArguments& spawn);
bool request_removal(WorldRuntime& world, AgentId id, Exits exits);
bool request_state(WorldRuntime& world, AgentId id, const Name& state);

// These make the changes. Each does nothing if the agent has been removed meanwhile.
void add_agent(WorldRuntime& world, AgentId id, const command::Start& start);
void erase_agent(WorldRuntime& world, AgentId id, Exits exits, bool is_by_sheet = false);
void enter_state(WorldRuntime& world, AgentId id, StateIndex state);

/// Gives an agent that has an id and a crowd its row there.
void add_row(WorldRuntime& world, AgentId id, const AnyOwner& owner);
void add_row(WorldRuntime& world, AgentId id, const AnyOwner& owner, const AgentClock& clock);
/// Gives an agent that has a row its variables, and makes it running. `starts` are part of `code`.
void give_variables(WorldRuntime& world, AgentId id, std::int32_t index, std::span<const StartOverride> starts,
                    const Code& code);

/// Tells the observers of an agent that has its variables, and enters its states.
void start_agent(WorldRuntime& world, AgentId id, AgentId by = {}, StateIndex entry = missing);

bool set_variable(WorldRuntime& world, AgentId id, const Name& variable, const Value& value);
/// The agent must have a row.
void write_variable(WorldRuntime& world, AgentId id, Slot variable, Word word);

bool join_group(WorldRuntime& world, AgentId id, std::string_view group);
bool leave_group(WorldRuntime& world, AgentId id, std::string_view group);
/// Once there are many empty groups, it forgets those that no sheet names and no letter is addressed to.
void forget_empty_groups(WorldRuntime& world);

}  // namespace stance::detail
