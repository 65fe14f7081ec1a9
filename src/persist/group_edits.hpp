// Applies an edit of the agents table's `group` column to the agents that are running.
#pragma once

#include "world/world_runtime.hpp"

namespace stance::detail {

/// `world` has its new drafts already. A save does not say what its table was, so for one `before` is null, and agents
/// join only the groups that the save lacks.
void apply_group_edits(const LoadedDrafts* before, WorldState& world, Changes& changes);

}  // namespace stance::detail
