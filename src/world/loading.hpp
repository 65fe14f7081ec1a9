// How a world takes in a draft: it matches roles to charts, spawns the agents table, and runs the inputs table.
#pragma once

#include <functional>

#include "world/world_runtime.hpp"

namespace stance::detail {

using Programs = std::vector<std::shared_ptr<const Program>>;
using OwnerFor = std::function<AnyOwner(AgentId)>;

inline Programs programs_of(const std::vector<Role>& roles) {
  Programs programs;
  programs.reserve(roles.size());
  for (const Role& role : roles) programs.push_back(data_of(role).program);
  return programs;
}

inline bool have_same_owner(const Program& a, const Program& b) {
  return a.source->bindings.owner_type == b.source->bindings.owner_type;
}

/// The `owner_for` of the role for a crowd's chart. A role that holds a version of that very chart is best, and else
/// the last with its name and its type of owner. Null if there is no such role with owners.
const OwnerFor* find_owner_for(const std::vector<Role>& roles, const AgentStore& agents, std::size_t crowd);

/// Keeps the roles that have owners, for the newcomers of their charts. A role may count its calls, so it is copied
/// after it has been used.
void keep_roles(WorldRuntime& world, const std::vector<Role>& roles);

/// Finds the errors for which the world cannot spawn these rows of a draft's agents table.
void check_limits(const WorldRuntime& world, const WorldProgram& compiled, std::span<const AgentRow> rows,
                  Diagnostics& errors);
/// Spawns rows of a draft's agents table, inside a step.
void spawn_rows(WorldRuntime& world, const WorldProgram& compiled, std::span<const AgentRow> rows,
                const std::vector<Role>& roles);

/// Compiles a draft, and finds every error for which `load` would refuse it. It changes nothing.
std::shared_ptr<const LoadedDraft> prepare_draft(WorldRuntime& world, const Draft& draft,
                                                 std::span<const std::shared_ptr<const Program>> built,
                                                 Compilation& errors);

Result<> load_draft(WorldRuntime& world, const Draft& draft, const std::vector<Role>& roles);

/// Runs the rows of a draft's inputs table that are due on this tick.
void run_scheduled_inputs(WorldRuntime& world, const LoadedDraft& draft);

/// Compiles and runs one row of inputs that the game gives.
Result<> run_input(WorldRuntime& world, const Input& input);

}  // namespace stance::detail
