// A resizable window with a canvas in it.
#pragma once

#include "common/canvas.hpp"

namespace example {

class Screen {
 public:
  /// Throws if there is no display. The error message ends with `advice`.
  Screen(const std::string& title, Vec2 size, const std::string& advice);

  Canvas& canvas() { return canvas_; }
  /// Converts the coordinates of a mouse event to a point of the scene.
  Vec2 to_scene(int x, int y) const;
  /// Shows what was drawn, and waits for the display's next frame.
  void present();

 private:
  Subsystem video_{SDL_INIT_VIDEO};
  Owned<SDL_Window> window_;
  Owned<SDL_Renderer> renderer_;
  Canvas canvas_;
  Uint64 presented_ms_ = 0;
};

}  // namespace example
