// Draws the blades, the barbs and the warnings before an attack. Each attack is drawn about as large as its hit box.
#pragma once

#include "frontend/style.hpp"
#include "rules/fight.hpp"

namespace duel {

/// Draw this behind the fighters. `age` is the time since the boss's clip began.
void draw_warning(Canvas& canvas, const Fight& fight, float age, float fraction);
/// Draw this in front of the fighters.
void draw_attacks(Canvas& canvas, const Fight& fight, float time, float fraction);

}  // namespace duel
