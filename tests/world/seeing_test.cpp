// Agents that look at each other: dots, group functions and shared variables.
#include <gmock/gmock.h>
#include <random>

#include "support/play.hpp"
#include "world/world_runtime.hpp"

namespace stance::test {

namespace {

BarSheets mob(int count, const std::string& rows, const std::string& variables) {
  return {{"mob.csv", "state | on | if | do | to | kind\n" + rows + "\n\nvariable | type | start\n" + variables +
                          "\n\nagent | chart | count\nmobs | mob | " + std::to_string(count)}};
}

TEST(Seeing, ticking_agents_see_the_world_from_before_and_mail_sees_the_present) {
  Play play{mob(
      2, "A | tick | | n += 1; say \"{sum(mobs, it.n)} {self.n}\"; send Look\n | Look | | say \"{sum(mobs, it.n)}\"",
      "n | int | index * 10")};
  EXPECT_EQ(play.step(), "@1 mobs#1:30 10 mobs#2:30 20 mobs#1:<Look mobs#1:32 mobs#2:<Look mobs#2:32");
}

TEST(Seeing, a_finished_agent_is_no_member_but_can_be_read) {
  Play play{mob(
      3,
      "A | tick | n == 1 | | End\n | tick | n == 3 | say \"{count(mobs)} {alive(first)} {first.n} {first.in(End)}\"\n"
      " | enter | | first = lowest(mobs, it.n)\nEnd | | | | | final",
      "n | int | index\nfirst | agent")};
  EXPECT_EQ(play.step(2), "@1 mobs#1:-A mobs#1:+End mobs#3:3 true 1 false @2 mobs#3:2 false 1 true");
}

TEST(Seeing, a_dot_reads_zero_where_there_is_no_such_variable_and_knows_foreign_options) {
  Play play{BarSheets{
      {"cat.csv", "state | to\nSit\n\nvariable | type | start\nmood | calm, angry | angry"},
      {"dog.csv", "state | on | do\nSit | enter | say \"{cat.mood} {cat.mood == angry} {self.mood} {none.mood}\""}}};
  EXPECT_EQ(play.start(), "cat:+Sit dog:+Sit dog:angry true calm calm");
}

TEST(Seeing, the_first_of_equals_is_held_even_if_it_is_not_a_number) {
  Play play{mob(3, "A | Go | n == 1 | say \"{lowest(mobs, 1)} {highest(mobs, it.x)} {highest(mobs, it.x, it.n > 1)}\"",
                "n | int | index\nx | float | if(index == 1, 1e38 * 10 - 1e38 * 10, index)")};
  EXPECT_EQ(play.send("Go"), "mobs#1:mobs#1 mobs#1 mobs#3");
}

TEST(Seeing, two_buyers_cannot_spend_one_coin_even_in_a_crowd) {
  Play play{mob(300, "Want | tick | coins > 0 | coins -= 1 | Have\nHave", "coins | shared | 2")};
  EXPECT_EQ(play.step(), "@1 mobs#1:-Want mobs#1:+Have mobs#2:-Want mobs#2:+Have");
  EXPECT_TRUE(play.world().set("coins", 1));
  EXPECT_EQ(play.step(), "@2 mobs#3:-Want mobs#3:+Have");
  EXPECT_EQ(play.world().get<int>("coins"), 0);
}

TEST(Seeing, a_crowd_that_only_reads_stays_batched) {
  Play play{mob(300, "A | tick | | n = coins + count(mobs) + lowest(mobs, it.n).n\n | Pay | | coins += 1",
                "n | int\ncoins | shared | 2")};
  play.step();
  EXPECT_NE(detail::runtime_of(play.world()).batches.buckets(0), nullptr);
  EXPECT_EQ(play.value("n"), "302");
}

// With `+ 0`, the same test uses no grid. Mail moves agents between the searches, so it tests the caches too.
TEST(Seeing, a_grid_finds_what_a_full_search_finds) {
  const std::vector<std::string> places{"random(0.0, 100.0)", "random(-9, 9) * 5",
                                        "random(-1.0, 1.0) * choose(random(1, 4), 9, 9, 1e6, 1e30)",
                                        "if(chance(0.1), 1e38 * 10, 3) - if(chance(0.1), 1e38 * 10, random(0, 40))"};
  const std::vector<std::string> tests{"distance(x, y, it.x, it.y)@ < r",
                                       "it.n % 2 == 0 and distance(it.x, 0, x, 0)@ <= 5",
                                       "r > distance(0, y, x, 1, it.y, it.x)@"};
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    std::array<std::uint64_t, 2> hashes{};
    for (const bool has_grid : {false, true}) {
      std::string test = tests[seed % 3];
      test.replace(test.find('@'), 1, has_grid ? "" : " + 0");
      const std::string search = "seen += count(mobs, " + test + "); total += sum(mobs, it.n * 0.1, " + test +
                                 "); foe = pick(mobs, " + test + ")";
      const std::string& place = places[seed % 4];
      World world{{.seed = seed}};
      const std::string rows =
          "A | tick | | " + search + "; send Look\n | Look | | x += if(n % 50 == 0, 1, 0); " + search;
      const std::string variables = "n | int | index\nx | float | " + place + "\ny | float | " + place +
                                    "\nr | float | random(-1.0, 12.0)\nseen | int\ntotal | float\nfoe | agent";
      world.load(read(mob(280, rows, variables)).value()).value();
      world.step();
      hashes[has_grid ? 1 : 0] = world.hash();
    }
    EXPECT_EQ(hashes[0], hashes[1]) << "seed " << seed;
  }
}

TEST(Seeing, searches_outside_the_tick_follow_every_change) {
  Play play{mob(100, "A | Add | | n += value; seen = sum(mobs, it.n)\n | Quit | | | End\nEnd | | | | | final",
                "n | int\nseen | int")};
  World& world = play.world();
  std::mt19937 random{1};
  std::vector<int> values(101);
  std::vector<bool> has_quit(101);
  int sum = 0;
  for (int round = 0; round < 20; ++round) {
    std::vector<std::optional<int>> expected(101);
    for (int letter = 0; letter < 30; ++letter) {
      const auto id = static_cast<std::uint32_t>(1 + random() % 100);
      const bool quits = random() % 20 == 0;
      world.send(AgentId{id}, quits ? "Quit" : "Add", {.with = letter});
      if (has_quit[id]) continue;
      has_quit[id] = quits;
      sum += quits ? -values[id] : letter;
      values[id] += letter;
      if (!quits) expected[id] = sum;
    }
    world.deliver();
    for (std::uint32_t id = 1; id <= 100; ++id) {
      ASSERT_TRUE(!expected[id] || world.get<int>({id}, "seen") == expected[id]) << "round " << round;
    }
  }
}

// `it.foe.n` is always 0 here. But a query that has it cannot keep its members, and reads them all again each time.
TEST(Seeing, searches_follow_spawns_and_removals) {
  std::array<std::uint64_t, 2> hashes{};
  for (const bool keeps_members : {false, true}) {
    const std::string test =
        std::string{"distance(x, y, it.x, it.y) < 9"} + (keeps_members ? "" : " and it.foe.n == 0");
    const std::string search = "seen = (seen * 3 + sum(mobs, it.n, " + test +
                               ") + lowest(mobs, it.x - x, it.y > y and " + test + " or it.n == n - 1).n) % 1000";
    const std::string rows =
        "* | exit | | " + search + "\nA | enter | | " + search +
        "\n | enter | n % 9 == 0 | raise Quit\n | Quit | | | End\n"
        " | tick | chance(0.2) | remove self; spawn mobs\n | tick | chance(0.1) | send Move\n | Move | | x += 5; " +
        search + "\nEnd | | | | | final";
    World world;
    world
        .load(read(mob(300, rows,
                       "n | int | index\nx | float | random(0.0, 70.0)\ny | float | random(0.0, 70.0)\nfoe | "
                       "agent\nseen | shared int"))
                  .value())
        .value();
    for (int tick = 0; tick < 3; ++tick) world.step();
    hashes[keeps_members ? 1 : 0] = world.hash();
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Seeing, where_picks_its_readers_when_it_is_sent) {
  Play play{mob(4, "A | Go | | send Hi to mobs where it.n <= 3 after 1 tick\n | tick | | n += 5", "n | int | index")};
  play.input({.agent = "mobs#2", .event = "Go"});
  EXPECT_EQ(play.step(), "@1 mobs#1:<Hi mobs#3:<Hi");
}

TEST(Seeing, an_input_from_the_game_may_look_at_others) {
  Play play{mob(3, "A", "n | int | index")};
  EXPECT_EQ(play.input({.agent = "mobs#1", .action = "say \"{sum(mobs, it.n)} {highest(all, it.n)}\""}),
            "mobs#1:6 mobs#3");
}

TEST(Seeing, each_row_of_a_batch_keeps_the_fields_that_it_raised) {
  Play play{mob(200,
                "A | tick | | raise Hit with amount = n\n | Hit | | seen = value.amount; raise Echo with amount = -n\n"
                " | Echo | | echo = value.amount\n\nevent | type\nHit | amount: int\nEcho | amount: int",
                "n | int | index\nseen | int\necho | int")};
  play.step();
  for (const AgentId id : play.world().agents()) {
    ASSERT_EQ(play.world().get<int>(id, "seen"), id.number);
    ASSERT_EQ(play.world().get<int>(id, "echo"), -static_cast<int>(id.number));
  }
}

}  // namespace

}  // namespace stance::test
