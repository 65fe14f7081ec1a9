// Smart pointers for SDL's objects, and helpers that turn SDL's errors into exceptions.
#pragma once

#include <SDL.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace example {

struct Release {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
  void operator()(SDL_GameController* pad) const { SDL_GameControllerClose(pad); }
};

template <class T>
using Owned = std::unique_ptr<T, Release>;

[[noreturn]] inline void fail_to(const std::string& action) {
  throw std::runtime_error{"cannot " + action + ": " + SDL_GetError()};
}

template <class T>
Owned<T> own(T* made, const std::string& action) {
  if (made == nullptr) fail_to(action);
  return Owned<T>{made};
}

/// Starts one of SDL's subsystems, and stops it when destroyed. It converts to false if the start failed.
class Subsystem {
 public:
  explicit Subsystem(Uint32 flag) : flag_{SDL_InitSubSystem(flag) == 0 ? flag : 0} {}
  Subsystem(const Subsystem&) = delete;
  Subsystem& operator=(const Subsystem&) = delete;
  ~Subsystem() { SDL_QuitSubSystem(flag_); }

  explicit operator bool() const { return flag_ != 0; }

 private:
  Uint32 flag_;
};

}  // namespace example
