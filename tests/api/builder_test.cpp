// Bindings, build errors, and the shapes that owners take.
#include <memory>
#include <vector>

#include "api/actor.hpp"

namespace stance::test {
namespace {

using testing::StartsWith;

enum class Mood { calm, wild };

struct Tagged {
  virtual ~Tagged() = default;
  int tag = 1;
};

struct Character {
  Machine<Character> machine;  // of a type that is still incomplete
  std::unique_ptr<int> steps = std::make_unique<int>(0);
};

struct Boss : Tagged, virtual Character {
  float distance() const noexcept { return 2.5F; }
  void play(std::string_view clip, float speed) {
    log.add(std::string{clip} + std::to_string(static_cast<int>(speed)));
  }

  int hp = 40;
  Mood mood = Mood::calm;
  Log log;
};

struct Walk : State<Character> {
  void update(Context& c, float /*dt*/) const override { ++*c.owner().steps; }
};

Builder<Boss> boss_with(std::string_view rows) {
  return Builder<Boss>{sheet(rows)}.bind("hp", &Boss::hp).bind("distance", &Boss::distance).call("play", &Boss::play);
}

template <class Owner>
std::string build_errors(const Builder<Owner>& builder) {
  const Result<Chart<Owner>> chart = builder.build();
  return chart ? "accepted" : to_string(chart.diagnostics());
}

TEST(Owners, a_base_holds_the_machine_and_a_derived_class_the_chart) {
  const Chart<Boss> chart =
      boss_with("Walk | tick | distance > 2 | hp -= 1; play(\"run\", 2) |").state<Walk>("Walk").build().value();
  Boss first;
  first.machine.start(first, chart);
  Boss boss;
  boss.machine = std::move(first.machine);
  Character& character = boss;
  character.machine.tick(character);
  EXPECT_EQ(*boss.steps, 1);
  EXPECT_EQ(boss.hp, 39);
  EXPECT_EQ(boss.log.take(), "run2");
  EXPECT_EQ(first.hp, 40);
}

TEST(Owners, a_machine_of_a_derived_class_runs_a_chart_of_its_base) {
  Boss boss;
  Machine<Boss> machine;
  machine.start(boss, Builder<Character>{"walker"}.state<Walk>("Walk").build().value());
  machine.tick(boss);
  EXPECT_EQ(*boss.steps, 1);
}

TEST(Owners, may_be_temporary_handles) {
  struct Handle {
    std::vector<int>* column;
    std::size_t row;
  };
  std::vector<int> hp{5, 7};
  Machine<Handle> machine;
  machine.start(Handle{&hp, 1}, Builder<Handle>{sheet("A | tick | | hp += 1 |")}
                                    .bind("hp", [](Handle h) -> int& { return (*h.column)[h.row]; })
                                    .build()
                                    .value());
  machine.tick(Handle{&hp, 1});
  EXPECT_EQ(machine.get<int>(Handle{&hp, 1}, "hp"), 8);
  EXPECT_THAT(hp, ElementsAre(5, 8));
}

TEST(Bindings, carry_starts_options_and_arguments) {
  const auto note = [](Context<Boss>& c, Mood mood, const std::string& name, const char* text, bool truth,
                       AgentId who) {
    EXPECT_TRUE(mood == Mood::wild && truth && who == c.self());
    c.owner().log.add(name + text);
  };
  Boss boss;
  boss.machine.start(boss, boss_with("A | enter | | mood = wild; note(mood, mood, \"!\", true, self) |\n\nvariable | "
                                     "type | start\nhp | | 90\nmood | calm, wild |")
                               .bind("mood", &Boss::mood)
                               .call("note", note)
                               .build()
                               .value());
  EXPECT_EQ(boss.hp, 90);
  EXPECT_EQ(boss.mood, Mood::wild);
  EXPECT_EQ(boss.log.take(), "wild!");
  EXPECT_TRUE(boss.machine.set(boss, "mood", "calm"));
  EXPECT_EQ(boss.mood, Mood::calm);
}

TEST(BuildErrors, say_how_to_name_the_values_of_an_enum) {
  const auto built = boss_with("Wild | enter | | mood = wild").bind("mood", &Boss::mood).build();
  EXPECT_THAT(to_string(built.diagnostics()), HasSubstr("the values of the enum 'mood', list them as its type"));
}

TEST(BuildErrors, name_the_cell) {
  const std::pair<const char*, const char*> cases[] = {
      {"A | tick | mana > 0 | | A", "hero.csv:C2: error: unknown name 'mana'"},
      {"A | tick | | roar() |", "hero.csv:D2: error: the call 'roar' is not bound"},
      {"A | tick | | distance = 1 |", "hero.csv:D2: error: 'distance' is bound to a value that can only be read"},
      {"A | tick | | play(\"run\") |",
       "hero.csv:D2: error: 'play' is bound to a function that takes 2 arguments, not 1"},
      {"A | tick | | play(1, 1) |", "hero.csv:D2: error: "},
      {"A | tick | | play(\"run\", \"fast\") |", "hero.csv:D2: error: "},
      {"A | tick | | hp = distance |", "hero.csv:D2: error: "},
      {"A\n\nvariable | type\nhp | float", "hero.csv:B5: error: 'hp' is a float here, but is bound to an int"},
  };
  for (const auto& [rows, error] : cases) EXPECT_THAT(build_errors(boss_with(rows)), StartsWith(error)) << rows;
}

TEST(BuildErrors, name_the_line_of_source) {
  const auto at = [](int line) { return HasSubstr("builder_test.cpp:" + std::to_string(line) + ": error: "); };
  const Builder<Boss> sound = boss_with("A\nP/Twin\nQ/Twin");
  auto b = sound;
  EXPECT_THAT(build_errors(b.rule({.state = "A", .on = "tick", .to = "Nowhere"})), at(__LINE__));
  EXPECT_THAT(build_errors((b = sound).rule({.state = "A", .on = "tick", .action = "roar()"})), at(__LINE__));
  EXPECT_THAT(build_errors((b = sound).rule({.state = "A", .when = "hp > 0"})), at(__LINE__));
  EXPECT_THAT(build_errors((b = sound).state<Walk>("Twin")), at(__LINE__));
  EXPECT_THAT(build_errors((b = sound).bind("hp", &Boss::tag)), at(__LINE__));
  EXPECT_THAT(build_errors((b = sound).bind("two words", &Boss::tag)), at(__LINE__));
  EXPECT_THAT(build_errors((b = sound).call("play", &Boss::play)), at(__LINE__));
  EXPECT_THAT(build_errors((b = sound).final("End").state<Walk>("End")), at(__LINE__));
  EXPECT_THAT(build_errors(Builder<Boss>{"empty"}), at(__LINE__));
  EXPECT_THAT(build_errors(Builder<Boss>{sheet("A"), "hera"}), HasSubstr("did you mean 'hero'?"));
  EXPECT_EQ(build_errors(sound), "accepted");
}

TEST(Builder, a_missing_chart_is_reported_at_the_sheets_if_they_have_one_place) {
  const Sheet a{"a.csv", "state,on,to\nA,Go,A"};
  const Sheet b{"b.csv", a.text};
  EXPECT_THAT(build_errors(Builder<>{read_sheets({a}).value(), "boss"}),
              StartsWith("a.csv: error: unknown chart 'boss'"));
  EXPECT_THAT(build_errors(Builder<>{read_sheets({a, b}).value(), "boss"}), HasSubstr("builder_test.cpp:"));
}

TEST(BuildErrors, a_misspelt_binding_is_a_warning) {
  const auto chart = Builder<Boss>{sheet("A\n\nvariable | start\nhealth | 3")}.bind("helth", &Boss::hp).build();
  EXPECT_TRUE(chart);
  EXPECT_THAT(to_string(chart.diagnostics()), HasSubstr("did you mean 'health'?"));
}

TEST(Builder, a_new_state_that_looks_like_a_typo_gets_a_warning) {
  const auto warnings = [](const char* state) {
    return to_string(
        Builder<>{"c"}.state("Bank").rule({.state = state, .on = "Hit", .to = "Bank"}).build().diagnostics());
  };
  EXPECT_THAT(warnings("Bnak"), testing::HasSubstr("'Bnak' makes a new state; did you mean 'Bank'?"));
  EXPECT_EQ(warnings("Bank2"), "");
  EXPECT_EQ(warnings("Drink"), "");
}

}  // namespace
}  // namespace stance::test
