// Recognizes typed actions that are about the whole world, and so should not run once for each agent.
#pragma once

#include <string_view>

#include "stance/world.hpp"

namespace stance::cli {

bool is_shared_variable(const World& world, std::string_view name);

/// Returns true if each of the actions sets a shared variable or spawns agents.
bool acts_only_on_world(const World& world, std::string_view actions);

}  // namespace stance::cli
