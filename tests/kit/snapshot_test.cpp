#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>

#include "stance/kit/character.hpp"

namespace stance::kit {
namespace {

struct Ghost : Character {
  explicit Ghost(Collisions& collisions) : Character(collisions, {.hurt_box = {.size = {20, 20}, .layers = 1}}) {
    const Animation fade{{.frames = strip(0, {0, 0, 40, 10}, 4), .loops = false, .on_finished = [this] { ++fades; }}};
    add_animation("fade", fade, fade);
    add_animation("other", fade, fade);
    set_animation("fade");
    gravity_enabled = false;
  }

  int fades = 0;
};

TEST(KitSnapshot, a_character_goes_back_to_the_middle_of_its_animation_and_its_blinking) {
  Collisions collisions;
  Ghost ghost{collisions};
  ghost.velocity = {100, 0};
  ghost.hurt();
  ghost.update(0.25);
  Character::Snapshot snapshot;
  ghost.snapshot(snapshot);

  ghost.update(2);
  ghost.set_animation("other");
  ghost.facing = Facing::left;
  ghost.height = 1;
  ghost.hurt();
  ghost.hurt_box = {};
  collisions.run();
  ghost.restore(snapshot);

  EXPECT_EQ(ghost.hit_points, 9);
  EXPECT_EQ(ghost.position.x, 25);
  EXPECT_EQ(ghost.hurt_box->centre, ghost.centre());
  EXPECT_EQ(ghost.animation_name(), "fade");
  EXPECT_EQ(ghost.animation()->frame(), 2U);
  EXPECT_EQ(ghost.fades, 1);
  ghost.update(0.7);
  EXPECT_EQ(ghost.fades, 2);
  EXPECT_TRUE(ghost.invulnerable());
  ghost.update(0.1);
  EXPECT_FALSE(ghost.invulnerable());
}

TEST(KitSnapshot, a_new_character_takes_the_place_of_a_destroyed_one) {
  Collisions collisions;
  std::optional<Ghost> old{collisions};
  old->hit_points = 3;
  Character::Snapshot snapshot;
  old->snapshot(snapshot);
  Ghost ghost{collisions};
  old.reset();

  ghost.restore(snapshot);
  const BoxHandle spike = collisions.add({.centre = ghost.centre(), .strikes = 1});
  collisions.run();
  ghost.update(1);
  EXPECT_EQ(ghost.hit_points, 2);
  EXPECT_EQ(ghost.fades, 1);
}

TEST(KitSnapshot, removed_boxes_come_back_in_their_old_order_and_new_ones_go) {
  Collisions collisions;
  std::string struck;
  const auto add = [&](char name) {
    return collisions.add({.layers = 1, .on_struck = [&struck, name](const Box& /*striker*/) { struck += name; }});
  };
  const BoxHandle striker = collisions.add({.strikes = 1});
  BoxHandle boxes[]{add('a'), add('b'), add('c'), {}};
  BoxHandle::Snapshot snapshots[4];
  for (int index = 0; index < 4; ++index) boxes[index].snapshot(snapshots[index]);

  boxes[0] = {};
  boxes[1] = add('x');
  boxes[2]->enabled = false;
  boxes[3] = add('y');
  collisions.run();
  for (int index = 4; index-- > 0;) boxes[index].restore(snapshots[index]);
  collisions.run();
  EXPECT_EQ(struck, "xyabc");
}

}  // namespace
}  // namespace stance::kit
