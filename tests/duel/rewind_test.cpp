#include <random>
#include <set>

#include "duel/duel.hpp"

namespace duel::test {
namespace {

/// Everything that the front end can see of a fight, except the cues.
std::vector<double> picture(const Fight& fight) {
  std::vector<double> seen;
  const auto add = [&](auto... values) { (seen.push_back(static_cast<double>(values)), ...); };
  const auto add_points = [&](auto... points) { (add(points.x, points.y), ...); };
  const auto add_name = [&](std::string_view name) { add(std::hash<std::string_view>{}(name) % 1'000'003); };
  const Player& player = fight.player();
  const Boss& boss = fight.boss();
  add(fight.steps(), fight.outcome(), fight.outcome_age());
  for (const Fighter* fighter : std::initializer_list<const Fighter*>{&player, &boss}) {
    add_points(fighter->position, fighter->previous_position, fighter->velocity);
    add(fighter->hit_points, fighter->facing, fighter->gravity_enabled, fighter->on_floor(), fighter->visible(),
        fighter->invulnerable(), fighter->in_hit_stop, fighter->machine.frozen(), fighter->animation()->frame(),
        fighter->animation()->finished());
    add_name(fighter->animation_name());
    add_name(fighter->machine.current());
    for (const Change& change : fight.changes(fighter->actor)) add(change.step);
  }
  add(player.slash.active, player.slash.direction, player.slash.age, player.attack_cooldown.remaining(),
      player.roll_cooldown.remaining(), boss.whirling, boss.sword.flying);
  add_points(boss.sword.position, boss.sword.previous_position);
  for (const Barb& barb : fight.barbs()) {
    add_points(barb.position, barb.velocity);
    add(barb.look, barb.age, barb.look_age, barb.harmful);
  }
  fight.collisions().for_each([&](const stance::kit::Box& box) {
    add_points(box.centre, box.size);
    add(box.strikes, box.layers);
  });
  return seen;
}

std::vector<Cue::Kind> heard(const Fight& fight) {
  std::vector<Cue::Kind> kinds;
  for (const Cue& cue : fight.cues()) kinds.push_back(cue.kind);
  return kinds;
}

Controls any_controls(std::mt19937& dice) {
  const auto one_in = [&](unsigned count) { return dice() % count == 0; };
  return {.left = one_in(3),
          .right = one_in(2),
          .up = one_in(5),
          .jump = one_in(30),
          .roll = one_in(40),
          .attack = one_in(4)};
}

struct Moment {
  Fight::Snapshot snapshot;
  std::vector<double> picture;
  Controls controls;            // of the next step
  std::vector<Cue::Kind> cues;  // of the next step
};

TEST(DuelRewind, any_distance_and_the_same_controls_give_the_same_fight) {
  std::set<Outcome> undone;
  std::size_t most_barbs = 0;
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 dice{seed};
    Fight fight{charts(), {.seed = seed, .autoplay = seed % 2 == 0, .hard = seed % 3 == 1, .report = fail_on}};
    fight.boss().hit_points = seed < 3 ? 5 : 3;  // Angry, so that there are barbs.
    if (seed >= 4) fight.player().hit_points = 1;
    std::vector<Moment> moments;
    while (fight.outcome_age() < 1 && fight.seconds() < 40) {
      Moment& moment = moments.emplace_back(Moment{{}, picture(fight), any_controls(dice), {}});
      fight.snapshot(moment.snapshot);
      fight.step(moment.controls);
      moment.cues = heard(fight);
      most_barbs = std::max(most_barbs, fight.barbs().size());
    }
    undone.insert(fight.outcome());

    for (int rewind = 0; rewind < 25; ++rewind) {
      const std::size_t from = dice() % moments.size();
      fight.restore(moments[from].snapshot);
      ASSERT_TRUE(fight.cues().empty());
      for (std::size_t step = from; step < std::min(moments.size(), from + (rewind == 0 ? 600 : 60)); ++step) {
        ASSERT_EQ(picture(fight), moments[step].picture) << "seed " << seed << ", from " << from << ", at " << step;
        fight.step(moments[step].controls);
        ASSERT_EQ(heard(fight), moments[step].cues);
      }
      for (int stray = 0; stray < 20; ++stray) fight.step(any_controls(dice));
    }
  }
  EXPECT_THAT(undone, testing::IsSupersetOf({Outcome::player_won, Outcome::boss_won}));
  EXPECT_GT(most_barbs, 2U);
}

}  // namespace
}  // namespace duel::test
