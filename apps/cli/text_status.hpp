// Writes the table of agents, states and variables in the text format.
#pragma once

#include <span>

#include "agent_names.hpp"
#include "console.hpp"
#include "stance/world.hpp"

namespace stance::cli {

/// The greatest width of the name column. A longer name moves only the rest of its own line to the right.
inline constexpr std::size_t max_name_width = 24;

/// Returns an agent's colour, which is the same for the whole run.
Style style_of(AgentId agent);

/// Writes the shared variables, and the states and variables of the agents. For a crowd, it writes only the first
/// agents and a count for each state. Returns false if anything was left out.
bool write_status(const World& world, const AgentNames& names, std::span<const Variable> shared,
                  std::span<const AgentId> agents, Console& console);

}  // namespace stance::cli
