// Saves a scene as a PNG file.
#pragma once

#include <functional>

#include "common/canvas.hpp"

namespace example {

/// Saves what `draw` draws, with one pixel for each unit of the scene. It needs no display. Throws if it cannot write
/// the file.
void save_png(const std::string& path, Vec2 size, const std::function<void(Canvas&)>& draw);

}  // namespace example
