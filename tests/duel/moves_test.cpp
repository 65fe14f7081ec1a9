#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "duel/duel.hpp"

namespace duel::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

/// Both fighters stand on the floor, and the boss does only what a test tells it to.
struct DuelMoves : testing::Test {
  DuelMoves() {
    while (!player.machine.in("Idle")) step();
  }

  void step(const Controls& controls = {}) {
    if (!boss_acts && !alive && boss.on_floor()) {
      alive = boss.machine;
      boss.switch_state("Dead");  // harmless and still, but it can be hit
    }
    fight.step(controls);
  }
  void boss_does(const char* state) {
    boss_acts = true;
    if (alive) boss.machine = *std::exchange(alive, std::nullopt);
    boss.switch_state(state);
    boss.hit_box->enabled = true;
  }
  /// Steps until the fighter changes state, and says how often.
  int steps_in_state(const Fighter& fighter, const Controls& controls = {}) {
    const std::string_view state = fighter.machine.current();
    int steps = 0;
    for (; fighter.machine.current() == state && steps < 1000; ++steps) step(controls);
    return steps;
  }
  int steps_between(const char* state, const Controls& controls) {
    step(controls);
    int steps = steps_in_state(player, controls);
    for (; !player.machine.in(state) && steps < 1000; ++steps) step(controls);
    return steps;
  }

  Fight fight{charts(), {.report = fail_on}};
  Player& player = fight.player();
  Boss& boss = fight.boss();
  bool boss_acts = false;
  std::optional<decltype(Boss::machine)> alive;  // from before it was told to play dead, which is final
};

TEST(DuelStart, fighters_have_their_places_and_boxes) {
  const Fight fight{charts()};
  EXPECT_EQ(fight.player().centre(), (Vec2{250, 140}));
  EXPECT_EQ(fight.boss().centre(), (Vec2{1050, 125}));
  EXPECT_EQ(fight.player().hit_points, 10);
  EXPECT_EQ(fight.boss().hit_points, 10);
  EXPECT_EQ(fight.player().hurt_box->size, (Vec2{40, 80}));
  EXPECT_EQ(fight.player().hit_box->size, (Vec2{150, 150}));
  EXPECT_EQ(fight.boss().hurt_box->size, (Vec2{100, 180}));
  EXPECT_EQ(fight.boss().hit_box->size, (Vec2{50, 80}));
}

TEST_F(DuelMoves, player_runs_at_300_on_the_floor_in_the_air_and_while_attacking) {
  for (int i = 0; i < 60; ++i) step({.right = true, .jump = i == 10, .attack = i == 20});
  EXPECT_NEAR(player.position.x, 550, 0.01);
}

TEST_F(DuelMoves, player_jumps_at_780_then_falls_and_lands) {
  step({.jump = true});
  EXPECT_EQ(fight.cues()[0].velocity.y, -780);
  EXPECT_EQ(steps_in_state(player), 24);
  EXPECT_EQ(player.machine.current(), "Fall");
  steps_in_state(player);
  EXPECT_EQ(fight.changes(Actor::player).back().to, "Idle");
}

TEST_F(DuelMoves, roll_passes_through_the_boss_unhurt) {
  boss.position.x = 390;
  boss.hit_box->enabled = true;
  boss_acts = true;
  step({.roll = true});
  EXPECT_EQ(steps_in_state(player), 21);
  EXPECT_NEAR(player.position.x, 250 + 800 * 0.35, 0.01);
  EXPECT_EQ(player.hit_points, 10);
  boss.position.x = player.position.x;
  step();
  EXPECT_EQ(player.hit_points, 9);
}

TEST_F(DuelMoves, roll_cools_down_for_three_quarters_of_a_second) {
  EXPECT_EQ(steps_between("Roll", {.roll = true}), 45);
}

TEST_F(DuelMoves, attack_cools_down_for_half_a_second) { EXPECT_EQ(steps_between("Attack", {.attack = true}), 30); }

TEST_F(DuelMoves, slash_ends_with_the_attack_though_the_player_still_rises) {
  step({.jump = true});
  step({.attack = true});
  EXPECT_TRUE(player.hit_box->enabled);
  EXPECT_EQ(steps_in_state(player), 18);
  EXPECT_LT(player.velocity.y, 0);
  EXPECT_FALSE(player.hit_box->enabled);
}

TEST_F(DuelMoves, slash_aims_at_the_cursor_or_along_the_held_direction) {
  const std::pair<Controls, Vec2> cases[] = {
      {{}, {75, 0}},
      {{.left = true}, {-75, 0}},
      {{.up = true}, {0, -75}},
      {{.down = true}, {0, 75}},
      {{.left = true, .cursor = Vec2{900, 300}}, {75, 0}},
      {{.cursor = Vec2{300, 0}}, {0, -75}},
  };
  for (auto [controls, offset] : cases) {
    controls.attack = true;
    step(controls);
    EXPECT_EQ(player.hit_box->centre - player.centre(), offset);
    for (int i = 0; i < 30; ++i) step();
  }
}

TEST_F(DuelMoves, last_slash_wins_the_fight_and_nobody_is_hurt_after_it) {
  boss.position.x = 450;
  boss.hit_points = 1;
  step({.attack = true});
  EXPECT_EQ(fight.outcome(), Outcome::player_won);
  boss_does("Dash/Strike");
  fight.add_barb(player.centre());
  for (int i = 0; i < 60; ++i) step({.right = true});
  EXPECT_EQ(player.hit_points, 10);
  EXPECT_DOUBLE_EQ(fight.outcome_age(), 1);
}

TEST_F(DuelMoves, boss_chases_at_500_to_within_350) {
  boss_does("Run");
  step();
  EXPECT_EQ(boss.velocity.x, -500);
  steps_in_state(boss);
  EXPECT_THAT(boss.position.x - player.position.x, AllOf(Ge(341), Le(350)));
}

TEST_F(DuelMoves, boss_crouches_then_dashes) {
  boss_does("Dash");
  EXPECT_EQ(steps_in_state(boss), 30);
  EXPECT_EQ(steps_in_state(boss), 30);
  EXPECT_NEAR(boss.position.x, 550, 0.01);
}

TEST_F(DuelMoves, boss_jumps_straight_up_hovers_and_dives_at_the_player) {
  boss_does("Jump");
  EXPECT_EQ(boss.velocity, (Vec2{0, -1000}));
  steps_in_state(boss);
  boss_does("Dive");
  const Vec2 top = boss.position;
  EXPECT_EQ(steps_in_state(boss), 30);
  EXPECT_EQ(boss.previous_position, top);
  EXPECT_NEAR(std::hypot(boss.velocity.x, boss.velocity.y), 1500, 0.01);
  steps_in_state(boss);
  EXPECT_EQ(boss.machine.current(), "Idle");
  EXPECT_NEAR(boss.position.x, 250, 25);
  EXPECT_EQ(player.hit_points, 9);
}

TEST_F(DuelMoves, whirl_holds_still_and_strikes_as_far_as_its_box) {
  boss.position.x = 250 + 20 + 113;
  boss_does("Whirl");
  EXPECT_EQ(steps_in_state(boss), 18);
  EXPECT_EQ(steps_in_state(boss), 36);
  EXPECT_EQ(player.hit_points, 10);
  boss.position.x -= 1;
  boss_does("Whirl");
  steps_in_state(boss);
  steps_in_state(boss);
  EXPECT_EQ(player.hit_points, 9);
}

TEST_F(DuelMoves, whirl_can_be_outrun_from_right_beside_the_boss) {
  boss.position.x = 250 + 46;
  boss_does("Whirl");
  steps_in_state(boss, {.left = true});
  steps_in_state(boss, {.left = true});
  EXPECT_EQ(player.hit_points, 10);
}

TEST_F(DuelMoves, sword_is_thrown_at_0_65_and_flies_until_off_screen) {
  boss_does("Sword");
  for (int i = 0; i < 38; ++i) step();
  EXPECT_FALSE(boss.sword.flying);
  step();
  EXPECT_EQ(boss.sword.velocity, (Vec2{-1250, 0}));
  EXPECT_EQ(steps_in_state(boss), 21);
  boss_acts = false;
  for (int i = 0; i < 100 && boss.sword.flying; ++i) step();
  EXPECT_THAT(boss.sword.position.x, AllOf(Ge(-119), Le(-97.5)));
  EXPECT_EQ(player.hit_points, 9);
}

TEST_F(DuelMoves, sword_and_dash_can_be_jumped) {
  for (const auto& [attack, jump_at] : {std::pair{"Sword", 35}, std::pair{"Dash", 30}}) {
    boss.position.x = 650;
    boss_does(attack);
    for (int i = 0; i < 120; ++i) {
      boss_acts = i < 60;
      step({.jump = i == jump_at});
    }
    EXPECT_EQ(player.hit_points, 10) << attack;
  }
}

TEST(DuelBarbs, three_to_six_appear_or_one_if_ten_are_out) {
  std::set<std::size_t> counts;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Fight fight{charts(), {.seed = seed, .report = fail_on}};
    const std::size_t before = seed % 4 == 0 ? 10 : 9;
    for (std::size_t i = 0; i < before; ++i) fight.add_barb({600, 300});
    fight.boss().switch_state("Barbs");
    while (fight.barbs().size() == before && fight.steps() < 100) fight.step();
    EXPECT_EQ(fight.steps(), 48);
    for (const Barb& barb : fight.barbs()) EXPECT_THAT(barb.previous_position.y, AllOf(Ge(250), Le(500)));
    EXPECT_EQ(fight.barbs().size() == before + 1, before == 10);
    counts.insert(fight.barbs().size() - before);
  }
  EXPECT_THAT(counts, testing::ElementsAre(1, 3, 4, 5, 6));
}

TEST_F(DuelMoves, barb_bobs_shakes_strikes_the_player_and_breaks_on_the_floor) {
  fight.add_barb({250, 500});
  const auto steps_as = [&](Barb::Look look) {
    int steps = 0;
    for (; !fight.barbs().empty() && fight.barbs()[0].look == look && steps < 1000; ++steps) step();
    return steps;
  };
  EXPECT_THAT(steps_as(Barb::Look::bobbing), AllOf(Ge(180), Le(600)));
  EXPECT_EQ(player.hit_points, 10);
  EXPECT_EQ(steps_as(Barb::Look::shaking), 45);
  EXPECT_NEAR(std::hypot(fight.barbs()[0].velocity.x, fight.barbs()[0].velocity.y), 1500, 0.01);
  steps_as(Barb::Look::flying);
  EXPECT_EQ(player.hit_points, 9);
  EXPECT_EQ(fight.barbs()[0].position.y, 620);
  steps_as(Barb::Look::broken);
  EXPECT_TRUE(fight.barbs().empty());
}

TEST_F(DuelMoves, slash_breaks_only_the_barb_that_it_meets) {
  fight.add_barb({900, 450});
  fight.add_barb({250, 450});
  step({.up = true, .attack = true});
  EXPECT_EQ(fight.barbs()[0].look, Barb::Look::bobbing);
  EXPECT_EQ(fight.barbs()[1].look, Barb::Look::broken);
}

TEST(DuelDeath, comes_in_any_state_and_leaves_nothing_harmful) {
  const auto dies_in = [](Actor actor, const char* state) {
    Fight fight{charts(), {.report = fail_on}};
    Fighter& fighter = actor == Actor::boss ? static_cast<Fighter&>(fight.boss()) : fight.player();
    fighter.switch_state(state);
    fighter.hit_points = 0;
    for (int i = 0; i < 120; ++i) fight.step({.right = true, .jump = true, .attack = true});
    EXPECT_EQ(fighter.machine.current(), "Dead") << state;
    EXPECT_TRUE(fighter.on_floor()) << state;
    EXPECT_FALSE(fighter.hit_box->enabled || (actor == Actor::boss && fight.boss().whirling)) << state;
  };
  for (const char* state : {"Idle", "Run", "Jump", "Fall", "Attack", "Roll"}) dies_in(Actor::player, state);
  for (const char* state : {"Idle", "Run", "Jump", "Fall", "Dive/Warn", "Dive/Strike", "Dash/Warn", "Dash/Strike",
                            "Whirl/Warn", "Whirl/Strike", "Sword/Warn", "Sword/Strike", "Barbs/Warn", "Barbs/Strike"}) {
    dies_in(Actor::boss, state);
  }
}

}  // namespace
}  // namespace duel::test
