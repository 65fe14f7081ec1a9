// The fixed limits on what is loaded. docs/limits.md lists them; together they keep a load well under 4 GiB.
#pragma once

#include <cstddef>
#include <cstdint>

namespace stance::detail::limits {

inline constexpr std::size_t file_bytes = std::size_t{32} << 20;
inline constexpr std::size_t world_bytes = std::size_t{64} << 20;
inline constexpr std::size_t part_bytes = std::size_t{64} << 20;       // of a workbook, unpacked
inline constexpr std::size_t unpacked_bytes = std::size_t{256} << 20;  // in a world
inline constexpr std::size_t relationships = 10'000;                   // of a workbook to its parts
inline constexpr std::size_t sheets = 1'000;
inline constexpr std::size_t rows = 1'000'000;   // that hold something, in a world
inline constexpr std::size_t cells = 8'000'000;  // that hold something, in a world
inline constexpr std::size_t columns = 16'384;
inline constexpr std::size_t cell_bytes = 32'768;

inline constexpr std::size_t name_bytes = 255;
inline constexpr std::size_t path_bytes = 1'024;
inline constexpr std::size_t path_depth = 64;
inline constexpr std::size_t expression_depth = 200;
inline constexpr std::size_t set_events = 64;
inline constexpr std::size_t message_fields = 8;
inline constexpr std::size_t formula_parameters = 16;
inline constexpr std::size_t formula_depth = 64;       // of formulas that read one another
inline constexpr std::size_t formula_bytes = 131'072;  // of all that one cell reads, each time that it does
inline constexpr std::size_t use_depth = 64;
inline constexpr std::size_t copied_rows = 2'000'000;                // in a world, by `use` and by lists of states
inline constexpr std::size_t copied_bytes = std::size_t{256} << 20;  // the memory of those rows
inline constexpr std::size_t states = 250'000;                       // in a world
inline constexpr std::size_t declarations = 1'000'000;               // in a world; a shared one counts once per chart
inline constexpr std::size_t operations = 8'000'000;                 // in a world, after compiling
inline constexpr std::size_t running_charts = 65'535;                // in one World, over all loads

inline constexpr std::size_t diagnostics = 200;
inline constexpr std::size_t reports_per_tick = 10;
inline constexpr std::size_t fully_traced_agents = 5'000;  // in a world whose tracers follow only some

inline constexpr std::int64_t test_ticks = 10'000'000;
inline constexpr std::uint64_t sweep_runs = 10'000'000;  // in one shard
inline constexpr std::size_t proof_inputs = 64;

// What `stance compile` writes for one chart. The states past these limits are interpreted.
inline constexpr std::size_t compiled_states = 1'024;
inline constexpr std::size_t compiled_steps = 40'000;

inline constexpr std::uint32_t settle_rounds = 1'000;
inline constexpr std::uint32_t settle_rounds_per_region = 10;  // if that allows more rounds
inline constexpr int mail_rounds = 64;
inline constexpr std::size_t kept_messages = 256;       // of one agent
inline constexpr int request_rounds = 64;               // of spawning and removing
inline constexpr std::int32_t batched_spawns = 16;      // in one action of an agent that ticks in a batch
inline constexpr std::size_t empty_groups = 64;         // that a world keeps
inline constexpr std::size_t unused_event_names = 256;  // from C++, that a world or a machine keeps

}  // namespace stance::detail::limits
