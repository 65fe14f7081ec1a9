// Hit-stop and the input buffer.
#include <tuple>

#include "duel/duel.hpp"

namespace duel::test {
namespace {

/// Both fighters stand on the floor, far apart. The boss stays in the warning of a sword throw, so it is harmless.
struct DuelTiming : testing::Test {
  DuelTiming() {
    while (!player.machine.in("Idle") || !boss.on_floor()) fight.step();
  }

  void step(const Controls& controls = {}) {
    boss.switch_state("Sword");
    fight.step(controls);
  }
  void pass(int steps) {
    for (int i = 0; i < steps; ++i) step();
  }
  /// Counts the steps of the hit-stop that has just begun, and takes one more step.
  int steps_stopped() {
    int steps = 0;
    for (fight.step(); player.in_hit_stop && boss.in_hit_stop && steps < 100; fight.step()) ++steps;
    return steps;
  }
  /// Returns how many steps it takes, with no button down, until the player does this. It is 0 if that never happens.
  int steps_until(Cue::Kind kind) {
    for (int steps = 1; steps < 120; ++steps) {
      step();
      for (const Cue& cue : fight.cues()) {
        if (cue.kind == kind && cue.actor == Actor::player) return steps;
      }
    }
    return 0;
  }

  Fight fight{charts(), {.report = fail_on}};
  Player& player = fight.player();
  Boss& boss = fight.boss();
};

TEST_F(DuelTiming, a_slash_that_hits_stops_everything_for_four_steps) {
  boss.position.x = 430;
  fight.add_barb({900, 300});
  boss.switch_state("Sword/Strike");
  fight.step({.right = true, .attack = true});
  ASSERT_EQ(boss.hit_points, 9);
  const auto picture = [&] {
    return std::tuple{player.position, player.slash.age, player.attack_cooldown.remaining(), boss.sword.position,
                      fight.barbs()[0].position};
  };
  const auto at_the_hit = picture();
  for (int i = 0; i < 4; ++i) {
    fight.step({.right = true});
    EXPECT_EQ(picture(), at_the_hit);
  }
  fight.step({.right = true});
  EXPECT_NE(player.position, std::get<0>(at_the_hit));
  EXPECT_NE(boss.sword.position, std::get<3>(at_the_hit));
  EXPECT_NE(fight.barbs()[0].position, std::get<4>(at_the_hit));
}

TEST_F(DuelTiming, hit_stop_takes_no_time_from_an_attack_of_the_boss) {
  boss.switch_state("Dash");
  player.hurt();
  int steps = 0;
  for (; boss.machine.in("Dash/Warn") && steps < 100; ++steps) fight.step();
  EXPECT_EQ(steps, 30 + 4);
}

TEST_F(DuelTiming, a_hit_that_costs_nothing_stops_nothing) {
  player.hurt();
  EXPECT_EQ(steps_stopped(), 4);
  player.hurt();
  EXPECT_EQ(steps_stopped(), 0);
}

TEST_F(DuelTiming, the_last_hit_stops_for_longer) {
  boss.hit_points = 1;
  boss.hurt();
  EXPECT_EQ(steps_stopped(), 18);
  EXPECT_EQ(boss.machine.current(), "Dead");
}

TEST_F(DuelTiming, a_press_during_the_longest_hit_stop_acts_when_it_ends) {
  boss.hit_points = 1;
  boss.hurt();
  step({.jump = true});
  EXPECT_EQ(steps_until(Cue::Kind::jump), 18);
}

TEST_F(DuelTiming, an_attack_pressed_up_to_eight_steps_early_acts_once_when_the_cooldown_ends) {
  for (const int early : {1, 8, 9}) {
    step({.attack = true});
    pass(29 - early);
    step({.attack = true});
    EXPECT_EQ(steps_until(Cue::Kind::slash), early <= 8 ? early : 0) << early;
    EXPECT_EQ(steps_until(Cue::Kind::slash), 0) << early;
  }
}

TEST_F(DuelTiming, a_jump_pressed_just_before_landing_acts_on_the_floor) {
  step({.jump = true});
  while (player.velocity.y < 0 || player.position.y < floor_y - 50) step();
  step({.jump = true});
  ASSERT_FALSE(player.on_floor());
  EXPECT_GT(steps_until(Cue::Kind::jump), 1);
  EXPECT_EQ(player.previous_position.y, floor_y);
}

TEST_F(DuelTiming, a_roll_pressed_during_an_attack_follows_it_and_goes_the_full_distance) {
  step({.attack = true});
  pass(12);
  step({.roll = true});
  EXPECT_EQ(steps_until(Cue::Kind::roll), 5);
  pass(30);
  EXPECT_NEAR(player.position.x, 250 + 800 * 0.35, 0.01);
}

TEST_F(DuelTiming, a_button_that_was_only_held_does_nothing_after_it_is_let_go) {
  for (int i = 0; i < 29; ++i) step({.attack = true});
  EXPECT_EQ(steps_until(Cue::Kind::slash), 0);
}

TEST_F(DuelTiming, a_kept_click_aims_at_the_place_that_was_clicked) {
  step({.attack = true});
  pass(25);
  step({.attack = true, .cursor = Vec2{250, 0}});
  ASSERT_GT(steps_until(Cue::Kind::slash), 0);
  EXPECT_EQ(player.slash.direction, Direction::up);
}

TEST_F(DuelTiming, a_snapshot_holds_a_kept_press_and_a_hit_stop) {
  player.hurt();
  step({.jump = true});
  Fight::Snapshot kept;
  fight.snapshot(kept);
  EXPECT_EQ(steps_until(Cue::Kind::jump), 4);
  fight.restore(kept);
  EXPECT_EQ(steps_until(Cue::Kind::jump), 4);
}

}  // namespace
}  // namespace duel::test
