#include "common/typeface.hpp"

#include <stb_truetype.h>

#include <fstream>
#include <iterator>
#include <vector>

namespace example {

Owned<SDL_Texture> make_mask(SDL_Renderer* renderer, std::span<const unsigned char> opacities, int width, int height) {
  std::vector<Uint32> pixels;
  for (const Uint32 opacity : opacities) pixels.push_back(opacity << 24U | 0xFFFFFFU);
  auto texture = own(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, width, height),
                     "make a texture");
  SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), width * 4);
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  return texture;
}

struct Typeface::Font {
  std::vector<unsigned char> bytes;
  stbtt_fontinfo info{};
};

Typeface::Typeface(SDL_Renderer* renderer, const std::string& file)
    : renderer_{renderer}, font_{std::make_unique<Font>()} {
  const std::string path = DEJAVU_DIR "/" + file;
  std::ifstream stream{path, std::ios::binary};
  font_->bytes.assign(std::istreambuf_iterator<char>{stream}, {});
  if (font_->bytes.empty() || stbtt_InitFont(&font_->info, font_->bytes.data(), 0) == 0) {
    throw std::runtime_error{"cannot read the font " + path};
  }
}

Typeface::~Typeface() = default;

const Glyph& Typeface::glyph(int code_point, int pixels) {
  const auto [entry, is_new] = glyphs_.try_emplace({code_point, pixels});
  Glyph& glyph = entry->second;
  if (!is_new) return glyph;

  const float scale = stbtt_ScaleForMappingEmToPixels(&font_->info, static_cast<float>(pixels));
  int advance = 0, left = 0, top = 0, right = 0, bottom = 0;
  stbtt_GetCodepointHMetrics(&font_->info, code_point, &advance, nullptr);
  stbtt_GetCodepointBitmapBox(&font_->info, code_point, scale, scale, &left, &top, &right, &bottom);
  const int width = right - left, height = bottom - top;
  glyph.advance = static_cast<float>(advance) * scale;
  glyph.bounds = {static_cast<float>(left), static_cast<float>(top), static_cast<float>(width),
                  static_cast<float>(height)};
  if (width > 0 && height > 0) {
    std::vector<unsigned char> opacities(static_cast<std::size_t>(width * height));
    stbtt_MakeCodepointBitmap(&font_->info, opacities.data(), width, height, width, scale, scale, code_point);
    glyph.texture = make_mask(renderer_, opacities, width, height);
  }
  return glyph;
}

}  // namespace example
