// Agents and their values, as the text format shows them.
#pragma once

#include <span>
#include <string>

#include "console.hpp"
#include "stance/world.hpp"

namespace stance::cli {

/// Longer names push their line to the right instead of widening every line.
inline constexpr std::size_t widest_name = 24;

/// Each agent keeps one colour for the whole run.
Style style_of(AgentId agent);

/// As a sheet would write it, and printable.
std::string to_text(const Value& value, const World& world);

/// A table of states and variables; for a crowd, its first agents and how many are in each state.
/// Returns whether it had room for everything.
bool write_status(const World& world, std::span<const AgentId> agents, Console& console);

}  // namespace stance::cli
