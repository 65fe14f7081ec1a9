// Draws the health bars, the controls, and the banners for a pause, a rewind and the outcome.
#pragma once

#include "frontend/style.hpp"
#include "rules/fight.hpp"

namespace duel {

void draw_hud(Canvas& canvas, const Fight& fight, bool paused, bool gamepad, bool banners);
/// `seconds` is how far back the player can still rewind, out of a maximum of `most`.
void draw_rewind(Canvas& canvas, float seconds, float most);
void draw_controls(Canvas& canvas, bool gamepad);
void draw_banner(Canvas& canvas, std::string_view title, std::string_view advice, Colour colour, float opacity = 1);

}  // namespace duel
