#include <cmath>
#include <map>
#include <set>

#include "duel/duel.hpp"

namespace duel::test {
namespace {

using Counts = std::map<std::string, int>;

// Unoptimised and sanitized builds are many times slower.
#if defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__)
constexpr int fights = 1000;
#else
constexpr int fights = 100;
#endif

struct Tally {
  std::map<Outcome, int> outcomes;
  std::set<std::string> player_states;
  std::set<std::string> boss_states;
  std::map<std::string, Counts> choices;  // by phase and the state that was left
  std::map<std::string, std::set<std::int64_t>> idle_steps;
};

void play(std::uint64_t seed, Tally& tally) {
  Fight fight{charts(), {.seed = seed, .autoplay = true, .report = fail_on}};
  fight.player().machine.on_change([&](const stance::Record& change) { tally.player_states.emplace(change.state); });
  std::int64_t steps_in_state = 0;
  int hit_points_at_entry = 0;
  fight.boss().machine.on_change([&](const stance::Record& change) {
    const Boss& boss = fight.boss();
    tally.boss_states.emplace(top_state(change.state));
    const std::string from = top_state(change.previous);
    const std::string to = top_state(change.state);
    if (boss.dead() || from == to) return;
    const std::string phase = boss.hit_points > 5 ? "calm " : "angry ";
    const bool aloft = from == "Whirl" && !boss.on_floor();
    ++tally.choices[phase + from + (aloft ? " aloft" : "")][to];
    if (from == "Idle" && boss.hit_points == hit_points_at_entry) {
      tally.idle_steps[phase].insert(steps_in_state);
    }
    steps_in_state = 0;
    hit_points_at_entry = boss.hit_points;
  });
  while (fight.outcome() == Outcome::undecided && fight.seconds() < 300) {
    if (!fight.boss().machine.frozen()) ++steps_in_state;
    fight.step();
  }
  while (fight.boss().machine.frozen()) fight.step();
  fight.step();
  ++tally.outcomes[fight.outcome()];
}

/// Each count lies within four standard deviations of its share, and nothing else was chosen.
void expect_fit(Counts counts, const Counts& percents) {
  int total = 0;
  for (const auto& [state, count] : counts) total += count;
  EXPECT_GT(total, 0);
  for (const auto& [state, percent] : percents) {
    const double share = percent / 100.0;
    EXPECT_NEAR(counts[state], total * share, 4 * std::sqrt(total * share * (1 - share))) << state;
  }
  EXPECT_EQ(counts.size(), percents.size()) << testing::PrintToString(counts);
}

TEST(DuelFights, all_end_with_both_sides_winning_every_state_visited_and_choices_by_weight) {
  Tally tally;
  for (std::uint64_t seed = 0; seed < fights; ++seed) play(seed, tally);

  EXPECT_EQ(tally.outcomes[Outcome::undecided], 0);
  EXPECT_GT(tally.outcomes[Outcome::player_won], fights / 4);
  EXPECT_GT(tally.outcomes[Outcome::boss_won], fights / 4);
  EXPECT_THAT(tally.player_states,
              testing::UnorderedElementsAre("Idle", "Run", "Jump", "Fall", "Attack", "Roll", "Dead"));
  EXPECT_THAT(tally.boss_states, testing::UnorderedElementsAre("Idle", "Run", "Jump", "Fall", "Dive", "Dash", "Whirl",
                                                               "Sword", "Barbs", "Dead"));
  // A state lasts at least one step.
  EXPECT_THAT(tally.idle_steps["calm "], testing::ElementsAre(1, 15, 30));
  EXPECT_THAT(tally.idle_steps["angry "], testing::ElementsAre(1, 15));

  const std::map<std::string, Counts> weights{
      {"calm Idle", {{"Jump", 25}, {"Run", 25}, {"Dash", 30}, {"Whirl", 10}, {"Sword", 10}}},
      {"angry Idle", {{"Jump", 25}, {"Sword", 35}, {"Whirl", 10}, {"Barbs", 20}, {"Dash", 10}}},
      {"calm Jump", {{"Dive", 50}, {"Fall", 30}, {"Whirl", 20}}},
      {"angry Jump", {{"Whirl", 50}, {"Fall", 30}, {"Dive", 20}}},
      {"calm Run", {{"Dash", 75}, {"Whirl", 25}}},
      {"calm Sword", {{"Dash", 50}, {"Jump", 30}, {"Idle", 20}}},
      {"angry Sword", {{"Jump", 50}, {"Whirl", 30}, {"Idle", 20}}},
      {"calm Whirl aloft", {{"Dive", 25}, {"Fall", 75}}},
      {"angry Whirl aloft", {{"Fall", 100}}},
      {"calm Whirl", {{"Idle", 100}}},
      {"angry Whirl", {{"Idle", 100}}},
  };
  for (const auto& [when, percents] : weights) {
    SCOPED_TRACE(when);
    expect_fit(tally.choices[when], percents);
    RecordProperty(when, testing::PrintToString(tally.choices[when]));
  }
}

// An angry boss starts no chase, so whole fights seldom make this choice.
TEST(DuelFights, chase_that_ends_in_the_second_phase_fits_its_weights) {
  Fight fight{charts(), {.report = fail_on}};
  fight.boss().hit_points = 5;
  fight.boss().position.x = 500;
  fight.boss().hit_box->enabled = false;
  Counts counts;
  for (int chase = 0; chase < 1000; ++chase) {
    fight.boss().switch_state("Run");
    fight.step();
    ++counts[top_state(fight.boss().machine.current())];
  }
  expect_fit(counts, {{"Whirl", 75}, {"Dash", 25}});
}

TEST(DuelFights, two_of_one_seed_stay_alike_when_stepped_in_turn) {
  Fight first{charts(), {.seed = 3, .autoplay = true}};
  Fight second{charts(), {.seed = 3, .autoplay = true}};
  for (int step = 0; step < 2000; ++step) {
    first.step();
    second.step();
    ASSERT_EQ(first.player().position, second.player().position);
    ASSERT_EQ(first.boss().position, second.boss().position);
  }
}

}  // namespace
}  // namespace duel::test
