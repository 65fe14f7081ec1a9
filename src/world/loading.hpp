// How a world takes in a draft: it spawns the agents table, and runs the inputs table.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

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
