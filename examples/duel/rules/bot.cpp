#include "rules/bot.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "rules/bindings.hpp"

namespace duel {
namespace {

constexpr float far_away = 9999;

/// Returns the distance from the player's centre to the nearest projectile that is flying toward the player.
float missile_distance(const Bot& bot) {
  float nearest = far_away;
  const auto consider = [&](Vec2 position, Vec2 velocity) {
    const Vec2 way = bot.fight->player().centre() - position;
    if (way.x * velocity.x + way.y * velocity.y > 0) nearest = std::min(nearest, length(way));
  };
  const Sword& sword = bot.fight->boss().sword;
  if (sword.flying) consider(sword.position, sword.velocity);
  for (const Barb& barb : bot.fight->barbs()) {
    if (barb.look == Barb::Look::flying) consider(barb.position, barb.velocity);
  }
  return nearest;
}

void run(Bot& bot, float side) {
  bot.controls.left = side < 0;
  bot.controls.right = side > 0;
}

void attack(Bot& bot, float dx, float dy) {
  bot.controls.attack = true;
  bot.controls.cursor = bot.fight->player().centre() + Vec2{dx, dy};
}

}  // namespace

stance::Result<stance::Chart<Bot>> Bot::chart(const stance::Draft& sheets) {
  stance::Builder<Bot> builder{sheets, "autoplay"};
  for (const Clip& clip : boss_clips) {
    builder.bind("sees_" + std::string{clip.name},
                 [name = clip.name](Bot& bot) { return bot.fight->boss().animation_name() == name; });
  }
  return builder.bind("dx", [](Bot& bot) { return bot.fight->boss().centre().x - bot.fight->player().centre().x; })
      .bind("dy", [](Bot& bot) { return bot.fight->boss().centre().y - bot.fight->player().centre().y; })
      .bind("boss_blinks", [](Bot& bot) { return bot.fight->boss().invulnerable(); })
      .bind("can_roll", [](Bot& bot) { return !bot.fight->player().roll_cooldown.waiting(); })
      .bind("missile_distance", missile_distance)
      .call("run", run)
      .call("jump", [](Bot& bot) { bot.controls.jump = true; })
      .call("roll", [](Bot& bot) { bot.controls.roll = true; })
      .call("attack", attack)
      .build();
}

Controls Bot::step() {
  controls = {};
  machine.tick(*this);
  return controls;
}

}  // namespace duel
