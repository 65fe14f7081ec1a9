// Positions and sizes, in pixels. y grows downward.
#pragma once

namespace stance::kit {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// A rectangle. `x` and `y` are its top left corner.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  friend constexpr bool operator==(Rect, Rect) = default;
};

}  // namespace stance::kit
