// The last section of a save of format 2: shared variables, newcomers and requests. docs/save-format.md describes it.
#pragma once

#include <cstdint>

#include "persist/bytes.hpp"
#include "persist/hasher.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

/// Whether a chart has fields or shared variables, looks at other agents, spawns or removes.
bool needs_format_2(const Program& chart);

/// Whether the world has any of the state that only this section holds.
bool has_extras(const WorldState& world);

void write_shared(const SharedVariables& shared, ByteWriter& out);
/// `shared` must have the present variables already.
void read_shared(ByteReader& in, SharedVariables& shared, Changes& changes);
std::uint64_t hash_shared(const SharedVariables& shared);

/// Adds lines about the shared variables that a reload has added, removed or started afresh.
void note_shared_changes(const SharedVariables& before, SharedVariables after, Changes& changes);

/// These are about newcomers, removed agents and requests. The directory must have been read already.
void write_spawn_history(const WorldState& world, ByteWriter& out);
void read_spawn_history(ByteReader& in, WorldState& world);
std::uint64_t hash_spawn_history(const WorldState& world);

}  // namespace stance::detail
