#include "common/screen.hpp"

namespace example {
namespace {

// If there is no display, SDL falls back on a driver with invisible windows. That counts as a display only if the user
// asked for that driver.
bool has_display() {
  const char* driver = SDL_GetCurrentVideoDriver();
  if (driver == nullptr) return false;
  const std::string_view name = driver;
  const char* wanted = SDL_getenv("SDL_VIDEODRIVER");
  return (name != "offscreen" && name != "dummy") || (wanted != nullptr && name == wanted);
}

Owned<SDL_Window> open_window(const std::string& title, Vec2 size, const std::string& advice) {
  if (!has_display()) throw std::runtime_error{"there is no display to open a window on. " + advice};
  auto window =
      own(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, static_cast<int>(size.x),
                           static_cast<int>(size.y), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
          "open a window");
  SDL_SetWindowMinimumSize(window.get(), 320, 180);
  return window;
}

}  // namespace

Screen::Screen(const std::string& title, Vec2 size, const std::string& advice)
    : window_{open_window(title, size, advice)},
      renderer_{own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), "draw in the window")},
      canvas_{renderer_.get(), size} {}

Vec2 Screen::to_scene(int x, int y) const {
  // On a high-density display, a window has more pixels than mouse coordinates.
  int points = 0, pixels = 0;
  SDL_GetWindowSize(window_.get(), &points, nullptr);
  SDL_GetRendererOutputSize(renderer_.get(), &pixels, nullptr);
  const float density = static_cast<float>(pixels) / static_cast<float>(std::max(points, 1));
  return canvas_.to_scene(Vec2{static_cast<float>(x), static_cast<float>(y)} * density);
}

void Screen::present() {
  SDL_RenderPresent(renderer_.get());
  // Avoid a busy loop when the window is hidden, or when the driver does not wait for the display.
  if (SDL_GetTicks64() - presented_ms_ < 2) SDL_Delay(2);
  presented_ms_ = SDL_GetTicks64();
}

}  // namespace example
