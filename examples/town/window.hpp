// Shows the town in a window.
#pragma once

#include "common/debugging.hpp"
#include "town.hpp"

namespace town {

/// Runs the town until the window is closed, or until `last_tick`. Throws if there is no display.
void run_in_window(Town& town, example::Debugging& debugging, std::int64_t last_tick);

}  // namespace town
