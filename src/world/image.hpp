// All the state of a world, apart from the world: a snapshot, or what a save or a reload is about to put in.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "world/batch/batcher.hpp"
#include "world/loaded_draft.hpp"
#include "world/post_office.hpp"

namespace stance::detail {

struct Tally {
  std::uint64_t delivered = 0;
  std::uint64_t undeliverable = 0;
  bool warned_of_rounds = false;
  bool halted = false;
};

/// Which crowd a chart's agents join. A chart that has been replaced stays listed while the game holds it, so that an
/// old handle spawns into the new version.
struct CrowdNumber {
  std::weak_ptr<const Program> program;
  std::uint16_t number = 0;
};
using CrowdNumbers = std::unordered_map<const Program*, CrowdNumber>;

struct WorldImage {
  Clock clock;
  std::uint64_t seed = 0;
  Tally tally;
  Roster roster;
  Group owned;
  std::vector<Crowd> crowds;
  Shared<CrowdNumbers> crowd_numbers;
  Batcher::Image shelves;
  Stagings stagings;
  PostOffice::Image post;
};

inline std::uint64_t agent_bytes(const Program& program) {
  return program.words * sizeof(Word) + program.wides * sizeof(Wide) + sizeof(AgentId) + sizeof(Address);
}

inline std::string too_much_memory(const WorldOptions& options) {
  return "these agents need too much memory: the limit is " + with_commas(options.max_agent_bytes) +
         " bytes (max_agent_bytes)";
}

}  // namespace stance::detail
