#include "duel/duel.hpp"

namespace duel::test {
namespace {

int wins_of_autoplay(bool hard, int seeds) {
  int wins = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    Fight fight{charts(),
                {.seed = static_cast<std::uint64_t>(seed), .autoplay = true, .hard = hard, .report = fail_on}};
    while (fight.outcome() == Outcome::undecided && fight.seconds() < 300) {
      fight.step();
      EXPECT_FALSE(fight.boss().machine.current().ends_with("Over")) << "nothing follows an attack";
    }
    EXPECT_NE(fight.outcome(), Outcome::undecided) << seed;
    if (fight.outcome() == Outcome::player_won) ++wins;
  }
  return wins;
}

/// Returns what the harder boss does after a dash that ends `gap` pixels from the player.
std::string after_a_dash(float gap, bool player_can_roll) {
  Fight fight{charts(), {.hard = true, .report = fail_on}};
  fight.boss().switch_state("Dash/Strike");
  for (int step = 0; step < 29; ++step) fight.step();
  fight.boss().position.x = fight.player().position.x + gap;
  if (!player_can_roll) fight.player().roll_cooldown.restart();
  fight.step();
  return std::string{fight.boss().machine.current()};
}

TEST(DuelHardBoss, autoplay_beats_it_less_than_half_as_often_but_can_beat_it) {
  const int hard = wins_of_autoplay(true, 60);
  EXPECT_GT(hard, 0);
  EXPECT_LT(hard * 2, wins_of_autoplay(false, 60));
}

TEST(DuelHardBoss, gives_less_warning_of_a_dash_or_a_dive_but_not_of_a_whirl) {
  for (const auto& [attack, warning] : {std::pair{"Dash", 24}, std::pair{"Dive", 24}, std::pair{"Whirl", 18}}) {
    Fight fight{charts(), {.hard = true, .report = fail_on}};
    fight.boss().switch_state(attack);
    while (fight.boss().machine.current().ends_with("Warn") && fight.steps() < 100) fight.step();
    EXPECT_EQ(fight.steps(), warning) << attack;
  }
}

TEST(DuelHardBoss, follows_a_dash_with_the_attack_that_suits_the_moment) {
  EXPECT_EQ(after_a_dash(100, true), "Whirl/Warn");
  EXPECT_EQ(after_a_dash(100, false), "Whirl/Warn");
  EXPECT_EQ(after_a_dash(400, false), "Dash/Warn");
  EXPECT_EQ(after_a_dash(400, true), "Idle");
}

}  // namespace
}  // namespace duel::test
