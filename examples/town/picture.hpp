// Draws the town, with the map on the left and a panel of statistics on the right.
#pragma once

#include "common/canvas.hpp"
#include "town.hpp"

namespace town {

inline constexpr Vec2 scene_size{1280, map_height};
/// These colours are in the order of Activity.
inline constexpr std::array activity_colours{rgb(0x6C86FF), rgb(0xF4F1E6), rgb(0x3FDDB4), rgb(0xFFB52E), rgb(0x8FD0FF)};
inline constexpr Colour rumour_colour = rgb(0xFF3D8B);

void draw_map(Canvas& canvas, const Town& town, const Population& population);
void draw_panel(Canvas& canvas, const Town& town, const Population& population);

inline void draw(Canvas& canvas, const Town& town) {
  const Population population = town.population();
  draw_map(canvas, town, population);
  draw_panel(canvas, town, population);
}

}  // namespace town
