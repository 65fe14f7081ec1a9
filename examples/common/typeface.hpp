// A TrueType font. Each glyph becomes a texture when it is first used, at the size at which it is shown.
#pragma once

#include <map>
#include <span>
#include <utility>

#include "common/owned.hpp"
#include "common/plane.hpp"

namespace example {

/// Makes a white texture with the given opacities, which are listed row by row.
Owned<SDL_Texture> make_mask(SDL_Renderer* renderer, std::span<const unsigned char> opacities, int width, int height);

struct Glyph {
  Owned<SDL_Texture> texture;  ///< Null for a space.
  Rect bounds;                 ///< Relative to the pen position, which is on the baseline.
  float advance = 0;
};

class Typeface {
 public:
  /// Throws if the DejaVu font with this file name cannot be read.
  Typeface(SDL_Renderer* renderer, const std::string& file);
  ~Typeface();

  const Glyph& glyph(int code_point, int pixels);
  void forget_glyphs() { glyphs_.clear(); }

 private:
  struct Font;

  SDL_Renderer* renderer_;
  std::unique_ptr<Font> font_;
  std::map<std::pair<int, int>, Glyph> glyphs_;
};

}  // namespace example
