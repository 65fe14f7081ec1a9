// What F1 shows: the boxes, and each fighter's active states and last changes.
#pragma once

#include "rules/fight.hpp"
#include "stage/look.hpp"

namespace duel {

void draw_debug_overlay(Canvas& canvas, const Fight& fight);

}  // namespace duel
