// Replays and the sync test find where two runs start to differ.
#include <set>

#include "api/actor.hpp"
#include "persist/sample.hpp"
#include "persist/support.hpp"

namespace stance::test {
namespace {

BarSheets miners(const std::string& rows) {
  return hero(rows + "\n\nvariable|start\nrank|0\ngold|0\n\nagent|chart|count|rank\nmob|hero|3|index");
}

Divergence divergence_between(const std::string& recorded, const std::string& replayed, RecordingOptions options = {}) {
  Play first{miners(recorded)};
  first.world().start_recording(options);
  first.step(9);
  Play second{miners(replayed)};
  Replay replay = Replay::start(second.world(), first.world().stop_recording().value()).value();
  while (replay.step()) continue;
  EXPECT_FALSE(replay.step());
  return replay.divergence().value_or(Divergence{});
}

TEST(Replay, NamesTheFirstTickAgentAndVariableThatDiffer) {
  const std::string recorded = "A|tick||gold += 1";
  const std::string edited = recorded + "\nA|tick|gold == 4 and rank > 1|gold += 3";
  const Divergence found = divergence_between(recorded, edited);
  EXPECT_EQ(found.message, "tick 4: mob#2's 'gold' is 7, but was 4");
  EXPECT_EQ(std::tuple(found.tick, found.agent, found.variable), std::tuple(4, AgentId{2}, "gold"));
  EXPECT_EQ(divergence_between(recorded, edited, {.agents = false}).message, "tick 4: the world's hash differs");
  EXPECT_EQ(divergence_between(recorded, recorded).message, "");
}

TEST(Replay, NamesWhatElseDiffers) {
  EXPECT_EQ(divergence_between("A|tick|||B\nB\nC", "A|tick|||C\nB\nC").message,
            "tick 1: mob#1 is in 'C', but was in 'B'");
  EXPECT_EQ(divergence_between("A|tick", "A|tick|chance(0.5)|say \"\"").message,
            "tick 1: mob#1 differs in its random stream");
  EXPECT_EQ(divergence_between("A|tick||send X after 1s", "A|tick||send X after 2s").message,
            "tick 1: the world differs in its mail");
}

TEST(Replay, RepeatsBoundWritesAttachmentsAndRollbacks) {
  sample::Game game;
  sample::Archer guest{.hp = 30};
  game.robin.hp = 50;
  game.world.start_recording();
  game.play_opening();
  Snapshot snapshot;
  game.world.snapshot(snapshot);
  game.world.step();
  game.world.restore(snapshot);
  game.robin.hp = 20;
  const AgentId id = game.world.attach(
      Builder<sample::Archer>{"guest"}.bind("hp", &sample::Archer::hp).state("A").build().value(), guest);
  game.world.step();
  guest.hp = 4;
  for (int tick = 0; tick < 12; ++tick) game.world.step();
  const Save recording = game.world.stop_recording().value();

  sample::Game again;
  Replay stuck = Replay::start(again.world, recording).value();
  while (stuck.step()) continue;
  EXPECT_THAT(stuck.divergence().value().message, HasSubstr("give the Replay a Role"));

  sample::Archer new_guest;
  again.roles.emplace_back(Builder<sample::Archer>{"guest"}.bind("hp", &sample::Archer::hp).state("A").build().value(),
                           [&](AgentId) -> sample::Archer& { return new_guest; });
  Replay replay = Replay::start(again.world, recording, again.roles).value();
  while (replay.step()) continue;
  EXPECT_EQ(replay.divergence().value_or(Divergence{}).message, "");
  EXPECT_EQ(again.robin.hp, 19);
  EXPECT_EQ(again.world.get<int>(id, "hp"), 4);
}

TEST(Replay, ARecordingEndsAtAReloadAndASaveIsNoRecording) {
  Play play{"A"};
  play.world().start_recording();
  EXPECT_FALSE(play.world().load(sheet("A|tick|||Nowhere")));
  play.step(2);
  play.world().reload(sheet("A\nB")).value();
  play.step(2);
  const Result<Save> recording = play.world().stop_recording();
  EXPECT_THAT(to_string(recording.diagnostics()), HasSubstr("the recording ends on tick 2"));
  EXPECT_EQ(refusal(Replay::start(play.world(), play.world().save().value())),
            "this is a saved world, not a recording");
}

TEST(Replay, ARecordingEndsWhereASnapshotBringsOlderCharts) {
  Play play{"A"};
  Snapshot snapshot;
  play.world().snapshot(snapshot);
  play.world().reload(sheet("A\nB")).value();
  play.world().start_recording();
  play.step(2);
  play.world().restore(snapshot);
  EXPECT_THAT(to_string(play.world().stop_recording().diagnostics()), HasSubstr("the recording ends on tick 2"));
}

TEST(SyncTest, FindsWhatTheGameForgotToSave) {
  Actor actor;
  int kept = 0;
  World world;
  world.attach(Builder<Actor>{sheet("A|after 3 ticks||hp -= 1")}.bind("hp", &Actor::hp).build().value(), actor, "ann");
  const Rollback forgetful{.tick = [&] { world.step(); }};
  Rollback careful{.tick = forgetful.tick, .snapshot = [&] { kept = actor.hp; }, .restore = [&] { actor.hp = kept; }};
  Snapshot start;
  world.snapshot(start);
  for (int tick = 0; tick < 5; ++tick) EXPECT_FALSE(sync_test(world, careful));
  EXPECT_EQ(world.tick(), 5);

  careful.hash = [calls = std::uint64_t{0}]() mutable { return ++calls; };
  EXPECT_EQ(sync_test(world, careful).value().message, "tick 6: the game's own hash differs");

  world.restore(start);
  EXPECT_FALSE(sync_test(world, forgetful) || sync_test(world, forgetful));
  EXPECT_EQ(sync_test(world, forgetful).value().message, "tick 3: ann's 'hp' is 7, but was 8");
}

TEST(Hash, SeesEveryPartOfTheState) {
  sample::Game game;
  game.play_opening();
  World& world = game.world;
  const AgentId rat = world.find("rats#1");
  const std::vector<std::function<void()>> changes{
      [] {},
      [&] { world.set(rat, "size", 9); },
      [&] { world.go(rat, "Hole"); },  // only its timers change
      [&] { world.go(rat, "Walk"); },
      [&] { world.input({.agent = "rats", .action = "size += 0 * random(0, 1)"}).value(); },
      [&] { world.join(rat, "heroes"); },
      [&] { world.remove(rat); },
      [&] { world.cancel("Hit"); },
      [&] { world.send(rat, "X", {.with = sample::Shot{.piercing = true}}); },
      [&] { world.send(rat, "X", {.with = sample::Shot{}}); },
      [&] { world.send(rat, "X", {.after = 1, .with = sample::Shot{}}); },
      [&] { ++game.robin.hp; }};
  Snapshot snapshot;
  world.snapshot(snapshot);
  std::set<std::uint64_t> hashes;
  for (const auto& change : changes) {
    world.restore(snapshot);
    change();
    EXPECT_TRUE(hashes.insert(world.hash()).second) << hashes.size();
  }
}

}  // namespace
}  // namespace stance::test
