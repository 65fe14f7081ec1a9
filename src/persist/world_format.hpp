// A world in a save; docs/save-format.md describes it.
#pragma once

#include <cstdint>
#include <vector>

#include "stance/save.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

/// Agents are listed by blocks of this many ids, empty ones too, so that a file's size bounds the directory's.
inline constexpr std::uint32_t ids_per_block = 512;

Result<Save> save_world(WorldRuntime& world);
/// `draft` may be null.
Result<Changes> restore_world(WorldRuntime& world, const Save& save, const Draft* draft,
                              const std::vector<Role>& roles);

}  // namespace stance::detail
