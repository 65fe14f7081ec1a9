// Draws the scenery: a causeway through a moonlit marsh.
#pragma once

#include "frontend/style.hpp"

namespace duel {

/// Draws the scenery behind the fighters. The far layers scroll with `focus`, which is an x coordinate in the arena.
/// `anger` turns the moon red.
void draw_backdrop(Canvas& canvas, float time, float focus, float anger);
/// Draws the scenery in front of the fighters.
void draw_foreground(Canvas& canvas, float time);

}  // namespace duel
