#include "rules/boss.hpp"

#include <algorithm>
#include <cmath>

#include "rules/bindings.hpp"

namespace duel {
namespace {

int whole_barbs(const Boss& boss) {
  const auto whole = [](const Barb& barb) { return barb.look != Barb::Look::broken; };
  return static_cast<int>(std::ranges::count_if(boss.fight.barbs(), whole));
}

void throw_sword(Boss& boss, float speed) {
  boss.sword = {.flying = true, .position = boss.centre(), .velocity = {boss.forward() * speed, 0}};
}

}  // namespace

Boss::Boss(Fight& its_fight)
    : Fighter(its_fight, Actor::boss, boss_clips,
              {.position = {1050, 200},
               .height = 150,
               .facing = stance::kit::Facing::left,
               .hit_box = {.size = {50, 80}, .strikes = layer::player},
               .hurt_box = {.size = {100, 180}, .layers = layer::boss}}),
      whirl_box_(
          fight.collisions().add({.size = {whirl_size, whirl_size}, .strikes = layer::player, .enabled = false})),
      sword_box_(fight.collisions().add({.size = Sword::size, .strikes = layer::player, .enabled = false})) {}

stance::Result<stance::Chart<Boss>> Boss::chart(const stance::Draft& sheets, std::string_view name) {
  stance::Builder<Boss> builder{sheets, name};
  bind_body(builder, Actor::boss, [](Boss& boss) -> Fight& { return boss.fight; });
  return builder.bind("forward", [](Boss& boss) { return boss.forward(); })
      .bind("on_floor", [](Boss& boss) { return boss.on_floor(); })
      .bind("gravity", [](Boss& boss) -> bool& { return boss.gravity_enabled; })
      .bind("harmful", [](Boss& boss) -> bool& { return boss.hit_box->enabled; })
      .bind("whirling", &Boss::whirling)
      .bind("barbs_out", whole_barbs)
      .function("player_can_roll", [](Boss& boss) { return !boss.fight.player().roll_cooldown.waiting(); })
      .call("play", [](Boss& boss, std::string_view clip) { boss.set_animation(clip); })
      .call("face", [](Boss& boss, float x) { boss.face(x - boss.position.x); })
      .call("throw_sword", throw_sword)
      .call("add_barb",
            [](Boss& boss, float x, float y) {
              boss.fight.add_barb({x, y});
            })
      .build();
}

void Boss::on_update(float dt) {
  if (sword.flying) {
    sword.previous_position = sword.position;
    sword.position = sword.position + sword.velocity * dt;
    sword.flying = std::abs(sword.position.x - arena_width / 2) <= (arena_width + Sword::size.x) / 2;
  }
  hit_box->centre = centre();
  whirl_box_->centre = centre();
  whirl_box_->enabled = whirling;
  sword_box_->centre = sword.position;
  sword_box_->enabled = sword.flying;
}

}  // namespace duel
