// Throws a character about among boxes, with a timer and an animation running.
#include <array>
#include <stance/kit/character.hpp>

#include "digest.hpp"
#include "scenes.hpp"

namespace platforms {

void run_kit(Hashes& hashes) {
  using namespace stance::kit;
  constexpr std::array frames{0.0166667, 0.033, 0.007123456789, 0.021};
  constexpr std::array leaps{Vec2{311.7F, -903.3F}, Vec2{-287.9F, -611.1F}, Vec2{33.3F, -1201.7F}};

  Collisions collisions;
  const BoxHandle spikes = collisions.add({.centre = {700.3F, 590.1F}, .size = {210.7F, 60.9F}, .strikes = 1});
  Character hero{collisions,
                 {.hit_points = 1000,
                  .position = {500.1F, 100.7F},
                  .height = 93.7F,
                  .gravity = 1961.3F,
                  .invulnerable_time = 0.37,
                  .hurt_box = {.size = {41.3F, 93.7F}, .layers = 1}}};
  const Animation walk{{.frames = strip(1, {0.1F, 0, 1000.3F, 77.7F}, 7), .frame_time = 0.07}};
  hero.add_animation("walk", walk, walk);
  hero.set_animation("walk");
  std::size_t leap = 0;
  Timer timer{{.wait = 0.9, .repeats = true, .on_timeout = [&] { hero.velocity = leaps[leap++ % leaps.size()]; }}};

  Digest seen;
  for (std::size_t frame = 0; frame < 2000; ++frame) {
    const double dt = frames[frame % frames.size()];
    timer.update(dt);
    hero.update(dt);
    collisions.run();
    seen.add(hero.position.x, hero.position.y, hero.velocity.y, hero.hit_points, hero.visible(), timer.remaining());
    if (const auto sprite = hero.sprite()) seen.add(sprite->source.x, sprite->destination.x, sprite->destination.y);
  }
  hashes["kit.seen"] = seen.value();
}

}  // namespace platforms
