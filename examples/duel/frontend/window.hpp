// Shows a fight in a window, or draws it into a file.
#pragma once

#include <filesystem>

#include "rules/live_sheets.hpp"
#include "rules/options.hpp"

namespace duel {

/// Runs the game in a window until it is closed, or for `options.frames` steps. Then it saves a screenshot if
/// `options.screenshot` is set. Returns the program's exit status.
int play(const Options& options, LiveSheets& sheets);

/// Draws the fight into a PNG file, with no display. If that fails, it writes the reason to standard error and returns
/// false.
bool save_screenshot(const Fight& fight, const std::filesystem::path& path, bool debug);

}  // namespace duel
