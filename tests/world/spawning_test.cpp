// Sheets that spawn and remove agents.
#include "persist/support.hpp"

namespace stance::test {

namespace {

using testing::HasSubstr;

BarSheets nest(const std::string& queen, const std::string& ant, const std::string& more = {}) {
  return {{"queen.csv", "state | on | if | do | to\n" + queen},
          {"ant.csv",
           "state | on | if | do | to\n" + ant + "\n\nvariable | type | start\nn | int | index\nhp | int | n * 10"},
          {"nest.csv", "agent | chart | count | group\nqueen | queen\nants | ant | 1 | workers\n\n" + more}};
}

TEST(Spawning, a_newcomer_continues_its_row_and_first_ticks_on_the_next_tick) {
  Play play{nest("Q | after 1 tick | | spawn ants count 2 with n = 7; spawn ants",
                 "A | enter | | say \"{n} {hp}\"\n | tick | n == 4 | say \"tick\"")};
  EXPECT_EQ(play.step(2), "@1 ants#2:+A ants#2:7 70 ants#3:+A ants#3:7 70 ants#4:+A ants#4:4 40 @2 ants#4:tick");
  EXPECT_EQ(play.world().agents("workers").size(), 4U);
  EXPECT_EQ(play.world().find("ants#3"), AgentId{4});
}

TEST(Spawning, count_includes_the_newcomers_that_were_asked_for) {
  Play play{
      nest("Q | after 1 tick | | spawn ants count 3; say \"{count(workers)} {count(workers, true)}\"; send Ask to ants",
           "A | after 1 tick | n == 1 | say \"{count(all)}\"\n | Ask | | say \"{count(all)}\"")};
  EXPECT_THAT(play.step(), testing::StartsWith("@1 queen:4 1 ants#1:2 ants#1:<Ask ants#1:5"));
}

TEST(Spawning, a_removed_agent_runs_its_exits_and_stays_distinct) {
  Play play{nest("* | exit | | say \"bye\"; send Gone to ants\nQ | after 1 tick | | remove self; remove queen",
                 "A | Gone | | say \"{sender} {sender == queen} {queen == none} {alive(queen)}\"")};
  EXPECT_EQ(play.step(), "@1 -Q bye");
  EXPECT_EQ(play.step(), "@2 <Gone #1 true false false");
}

TEST(Spawning, inputs_reach_newcomers_through_a_group) {
  Play play{nest("Q | enter | | spawn ants", "A | Hi | | say \"hi\"",
                 "at | agent | event\n1 | ants#1 | Hi\n2 | workers | Hi\n3 | | Hi")};
  EXPECT_EQ(play.step(3), "@1 ants#1:hi @2 ants#1:hi ants#2:hi @3 ants#1:hi ants#2:hi");
}

TEST(Spawning, a_count_may_use_constants) {
  Play play{nest("Q", "A", "agent | chart | count\nmen | ant | round(2 ticks * MANY)\n\nconstant | value\nMANY | 15")};
  EXPECT_EQ(play.world().agents("men").size(), 3U);
}

TEST(Spawning, what_is_left_after_64_rounds_waits_and_is_saved) {
  const BarSheets sheets = nest("Q", "A | enter | n < 100 | spawn ants with hp = random(1, 99)");
  Play play{sheets};
  EXPECT_EQ(play.world().agents("ants").size(), 65U);
  ASSERT_EQ(play.reports().size(), 1U);
  EXPECT_THAT(play.reports()[0].message, HasSubstr("after 64 rounds"));
  World restored{{.rate = 10}};
  restored.restore(play.world().save().value(), read(sheets).value()).value();
  EXPECT_EQ(restored.hash(), play.world().hash());
  play.step();
  restored.step();
  EXPECT_EQ(restored.agents("ants").size(), 100U);
  EXPECT_EQ(restored.hash(), play.world().hash());
}

TEST(Spawning, a_storm_halts_at_each_limit_and_names_the_row) {
  for (const char* row :
       {"A | enter | | spawn ants count 2", "A | enter | | spawn ants count 2000000000 with hp = random(1, 9)"}) {
    for (const bool by_memory : {false, true}) {
      Play play{nest("Q", row), by_memory ? WorldOptions{.max_agents = 2'100'000'000, .max_agent_bytes = 100'000}
                                          : WorldOptions{.max_agents = 3000}};
      EXPECT_TRUE(play.world().halted());
      ASSERT_EQ(play.reports().size(), 1U);
      EXPECT_THAT(to_string(play.reports()),
                  testing::AllOf(HasSubstr("ant.csv:"), HasSubstr(by_memory ? "max_agent_bytes" : "max_agents")));
      World restored;
      EXPECT_TRUE(restored.restore(play.world().save().value(), read(nest("Q", row)).value()));
    }
  }
}

// An observer keeps the world from copying newcomers.
TEST(Spawning, newcomers_that_are_copied_equal_those_that_start_one_by_one) {
  const std::vector<std::string> ants{"A | after (hp) ticks | | | B\nB", "A | enter | | hp += 1",
                                      "A | | hp > 5 | | B\nB",           "A | enter | | n = random(1, 9)",
                                      "A | enter | | send Hi to queen",  "A | tick | chance(0.5) | hp += n + gold"};
  for (const std::string& ant : ants) {
    for (const std::string with : {"n = 1, hp = 4", "n = 1, hp = random(1, 9)", "n = random(1, 9)", "hp = 2"}) {
      const Draft draft =
          read(nest("Q | tick | | spawn ants count 40 with " + with, ant, "variable | type\ngold | shared int"))
              .value();
      Watched one_by_one;
      World copying{{.rate = 10}};
      for (World* world : {&one_by_one.world, &copying}) {
        world->load(draft).value();
        for (int tick = 0; tick < 5; ++tick) world->step();
      }
      EXPECT_EQ(copying.hash(), one_by_one.world.hash()) << ant << " with " << with;
    }
  }
}

TEST(Spawning, a_second_draft_cannot_take_over_a_row) {
  Play play{nest("Q | Go | | spawn eggs", "A", "agent | chart | count\neggs | ant | 0")};
  EXPECT_THAT(refusal(play.world().load(read(hero("A\n\nagent | chart | count\neggs | hero | 0")).value())),
              HasSubstr("'eggs' is in this world already"));
}

TEST(Spawning, a_waiting_removal_of_a_group_is_saved_whole) {
  Play play{nest("Q | Go | | remove workers", "A")};
  play.send("Go");
  const Save save = play.world().save().value();
  play.send("Go");
  const std::uint64_t hash = play.world().hash();
  play.world().restore(save).value();
  play.send("Go");
  EXPECT_EQ(play.world().hash(), hash);
}

TEST(Spawning, removals_that_come_first_make_room) {
  Play play{nest("Q | tick | | remove ants; spawn ants count 9", "A"), {.max_agents = 10}};
  play.step(3);
  EXPECT_FALSE(play.world().halted());
  EXPECT_EQ(play.world().agents().size(), 10U);
}

// tests/cli/test_spawning.py does the same for ten million lives.
TEST(Spawning, a_world_that_spawns_and_removes_for_ever_does_not_grow) {
  World world;
  world
      .load(read(nest("Q | tick | | spawn ants count 64 with hp = count(workers, it.hp > 0)",
                      "A | after 3 ticks | | remove self"))
                .value())
      .value();
  const auto size_after = [&](int ticks) {
    while (ticks-- > 0) world.step();
    Snapshot snapshot;
    world.snapshot(snapshot);
    return snapshot.size();
  };
  const std::size_t early = size_after(40);
  EXPECT_LT(size_after(400), early + 1000);
}

TEST(Spawning, running_agents_follow_an_edit_of_the_group_column) {
  Play play{nest("Q | enter | | spawn ants", "A")};
  const Save save = play.world().save().value();
  BarSheets edited = nest("Q", "A");
  edited[2].text = "agent | chart | count | group\nqueen | queen | | hive\nants | ant | 1 | hive";
  play.world().reload(read(edited).value()).value();
  EXPECT_EQ(play.world().agents("hive").size(), 3U);
  EXPECT_EQ(play.world().agents("workers").size(), 0U);
  EXPECT_THAT(play.world().restore(save).value().lines, testing::Contains("changed the groups of 'ants'"));
  EXPECT_EQ(play.world().agents("hive").size(), 3U);
}

TEST(Spawning, a_reload_keeps_newcomers_and_shared_values) {
  Play play{nest("Q | enter | | spawn ants; gold = 5; mood = angry", "A",
                 "variable | type\ngold | shared int\nmood | shared calm, angry\nold | shared bool")};
  BarSheets edited = nest("Q | Go | | spawn ants", "A",
                          "variable | type | start\nmood | shared angry, calm\ngold | shared int\nlives | shared | 3");
  edited[1].text += "\nrank | int | index";
  EXPECT_THAT(play.world().reload(read(edited).value()).value().lines,
              testing::IsSupersetOf({"added the shared variable 'lives'", "removed the shared variable 'old'"}));
  EXPECT_EQ(play.world().get<std::string_view>("mood"), "angry");
  EXPECT_EQ(play.world().get<int>("gold"), 5);
  EXPECT_EQ(play.world().get<int>("lives"), 3);
  EXPECT_EQ(play.value("rank", "ants#2"), "2");
  play.send("Go");
  EXPECT_EQ(play.step(), "@1 ants#3:+A");
}

}  // namespace

}  // namespace stance::test
