// Shapes and text with smooth edges, in a scene of fixed size that is fitted into whatever shows it.
#pragma once

#include <string_view>
#include <vector>

#include "common/typeface.hpp"

namespace example {

/// Where shapes go: they are turned, then stretched, then moved.
struct Placement {
  Vec2 origin{};
  float angle = 0;
  Vec2 stretch{1, 1};
};

/// A cross-section of a ribbon.
struct Rung {
  Vec2 left;
  Vec2 right;
  Colour left_colour;
  Colour right_colour;
};

enum class Face { plain, title };
enum class Align { left, centre, right };

struct TextStyle {
  float size = 16;
  Colour colour = rgb(0xFFFFFF);
  Align align = Align::left;
  Face face = Face::plain;
  float spacing = 0;  ///< Added between letters.
};

class Canvas {
 public:
  /// The renderer must outlive it.
  Canvas(SDL_Renderer* renderer, Vec2 size);

  /// Clears to black, and fits the scene into the renderer's output with bars at two sides.
  void begin();
  /// The point of the scene that a pixel of the output shows.
  Vec2 to_scene(Vec2 pixel) const { return (pixel - corner_) * (1 / scale_); }
  /// The pixels of the output that show the scene.
  SDL_Rect viewport() const;

  /// Calls `draw` with `placement` applied inside the current one. Text is moved, but not turned or stretched.
  template <class Draw>
  void placed(const Placement& placement, Draw&& draw) {
    const Axes outer = axes_;
    place(placement);
    draw();
    axes_ = outer;
  }

  void rectangle(Rect area, Colour colour) { gradient(area, colour, colour); }
  void gradient(Rect area, Colour top, Colour bottom);
  void outline(Rect area, float width, Colour colour);
  /// Every corner must be in sight of the corners' average.
  void polygon(const std::vector<Vec2>& corners, Colour colour);
  void ribbon(const std::vector<Rung>& rungs);
  void ellipse(Vec2 centre, Vec2 radii, Colour colour);
  void disc(Vec2 centre, float radius, Colour colour) { ellipse(centre, {radius, radius}, colour); }
  /// Joins two discs.
  void limb(Vec2 from, float from_radius, Vec2 to, float to_radius, Colour colour);
  void line(Vec2 from, Vec2 to, float width, Colour colour) { limb(from, width / 2, to, width / 2, colour); }
  /// Adds light that fades to nothing at the radii.
  void glow(Vec2 centre, Vec2 radii, Colour colour);
  /// Stretches pixels, given row by row, over an area. For what has too many parts to draw one by one.
  void image(Rect area, std::span<const SDL_Color> pixels, int width, int height);

  /// One line of UTF-8, with `at` on its baseline.
  void text(Vec2 at, std::string_view words, const TextStyle& style);
  float text_width(std::string_view words, const TextStyle& style);

 private:
  struct Axes {
    Vec2 origin, x, y;

    Vec2 direction(Vec2 v) const { return x * v.x + y * v.y; }
    Vec2 point(Vec2 v) const { return origin + direction(v); }
  };

  void place(const Placement& placement);
  void add_vertex(Vec2 pixel, Colour colour);
  void feather(int corners);
  void submit();
  const Glyph& glyph(int code_point, const TextStyle& style);

  SDL_Renderer* renderer_;
  Vec2 size_;
  Vec2 corner_{};
  float scale_ = 1;
  Axes axes_{};
  Typeface plain_;
  Typeface title_;
  Owned<SDL_Texture> glow_;
  Owned<SDL_Texture> image_;
  std::vector<SDL_Vertex> vertices_;
  std::vector<int> indices_;
};

}  // namespace example
