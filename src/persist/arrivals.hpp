// The agents and letters that World::extract or World::save_letter has saved, read and checked for one world.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "persist/saved_agent.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

/// Its ids are those of the world that saved it. Its names are borrowed from the save.
struct Arrivals {
  struct Chart {
    ChartSchema schema;
    std::shared_ptr<const Program> program;  // the one that its agents will run
  };

  struct Agent {
    std::uint32_t chart = 0;
    std::string_view name;
    std::vector<std::uint64_t> groups;
    bool is_to_be_removed = false;  // at the end of its next tick, as a sheet has asked
    SavedAgent saved;
  };

  struct Letter {
    std::int64_t wait = 0;
    AgentId to{};           // one of the agents, or `none`
    std::string_view name;  // of an agent or a group of the receiving world, if `to` is `none`
    KeptMessage message;
  };

  Clock clock;  // of the world that saved it
  std::vector<Chart> charts;
  std::vector<Agent> agents;
  std::vector<Letter> letters;
  std::unordered_map<std::uint32_t, std::uint32_t> agent_indices;  // by id
  std::unordered_map<std::uint32_t, std::string_view> names;       // of the agents that it refers to, by id
};

/// Returns nothing, and adds an error, if the save is damaged or the world cannot take all of it.
std::optional<Arrivals> read_arrivals(WorldRuntime& world, const Save& save, const std::vector<Role>& roles,
                                      Diagnostics& errors);

}  // namespace stance::detail
