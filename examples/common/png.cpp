#include "common/png.hpp"

#include <stb_image_write.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace example {
namespace {

// SDL's software renderer snaps corners to whole pixels. To get smooth edges, the picture is drawn larger and then
// shrunk.
constexpr int oversampling = 3;
constexpr int channels = 3;

std::vector<unsigned char> shrink(const SDL_Surface& large) {
  const auto* pixels = static_cast<const unsigned char*>(large.pixels);
  std::vector<unsigned char> small;
  for (int top = 0; top < large.h; top += oversampling) {
    for (int left = 0; left < large.w; left += oversampling) {
      unsigned red = 0, green = 0, blue = 0;
      for (int i = 0; i < oversampling * oversampling; ++i) {
        Uint32 pixel = 0;
        std::memcpy(&pixel, pixels + (top + i / oversampling) * large.pitch + (left + i % oversampling) * 4, 4);
        red += (pixel >> 16U) & 255U;
        green += (pixel >> 8U) & 255U;
        blue += pixel & 255U;
      }
      for (const unsigned sum : {red, green, blue}) {
        small.push_back(static_cast<unsigned char>(sum / (oversampling * oversampling)));
      }
    }
  }
  return small;
}

}  // namespace

void save_png(const std::string& path, Vec2 size, const std::function<void(Canvas&)>& draw) {
  const int width = static_cast<int>(size.x), height = static_cast<int>(size.y);
  const auto surface =
      own(SDL_CreateRGBSurfaceWithFormat(0, width * oversampling, height * oversampling, 32, SDL_PIXELFORMAT_RGB888),
          "make a picture");
  const auto renderer = own(SDL_CreateSoftwareRenderer(surface.get()), "draw a picture");
  Canvas canvas{renderer.get(), size};
  draw(canvas);
  SDL_RenderFlush(renderer.get());

  std::string png;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  stbi_write_png_to_func(append, &png, width, height, channels, shrink(*surface).data(), width * channels);
  std::ofstream file{path, std::ios::binary};
  file << png;
  file.close();
  if (!file) throw std::runtime_error{"cannot write " + path + ": " + std::strerror(errno)};
}

}  // namespace example
