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
std::shared_ptr<LoadedDraft> prepare_draft(WorldRuntime& world, const Draft& draft,
                                           std::span<const std::shared_ptr<const Program>> built, Compilation& errors);

/// The two halves of loading a prepared draft, inside a step. The first runs no agent, and does not depend on the seed.
void add_draft(WorldRuntime& world, const std::shared_ptr<const LoadedDraft>& draft);
void start_draft(WorldRuntime& world, const LoadedDraft& draft, const std::vector<Role>& roles,
                 const MoreInputs& more_inputs = {});

Result<> load_draft(WorldRuntime& world, const Draft& draft, const std::vector<Role>& roles);

/// Runs the rows of a draft's inputs table that are due on this tick.
void run_scheduled_inputs(WorldRuntime& world, const LoadedDraft& draft);
/// Runs those that are due after this tick. Each is like an input of the game's, which delivers its mail at once.
void run_late_inputs(WorldRuntime& world, const LoadedDraft& draft);
void run_late_input(WorldRuntime& world, const LoadedDraft& draft, std::uint32_t row);
/// Runs one row now, for the agents for which its time is `tick`.
void run_input_row(WorldRuntime& world, const LoadedDraft& draft, std::uint32_t number, std::int64_t tick);

/// Compiles and runs one row of inputs that the game gives.
Result<> run_input(WorldRuntime& world, const Input& input);

}  // namespace stance::detail
