// The overlay that F1 shows: the collision boxes, and each fighter's active states and latest changes of state.
#pragma once

#include "frontend/style.hpp"
#include "rules/fight.hpp"

namespace duel {

void draw_debug_overlay(Canvas& canvas, const Fight& fight);

}  // namespace duel
