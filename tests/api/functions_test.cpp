// Builder::function, which lets an expression ask the game.
#include <algorithm>

#include "api/actor.hpp"
#include "persist/support.hpp"

namespace stance::test {
namespace {

Draft with_formulas(const std::string& rows, const std::string& formulas) {
  return sheet(rows + "\n\nvariable | type | start\n" + formulas);
}

TEST(Functions, one_that_looks_like_a_typo_of_a_formula_gets_a_warning) {
  const auto warnings = [](const char* name, const std::string& test) {
    const Draft draft = with_formulas("A | tick | " + test + " || B\nB", "can_see | formula | true");
    const Result<Chart<Actor>> chart = Builder<Actor>{draft}.function(name, [](Actor&) { return true; }).build();
    EXPECT_TRUE(chart);
    return to_string(chart.diagnostics());
  };
  EXPECT_THAT(warnings("cansee", "can_see"),
              testing::HasSubstr("'cansee' is bound, but the chart never uses it; did you mean 'can_see'?"));
  EXPECT_EQ(warnings("can_see", "can_see"), "");
  EXPECT_EQ(warnings("cansee", "can_see and cansee"), "");
  EXPECT_EQ(warnings("is_hungry", "can_see"), "");
}

TEST_F(OneActor, a_function_replaces_a_formula) {
  const Draft draft = with_formulas("A | tick | above(7) || B\nB", "above(n: int) | formula | true");
  start(Builder<Actor>{draft}.function("Above", [](const Actor& self, int n) { return self.hp > n; }));
  actor.hp = 7;
  EXPECT_EQ(tick(), "");
  actor.hp = 8;
  EXPECT_EQ(tick(), "-A +B");
}

TEST_F(OneActor, a_function_declares_a_name_with_any_of_the_types) {
  const auto mix = [](Actor&, int a, double b, bool c) { return c ? a + b : a - b; };
  const auto same = [](Context<Actor>& c, AgentId who) { return who == c.self() ? who : AgentId{}; };
  EXPECT_EQ(start(Builder<Actor>{sheet("A | enter || say \"{mix(1, 0.5, true)} {mix(1, 3, false)} {hurt}\"\n"
                                       " | enter | same(self) == self | say \"me\"")}
                      .function("mix", mix)
                      .function("same", same)
                      .function("hurt", [](Actor& self) { return 12 - self.hp; })),
            "+A 1.5 -2 2 me");
}

TEST_F(OneActor, a_function_is_asked_again_at_each_read_and_not_past_a_false_and) {
  int calls = 0;
  start(Builder<Actor>{sheet("A | Go | value > 0 and asked > 0 | say \"{asked}\"")}.function(
      "asked", [&calls](Actor&) { return ++calls; }));
  EXPECT_EQ(send("Go"), "");
  EXPECT_EQ(send("Go", {.with = 1}), "2");
}

TEST_F(OneActor, a_builder_declares_a_formula_as_a_variable) {
  start(Builder<Actor>{"hero"}
            .bind("hp", &Actor::hp)
            .variable({.name = "below(n: int)", .type = "formula", .start = "hp < n"})
            .rule({.state = "A", .on = "tick", .to = "best B: if(below(5), 2, 0), A: 1"})
            .state("B"));
  EXPECT_EQ(tick(), "");
  actor.hp = 4;
  EXPECT_EQ(tick(), "-A +B");
}

TEST_F(OneActor, a_function_replaces_the_formula_of_every_part) {
  const Draft draft = read({{"hero.csv", "state | kind\nP | parallel\nP/L | use eye\nP/R | use eye with FAR = 2"},
                            {"eye.csv",
                             "state | on | do\nOpen | enter | say \"{reach(FAR)}\"\n\nconstant | value\nFAR | 1\n\n"
                             "variable | type | start\nreach(n: int) | formula | 0"}})
                          .value();
  EXPECT_EQ(start(Builder<Actor>{draft, "hero"}.function("reach", [](Actor& self, int n) { return self.hp * n; })),
            "+P +P/L +P/L/Open 10 +P/R +P/R/Open 20");
}

TEST_F(OneActor, a_function_outlives_a_reload) {
  start(Builder<Actor>{sheet("A")}.function("life", [](Actor& self) { return self.hp; }));
  machine.reload(actor, with_formulas("A | tick || say \"{life}\"", "life | formula | 0")).value();
  EXPECT_EQ(tick(), "10");
  EXPECT_THAT(refusal(machine.reload(actor, with_formulas("A", "life | formula | true"))), HasSubstr("gives a bool"));
}

TEST_F(OneActor, a_function_works_in_a_group_function_of_a_machine) {
  start(Builder<Actor>{sheet("A | tick || say \"{sum(all, life(it))}\"")}.function(
      "life", [](Actor& self, AgentId who) { return self.hp + static_cast<int>(who.number); }));
  EXPECT_EQ(tick(), "11");
}

TEST(GameFunction, is_in_no_constant_and_no_start) {
  for (const std::string table : {"constant | value\nN | life", "variable | start\nn | life"})
    EXPECT_FALSE(Builder<Actor>{sheet("A\n\n" + table)}.function("life", [](Actor& self) { return self.hp; }).build())
        << table;
}

TEST(GameFunction, a_sync_test_finds_one_that_the_game_does_not_roll_back) {
  int calls = 0;
  int saved = 0;
  const Draft draft = sheet("A | tick || n = next\n\nvariable | type\nn | int");
  World world;
  world.load(draft, {Builder<>{draft}.function("next", [&](AgentId) { return ++calls; }).build().value()}).value();
  Rollback game{.tick = [&] { world.step(); }};
  EXPECT_EQ(sync_test(world, game).value_or(Divergence{}).variable, "n");
  game.snapshot = [&] { saved = calls; };
  game.restore = [&] { calls = saved; };
  EXPECT_FALSE(sync_test(world, game));
}

TEST(GameFunction, wrong_types_are_refused) {
  const Draft draft = with_formulas("A", "near(who: agent) | formula | true\nready | formula | true");
  EXPECT_THAT(refusal(Builder<Actor>{draft}.function("near", [](Actor&, int) { return true; }).build()),
              HasSubstr("the formula 'near' takes an agent, but the game's function at"));
  EXPECT_THAT(refusal(Builder<Actor>{draft}.function("near", [](Actor&, AgentId) { return 1; }).build()),
              HasSubstr("the formula 'near' gives a bool, but the game's function at"));
  EXPECT_THAT(refusal(Builder<Actor>{draft}.bind("ready", &Actor::hp).build()),
              HasSubstr("replace it with Builder::function"));

  const auto half = [](Actor&, int n) { return n / 2; };
  EXPECT_TRUE(Builder<Actor>{sheet("A | tick | half(4) > 1")}.function("half", half).build());
  for (const std::string test : {"half(true) > 1", "half(1, 2) > 1", "half > 1", "half(4)"})
    EXPECT_FALSE(Builder<Actor>{sheet("A | tick | " + test)}.function("half", half).build()) << test;
  EXPECT_THAT(refusal(Builder<Actor>{sheet("A")}.function("half", half).function("half", half).build()),
              HasSubstr("bound twice"));
  EXPECT_FALSE(Builder<Actor>{with_formulas("A", "life | int | 1")}.function("life", [](Actor&) { return 1; }).build());
}

TEST(GameFunction, with_no_owner_it_gets_the_id_in_order_and_on_the_stepping_thread) {
  bool is_in_task = false;
  const ParallelFor tasks = [&](std::size_t count, const auto& task) {
    is_in_task = true;
    while (count-- > 0) task(count);
    is_in_task = false;
  };
  std::vector<std::uint32_t> asked;
  const auto is_odd = [&](AgentId id, int offset) {
    EXPECT_FALSE(is_in_task);
    asked.push_back(id.number);
    return (static_cast<int>(id.number) + offset) % 2 == 1;
  };
  const Draft draft = sheet("A | tick | odd(2) || B\nB\n\nagent | chart | count\nmob | hero | 300");
  World world{{.parallel_for = tasks}};
  world.load(draft, {Builder<>{draft}.function("odd", is_odd).build().value()}).value();
  world.step();
  EXPECT_EQ(asked.size(), 300U);
  EXPECT_TRUE(std::is_sorted(asked.begin(), asked.end()));
  for (const AgentId id : world.agents()) EXPECT_EQ(world.current(id), id.number % 2 == 1 ? "B" : "A");
}

TEST(GameFunction, an_agent_that_waits_for_it_does_not_sleep) {
  bool is_open = false;
  const Draft draft = sheet("Wait || open || Go\nGo\n\nagent | chart | count\nmob | hero | 300");
  World world;
  world.load(draft, {Builder<>{draft}.function("open", [&](AgentId) { return is_open; }).build().value()}).value();
  for (int tick = 0; tick < 5; ++tick) world.step();
  is_open = true;
  world.step();
  EXPECT_EQ(world.current(AgentId{300}), "Go");
}

TEST(GameFunction, in_a_group_function_and_a_where_it_is_asked_for_the_asker_and_each_member) {
  const Draft draft = sheet(
      "A | tick || seen = count(mob, sees(it)); total = sum(mob, worth(it.n)); send Wave to mob where sees(it)\n"
      " | Wave || waves += 1\n\nvariable | start\nn | index\nseen | 0\ntotal | 0\nwaves | 0\n\n"
      "agent | chart | count\nmob | hero | 70");
  int factor = 1;
  const Chart<> chart = Builder<>{draft}
                            .function("sees", [](AgentId self, AgentId other) { return other.number < self.number; })
                            .function("worth", [&](AgentId self, int n) { return self.number == 2 ? n * factor : 0; })
                            .build()
                            .value();
  World world;
  world.load(draft, {chart}).value();
  world.step();
  for (const AgentId id : world.agents()) {
    EXPECT_EQ(world.get<int>(id, "seen"), static_cast<int>(id.number) - 1);
    EXPECT_EQ(world.get<int>(id, "waves"), 70 - static_cast<int>(id.number));
  }
  const int total = world.get<int>(AgentId{2}, "total").value_or(0);
  EXPECT_GT(total, 0);
  EXPECT_EQ(world.get<int>(AgentId{3}, "total"), 0);
  factor = 3;
  world.step();
  EXPECT_EQ(world.get<int>(AgentId{2}, "total"), 3 * total);
}

}  // namespace
}  // namespace stance::test
