// The hash of a world, by its parts.
#pragma once

#include <cstdint>

#include "world/world_runtime.hpp"

namespace stance::detail {

struct WorldHash {
  enum Scope { with_agents, without_agents };

  explicit WorldHash(WorldRuntime& world, Scope scope = with_agents);

  std::uint64_t total() const;

  std::uint64_t clock = 0;
  std::uint64_t agents = 0;
  std::uint64_t directory = 0;
  std::uint64_t mail = 0;
};

}  // namespace stance::detail
