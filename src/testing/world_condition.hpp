// A condition about a whole World, for `stance run --until`.
#pragma once

#include <memory>
#include <string_view>

#include "stance/world.hpp"

namespace stance::detail {

struct Watch;

class WorldCondition {
 public:
  /// The world must have loaded a draft. After a reload, compile the condition again.
  static Result<WorldCondition> compile(World& world, std::string_view text);
  bool holds() const;

 private:
  WorldCondition(WorldRuntime& world, std::shared_ptr<const Watch> watch) : world_(&world), watch_(std::move(watch)) {}

  WorldRuntime* world_;
  std::shared_ptr<const Watch> watch_;
};

}  // namespace stance::detail
