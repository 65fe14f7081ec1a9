// Shows the game in a window, and turns the player's clicks into orders.
#pragma once

#include "common/debugging.hpp"
#include "session.hpp"

namespace towers {

/// Runs the game until the window is closed, or until `last_tick`. Throws if there is no display.
void run_in_window(Session& session, example::Debugging& debugging, std::int64_t last_tick);

}  // namespace towers
