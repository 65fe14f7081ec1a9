#include "stance/kit/character.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "stance/builder.hpp"

namespace stance::kit {
namespace {

struct Knight : Character {
  Knight(Collisions& collisions, CharacterOptions options) : Character(collisions, std::move(options)) {
    const auto frames = [](int image) {
      return Animation{{.frames = strip(image, {0, 0, 40, 10}, 4), .frame_time = 1}};
    };
    add_animation("walk", frames(1), frames(2));
    set_animation("walk");
  }

  void on_input() override { log += "input "; }
  void on_update(float /*dt*/) override { log += "update "; }
  void on_hurt() override { log += "hurt "; }
  void on_draw(const Sprite& shown) const override { drawn.push_back(shown.image); }

  std::string log;
  mutable std::vector<int> drawn;
};

struct KitCharacter : testing::Test {
  void start() {
    const auto march = [](Knight& self) {
      self.log += "machine ";
      self.velocity.x = 100;
    };
    knight.machine.start(knight,
                         Builder<Knight>{"knight"}.state("March", {.update = march}).state("Rest").build().value(),
                         {.report = report});
  }

  std::vector<std::string> reports;
  Reporter report = [this](const Diagnostic& diagnostic) { reports.push_back(diagnostic.message); };
  Collisions collisions;
  Knight knight{collisions, {.position = {100, 620}, .hurt_box = {.size = {20, 20}, .layers = 1}, .report = report}};
};

TEST_F(KitCharacter, stands_still_while_its_machine_is_frozen) {
  start();
  knight.velocity.x = 100;
  knight.machine.freeze(1);
  for (int step = 0; step < 2; ++step) knight.update(0.5);
  EXPECT_EQ(knight.log, "input input ");
  EXPECT_EQ(knight.position, (Vec2{100, 620}));
  knight.update(0.5);
  EXPECT_EQ(knight.position, (Vec2{150, 620}));
}

TEST_F(KitCharacter, moves_at_the_time_scale_of_its_machine) {
  start();
  knight.machine.set_timescale(0.5);
  knight.update(0.5);
  EXPECT_EQ(knight.position, (Vec2{125, 620}));
}

TEST_F(KitCharacter, is_not_slowed_by_a_variable_that_is_named_timescale) {
  knight.machine.start(
      knight, Builder<Knight>{"knight"}.variable({.name = "timescale", .start = "0.5"}).state("Rest").build().value());
  knight.velocity.x = 100;
  knight.update(0.5);
  EXPECT_EQ(knight.position, (Vec2{150, 620}));
}

TEST_F(KitCharacter, update_runs_the_machine_then_moves_it_and_its_hurt_box) {
  start();
  knight.update(0.5);
  EXPECT_EQ(knight.log, "input machine update ");
  EXPECT_EQ(knight.position, (Vec2{150, 620}));
  EXPECT_EQ(knight.hurt_box->centre, (Vec2{150, 570}));
}

TEST_F(KitCharacter, gravity_pulls_it_to_the_floor_unless_disabled) {
  knight.position.y = 0;
  knight.gravity_enabled = false;
  knight.update(0.5);
  EXPECT_EQ(knight.position.y, 0);
  knight.gravity_enabled = true;
  knight.update(0.5);
  EXPECT_EQ(knight.velocity.y, 980);
  EXPECT_EQ(knight.position.y, 490);
  EXPECT_FALSE(knight.on_floor());
  knight.update(0.5);
  EXPECT_EQ(knight.position.y, 620);
  EXPECT_EQ(knight.velocity.y, 0);
  EXPECT_TRUE(knight.on_floor());
}

TEST_F(KitCharacter, walls_stop_it) {
  for (const float wall : {0.0F, 1280.0F}) {
    knight.velocity.x = (wall - 640) * 10;
    knight.update(1);
    EXPECT_EQ(knight.position.x, wall);
    EXPECT_EQ(knight.velocity.x, 0);
  }
}

TEST_F(KitCharacter, own_level_replaces_floor_and_walls) {
  struct Ghost : Character {
    using Character::Character;
    bool stop_at_level() override { return false; }
  } ghost{collisions};
  ghost.velocity.x = -50;
  ghost.update(1);
  EXPECT_EQ(ghost.position, (Vec2{-50, 1960}));
}

TEST_F(KitCharacter, lasting_blow_costs_a_point_each_second) {
  const BoxHandle fire = collisions.add({.centre = knight.centre(), .strikes = 1});
  for (int step = 0; step < 180; ++step) {
    collisions.run();
    ASSERT_EQ(knight.hit_points, 9 - step / 60);
    knight.update(1.0F / 60);
  }
}

TEST_F(KitCharacter, it_blinks_while_invulnerable_and_ends_visible) {
  EXPECT_TRUE(knight.hurt());
  EXPECT_FALSE(knight.hurt());
  EXPECT_EQ(knight.log, "hurt ");
  for (int step = 0; step < 60; ++step) {
    knight.drawn.clear();
    knight.draw();
    ASSERT_EQ(knight.invulnerable(), step < 40);
    ASSERT_EQ(!knight.drawn.empty(), step >= 40 || step / 3 % 2 == 0) << step;
    knight.update(0.025);
  }
}

TEST_F(KitCharacter, last_hit_kills_without_blinking_and_stops_it) {
  start();
  knight.hit_points = 1;
  EXPECT_TRUE(knight.hurt());
  EXPECT_TRUE(knight.dead());
  EXPECT_FALSE(knight.invulnerable());
  EXPECT_FALSE(knight.hurt());
  knight.update(1);
  EXPECT_EQ(knight.hit_points, 0);
  EXPECT_EQ(knight.position.x, 100);
}

TEST_F(KitCharacter, facing_picks_the_animation_and_setting_it_restarts_both) {
  knight.update(2);
  knight.draw();
  EXPECT_EQ(knight.animation()->frame(), 2U);
  knight.facing = Facing::left;
  knight.update(1);
  knight.draw();
  EXPECT_EQ(knight.animation()->frame(), 1U);
  EXPECT_THAT(knight.drawn, testing::ElementsAre(2, 1));
  EXPECT_TRUE(knight.set_animation("WALK"));
  for (const Facing facing : {Facing::left, Facing::right}) {
    knight.facing = facing;
    EXPECT_EQ(knight.animation()->frame(), 0U);
  }
}

TEST_F(KitCharacter, unknown_names_are_reported_and_change_nothing) {
  start();
  knight.update(2);
  EXPECT_FALSE(knight.set_animation("wakl"));
  EXPECT_FALSE(knight.switch_state("Nap"));
  EXPECT_THAT(reports, testing::ElementsAre(testing::HasSubstr("'wakl'"), testing::HasSubstr("'Nap'")));
  EXPECT_EQ(knight.animation()->frame(), 2U);
  EXPECT_EQ(knight.machine.current(), "March");
  EXPECT_TRUE(knight.switch_state("Rest"));
  EXPECT_EQ(knight.machine.current(), "Rest");
}

}  // namespace
}  // namespace stance::kit
