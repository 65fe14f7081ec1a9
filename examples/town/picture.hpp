// The town as it is drawn: the map on the left, and a panel of figures on the right.
#pragma once

#include "common/canvas.hpp"
#include "town.hpp"

namespace town {

inline constexpr Vec2 scene_size{1280, map_height};
/// In the order of Activity.
inline constexpr std::array activity_colours{rgb(0x6C86FF), rgb(0xF4F1E6), rgb(0x3FDDB4), rgb(0xFFB52E), rgb(0x8FD0FF)};
inline constexpr Colour rumour_colour = rgb(0xFF3D8B);

void draw_map(Canvas& canvas, const Town& town, const Census& census);
void draw_panel(Canvas& canvas, const Town& town, const Census& census);

inline void draw(Canvas& canvas, const Town& town) {
  const Census census = town.census();
  draw_map(canvas, town, census);
  draw_panel(canvas, town, census);
}

}  // namespace town
