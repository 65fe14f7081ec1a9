// The portraits of a world's agents.
#pragma once

#include <optional>
#include <vector>

#include "persist/portrait.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

class Gallery {
 public:
  explicit Gallery(WorldRuntime& world) : world_(world), portraitists_(world.crowds()) { world.require_idle(); }

  Portraitist& of_crowd(std::size_t crowd) {
    if (!portraitists_[crowd]) portraitists_[crowd].emplace(world_.crowd(crowd)->program());
    return *portraitists_[crowd];
  }

  Portraitist& of_agent(AgentId id) { return of_crowd(world_.roster().address(id)->crowd); }

 private:
  WorldRuntime& world_;
  std::vector<std::optional<Portraitist>> portraitists_;
};

}  // namespace stance::detail
