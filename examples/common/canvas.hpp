// `Canvas`, which draws anti-aliased shapes and text. Its scene has a fixed size, and is scaled to fit the output.
#pragma once

#include <string_view>
#include <vector>

#include "common/typeface.hpp"

namespace example {

/// A transform for shapes. They are first rotated, then stretched, and then moved.
struct Placement {
  Vec2 origin{};
  float angle = 0;
  Vec2 stretch{1, 1};
};

/// One cross-section of a ribbon.
struct CrossSection {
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
  float spacing = 0;  ///< Extra space between letters.
};

class Canvas {
 public:
  /// The renderer must outlive the canvas.
  Canvas(SDL_Renderer* renderer, Vec2 size);

  /// Clears the output to black, and fits the scene into it, with black bars at two sides.
  void begin();
  /// Converts a pixel of the output to a point of the scene.
  Vec2 to_scene(Vec2 pixel) const { return (pixel - corner_) * (1 / scale_); }
  /// Returns the part of the output that shows the scene, in pixels.
  SDL_Rect viewport() const;

  /// Calls `draw` with `placement` applied inside the current placement. Text is moved, but not rotated or stretched.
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
  /// Fills a polygon. The line from the average of the corners to each corner must lie inside the polygon.
  void polygon(const std::vector<Vec2>& corners, Colour colour);
  void ribbon(const std::vector<CrossSection>& sections);
  void ellipse(Vec2 centre, Vec2 radii, Colour colour);
  void disc(Vec2 centre, float radius, Colour colour) { ellipse(centre, {radius, radius}, colour); }
  /// Draws two discs and fills the space between them.
  void limb(Vec2 from, float from_radius, Vec2 to, float to_radius, Colour colour);
  void line(Vec2 from, Vec2 to, float width, Colour colour) { limb(from, width / 2, to, width / 2, colour); }
  /// Adds light that fades to nothing at the radii.
  void glow(Vec2 centre, Vec2 radii, Colour colour);
  /// Stretches an image, given row by row, over an area. Use it for things that are too many to draw one by one.
  void image(Rect area, std::span<const SDL_Color> pixels, int width, int height);

  /// Draws one line of UTF-8 text, with `at` on its baseline.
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
