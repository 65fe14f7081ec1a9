// A causeway through a moonlit marsh.
#pragma once

#include "stage/look.hpp"

namespace duel {

/// What is behind the fighters. Its far layers slide as `focus`, an x in the arena, moves; `anger` reddens the moon.
void draw_backdrop(Canvas& canvas, float time, float focus, float anger);
/// What is in front of them.
void draw_foreground(Canvas& canvas, float time);

}  // namespace duel
