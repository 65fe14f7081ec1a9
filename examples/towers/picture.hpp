// Draws a scene, with the map on the left and a panel on the right.
#pragma once

#include "common/canvas.hpp"
#include "scene.hpp"

namespace towers {

inline constexpr Vec2 scene_size{1280, 720};
inline constexpr Rect map_area{0, 0, 1000, 720};
inline constexpr float pixels_per_pace = 40;
inline constexpr Colour gold_colour = rgb(0xFFD166);
inline constexpr Colour frost_colour = rgb(0x9FE3FF);

/// What the player is doing with the window. The sheets know nothing of it.
struct Controls {
  TowerKind selected = TowerKind::archer;
  Vec2 pointer{-100, -100};  ///< In pixels.
  bool paused = false;
};

inline Vec2 to_pixels(Vec2 paces) { return paces * pixels_per_pace; }

/// Returns the plot under a pixel, or null if there is none.
const Plot* plot_at(const Scene& scene, Vec2 pixel);
/// Returns the area of the panel's button for a kind of tower.
Rect button_of(TowerKind kind);

void draw_tower(Canvas& canvas, Vec2 pixel, TowerKind kind, float heading);
void draw_enemy(Canvas& canvas, const Enemy& enemy);
void draw_shot(Canvas& canvas, const Shot& shot);
void draw_coin(Canvas& canvas, const Coin& coin);
/// Draws a faint disc with a clearer edge.
void draw_circle(Canvas& canvas, Vec2 centre, float radius, Colour colour);

void draw_map(Canvas& canvas, const Scene& scene, const Controls& controls);
void draw_panel(Canvas& canvas, const Scene& scene, const Controls& controls);

inline void draw(Canvas& canvas, const Scene& scene, const Controls& controls) {
  draw_map(canvas, scene, controls);
  draw_panel(canvas, scene, controls);
}

}  // namespace towers
