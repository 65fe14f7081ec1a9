// Stopping, removing and reloading with exit hooks.
#include "api/actor.hpp"
#include "persist/support.hpp"

namespace stance::test {

namespace {

using Exiting = OneActor;

const char* const torch = R"(
* | exit | | say "bye"
Out/Torch | exit | | say "dark"; raise Lost
Out/Torch | Lost | | | Home
Out | exit | | say "in"
Home)";

TEST_F(Exiting, stop_exits_every_state_and_the_machine_can_start_again) {
  start(Builder<Actor>{sheet(torch)});
  machine.stop(actor);
  EXPECT_EQ(log.take(), "-Out/Torch dark -Out in bye");
  EXPECT_EQ(machine.status(), Status::absent);
  EXPECT_EQ(machine.current(), "");
  machine.stop(actor);
  EXPECT_EQ(tick() + send("Lost"), "");
  machine.go(actor, "Home");
  EXPECT_EQ(start(Builder<Actor>{sheet(torch)}), "+Home");
}

TEST_F(Exiting, stop_inside_a_hook_waits_for_the_hook) {
  const auto quit = [](Context<Actor>& c) {
    c.owner().machine.stop(c.owner());
    c.say("still here");
  };
  start(Builder<Actor>{"a"}.global({.update = quit}).state("A", {.update = says("too late"), .exit = says("gone")}));
  EXPECT_EQ(tick(2), "still here -A gone");
}

TEST_F(Exiting, a_stopped_machine_is_saved_and_restored) {
  const Chart<Actor> chart = Builder<Actor>{sheet("A/B | exit | | n = 4\n\nvariable | type\nn")}.build().value();
  machine.start(actor, chart);
  machine.stop(actor);
  Machine<Actor> later;
  later.restore(actor, machine.save().value(), chart).value();
  EXPECT_EQ(later.hash(actor), machine.hash(actor));
  EXPECT_EQ(later.get<int>(actor, "n"), 4);
}

TEST_F(Exiting, a_reload_exits_only_the_states_that_are_lost_and_only_if_asked) {
  const Draft edited = sheet("Out/Lamp\nOut | exit | | say \"in\"");
  start(Builder<Actor>{sheet(torch)});
  machine.reload(actor, edited).value();
  EXPECT_EQ(log.take(), "+Out/Lamp");
  start(Builder<Actor>{sheet(torch)});
  machine.reload(actor, edited, Exits::run).value();
  EXPECT_EQ(log.take(), "-Out/Torch dark +Out/Lamp");
}

TEST(ExitingInAWorld, remove_exits_states_only_if_asked) {
  Play play{std::string{torch} + "\n\nagent | chart | count\nmob | hero | 2"};
  play.world().start_recording();
  play.world().remove({1});
  EXPECT_EQ(play.step(), "");
  play.world().remove({2}, Exits::run);
  EXPECT_THAT(play.step(), testing::MatchesRegex(".*-Out/Torch .*dark .*-Out .*in .*bye"));
  Replay replay = Replay::start(play.world(), play.world().stop_recording().value()).value();
  while (replay.step()) {
  }
  EXPECT_FALSE(replay.divergence());
  EXPECT_THAT(play.step(), HasSubstr("bye"));
}

TEST(ExitingInAWorld, a_call_in_an_exit_row_can_still_read_its_agent) {
  World world;
  std::optional<int> seen;
  const auto drop = [&](AgentId id) { seen = world.get<int>(id, "n"); };
  world.remove(
      world.spawn(
          Builder<>{sheet("A | exit | | drop()\n\nvariable | start\nn | 3")}.call("drop", drop).build().value()),
      Exits::run);
  EXPECT_EQ(seen, 3);
}

TEST(ExitingInAWorld, a_reload_exits_a_lost_region_and_keeps_the_others) {
  Play play{"P | | | | | parallel\nP/A | exit | | say \"a\"\nP/B | exit | | say \"b\"\nP/C | exit | | say \"c\""};
  play.world().reload(sheet("P | | | | | parallel\nP/B\nP/D"), {.exits = Exits::run}).value();
  EXPECT_EQ(play.step(), "@1 -P/C c -P/A a +P/D");
  EXPECT_EQ(play.states(), "P/B P/D");
}

}  // namespace

}  // namespace stance::test
