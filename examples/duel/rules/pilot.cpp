#include "rules/pilot.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "rules/bindings.hpp"

namespace duel {
namespace {

constexpr float far_away = 9999;

/// From the player's centre to the nearest thing that flies toward it.
float missile_distance(const Pilot& pilot) {
  float nearest = far_away;
  const auto consider = [&](Vec2 position, Vec2 velocity) {
    const Vec2 way = pilot.fight->player().centre() - position;
    if (way.x * velocity.x + way.y * velocity.y > 0) nearest = std::min(nearest, length(way));
  };
  const Sword& sword = pilot.fight->boss().sword;
  if (sword.flying) consider(sword.position, sword.velocity);
  for (const Barb& barb : pilot.fight->barbs()) {
    if (barb.look == Barb::Look::flying) consider(barb.position, barb.velocity);
  }
  return nearest;
}

void run(Pilot& pilot, float side) {
  pilot.controls.left = side < 0;
  pilot.controls.right = side > 0;
}

void attack(Pilot& pilot, float dx, float dy) {
  pilot.controls.attack = true;
  pilot.controls.cursor = pilot.fight->player().centre() + Vec2{dx, dy};
}

}  // namespace

stance::Result<stance::Chart<Pilot>> Pilot::chart(const stance::Draft& sheets) {
  stance::Builder<Pilot> builder{sheets, "autoplay"};
  for (const Clip& clip : boss_clips) {
    builder.bind("sees_" + std::string{clip.name},
                 [name = clip.name](Pilot& pilot) { return pilot.fight->boss().animation_name() == name; });
  }
  return builder
      .bind("dx", [](Pilot& pilot) { return pilot.fight->boss().centre().x - pilot.fight->player().centre().x; })
      .bind("dy", [](Pilot& pilot) { return pilot.fight->boss().centre().y - pilot.fight->player().centre().y; })
      .bind("boss_blinks", [](Pilot& pilot) { return pilot.fight->boss().invulnerable(); })
      .bind("can_roll", [](Pilot& pilot) { return !pilot.fight->player().roll_cooldown.waiting(); })
      .bind("missile_distance", missile_distance)
      .call("run", run)
      .call("jump", [](Pilot& pilot) { pilot.controls.jump = true; })
      .call("roll", [](Pilot& pilot) { pilot.controls.roll = true; })
      .call("attack", attack)
      .build();
}

Controls Pilot::step() {
  controls = {};
  machine.tick(*this);
  return controls;
}

}  // namespace duel
