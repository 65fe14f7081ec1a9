// The town in a window.
#pragma once

#include "town.hpp"

namespace town {

/// Returns when the window is closed, or at `last_tick`. Throws if there is no display.
void watch(Town& town, std::int64_t last_tick);

}  // namespace town
