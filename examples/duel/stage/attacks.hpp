// Blades and barbs, each drawn about as large as the box that it strikes with, and the warnings before them.
#pragma once

#include "rules/fight.hpp"
#include "stage/look.hpp"

namespace duel {

/// Goes behind the fighters. `age` is the time into the boss's clip.
void draw_warning(Canvas& canvas, const Fight& fight, float age, float fraction);
/// Goes in front of them.
void draw_attacks(Canvas& canvas, const Fight& fight, float time, float fraction);

}  // namespace duel
