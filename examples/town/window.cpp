#include "window.hpp"

#include <chrono>
#include <stance/loop.hpp>

#include "common/screen.hpp"
#include "picture.hpp"

namespace town {
namespace {

// Returns false when the player has asked to quit.
bool handle_events(const Screen& screen, stance::Loop& loop, Town& town) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const bool pressed = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE)) return false;
    if (pressed && event.key.keysym.sym == SDLK_SPACE) loop.paused() ? loop.resume() : loop.pause();
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      if (const Vec2 point = screen.to_scene(event.button.x, event.button.y); point.x < map_width)
        town.start_rumour(point);
    }
  }
  loop.set_time_scale(SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(SDLK_f)] != 0 ? 4 : 1);
  return true;
}

}  // namespace

void run_in_window(Town& town, example::Debugging& debugging, std::int64_t last_tick) {
  Screen screen{"The town", scene_size, "Try --headless."};
  stance::Loop loop{{.rate = ticks_per_second}};
  auto then = std::chrono::steady_clock::now();
  while (town.tick() < last_tick && handle_events(screen, loop, town)) {
    const auto now = std::chrono::steady_clock::now();
    loop.advance(std::chrono::duration<double>{now - then}.count(), [&] {
      if (town.tick() < last_tick && debugging.may_step(town.world())) town.step();
    });
    then = now;
    screen.canvas().begin();
    draw(screen.canvas(), town);
    screen.present();
  }
}

}  // namespace town
