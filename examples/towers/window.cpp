#include "window.hpp"

#include <chrono>
#include <stance/loop.hpp>

#include "common/screen.hpp"
#include "picture.hpp"

namespace towers {
namespace {

bool contains(Rect area, Vec2 pixel) {
  return pixel.x >= area.x && pixel.x < area.x + area.width && pixel.y >= area.y && pixel.y < area.y + area.height;
}

void handle_key(SDL_Keycode key, Session& session, Controls& controls) {
  if (key >= SDLK_1 && key <= SDLK_3) controls.selected = static_cast<TowerKind>(key - SDLK_1);
  if (key == SDLK_SPACE) controls.paused = !controls.paused;
  if (key == SDLK_RETURN) session.game().call_next_wave();
  if (key == SDLK_r) session.restart();
}

void handle_click(Uint8 button, Game& game, Controls& controls) {
  for (const TowerKind kind : {TowerKind::archer, TowerKind::cannon, TowerKind::frost}) {
    if (contains(button_of(kind), controls.pointer)) controls.selected = kind;
  }
  const Scene scene = game.scene();
  const Plot* plot = plot_at(scene, controls.pointer);
  if (plot != nullptr && button == SDL_BUTTON_LEFT) game.buy(plot->id, controls.selected);
  if (plot != nullptr && button == SDL_BUTTON_RIGHT) game.sell(plot->id);
}

// Returns false when the player has asked to quit.
bool handle_events(const Screen& screen, Session& session, Controls& controls) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const bool pressed = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE)) return false;
    if (pressed) handle_key(event.key.keysym.sym, session, controls);
    if (event.type == SDL_MOUSEMOTION) controls.pointer = screen.to_scene(event.motion.x, event.motion.y);
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      controls.pointer = screen.to_scene(event.button.x, event.button.y);
      handle_click(event.button.button, session.game(), controls);
    }
  }
  return true;
}

}  // namespace

void run_in_window(Session& session, example::Debugging& debugging, std::int64_t last_tick) {
  Screen screen{"Towers", scene_size, "Try --headless."};
  stance::Loop loop{{.rate = ticks_per_second}};
  Controls controls;
  auto then = std::chrono::steady_clock::now();
  while (session.game().tick() < last_tick && handle_events(screen, session, controls)) {
    session.poll();
    controls.paused ? loop.pause() : loop.resume();
    loop.set_time_scale(SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(SDLK_f)] != 0 ? 4 : 1);
    const auto now = std::chrono::steady_clock::now();
    loop.advance(std::chrono::duration<double>{now - then}.count(), [&] {
      if (session.game().tick() < last_tick && debugging.may_step(session.game().world())) session.game().step();
    });
    then = now;
    screen.canvas().begin();
    draw(screen.canvas(), session.game().scene(), controls);
    screen.present();
  }
}

}  // namespace towers
