// Shows a fight.
#pragma once

#include <filesystem>

#include "rules/live_sheets.hpp"
#include "rules/options.hpp"

namespace duel {

/// Plays in a window until it is closed, or for `options.frames` steps, and then saves `options.screenshot` if there
/// is one. Gives the program's exit status.
int play(const Options& options, LiveSheets& sheets);

/// Draws the fight into a PNG file, with no display. On failure it says why on standard error and gives false.
bool save_screenshot(const Fight& fight, const std::filesystem::path& path, bool debug);

}  // namespace duel
