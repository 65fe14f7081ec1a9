// Charts that use other charts, lists of states, and formulas.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

// The sheet of `hero`, and a sheet "base" that it may use.
BarSheets hero_and_base(std::string_view rows, std::string_view base) {
  return {hero(rows)[0], {"base.csv", hero(base)[0].text}};
}

std::string only_error_in(const BarSheets& sheets) {
  const std::vector<Diagnostic> errors = errors_in(sheets);
  EXPECT_EQ(errors.size(), 1U) << to_string(errors);
  return to_string(errors);
}

TEST(Heir, a_row_with_a_target_overrides_and_one_without_adds) {
  Play play{hero_and_base("* ||||| use base\nIdle | Poke || say \"own\"\n | Hit || say \"blocked\" | stay",
                          "Idle | Poke || say \"used\"\n | Hit || say \"ouch\" | Hurt\nHurt")};
  EXPECT_EQ(play.world().agents().size(), 1U);
  EXPECT_EQ(play.send("Poke"), "own used");
  EXPECT_EQ(play.send("Hit"), "blocked");
}

TEST(Heir, has_the_last_word_on_entry_and_on_the_initial_state) {
  const Play play{hero_and_base("* ||||| use base\nB | enter || say \"own\" || initial",
                                "A ||||| initial\nB | enter || say \"used\"")};
  EXPECT_EQ(play.start(), "+B used own");
}

TEST(Heir, a_constant_follows_the_one_that_replaces_what_it_reads) {
  const std::string base = "A | enter || say \"{RAGE}\"\n\nconstant | value\nSPEED | 1\nRAGE | SPEED * 2";
  EXPECT_EQ(Play{hero_and_base("* ||||| use base\n\nconstant | value\nSPEED | 4", base)}.start(), "+A 8");
  EXPECT_EQ(Play{hero_and_base("* ||||| use base with SPEED = 5\n\nconstant | value\nSPEED | 4", base)}.start(),
            "+A 10");
}

TEST(Heir, replaces_a_formula_for_the_rows_of_its_base) {
  Play play{hero_and_base("* ||||| use base\n\nvariable | type | start\nscared | formula | false",
                          "A | tick | scared || B\nB\n\nvariable | type | start\nscared | formula | true")};
  EXPECT_EQ(play.step(2), "");
}

TEST(Part, each_use_has_its_own_constants_and_all_share_the_variables) {
  Play play{hero_and_base("Jab | done ||| Slam | use base\nSlam | done ||| Rest | use base with TIME = 3\nRest",
                          "Wind | after TIME ticks || swings += 1 | Over\nOver ||||| final\n\n"
                          "constant | value\nTIME | 1\n\nvariable | type\nswings | int")};
  EXPECT_EQ(play.step(5),
            "@1 -Jab/Wind +Jab/Over -Jab/Over -Jab +Slam +Slam/Wind @4 -Slam/Wind +Slam/Over -Slam/Over -Slam +Rest");
  EXPECT_EQ(play.value("swings"), "2");
}

TEST(Part, its_rows_look_inside_first_and_the_using_state_looks_inside_last) {
  Play play{hero_and_base("Jab | Leave ||| Recover | use base\nRecover", "Wind | Next ||| Recover\nRecover")};
  play.send("Next");
  EXPECT_EQ(play.states(), "Jab/Recover");
  play.send("Leave");
  EXPECT_EQ(play.states(), "Recover");
}

TEST(Part, a_list_of_states_repeats_the_row_and_its_kind) {
  Play play{hero_and_base("Jab, Slam ||||| use base\n | Swap | in(Jab) || Slam\n | Poke || say \"poked\"", "Wind")};
  EXPECT_EQ(play.send("Poke"), "poked");
  EXPECT_EQ(play.send("Swap"), "-Jab/Wind -Jab +Slam +Slam/Wind");
  EXPECT_EQ(play.send("Poke"), "poked");
}

TEST(Part, an_error_is_given_once_with_the_use_that_led_to_it) {
  const std::string error = only_error_in(hero_and_base("Jab, Slam ||||| use base", "Wind | tick | oops || Wind"));
  EXPECT_THAT(error, testing::HasSubstr("base.csv:C2"));
  EXPECT_THAT(error, testing::HasSubstr("(used at hero.csv:F2)"));
}

TEST(Formula, is_worked_out_at_each_read_and_is_no_variable) {
  Play play{
      "A | Go || say \"{twice}\"; n += 1; say \"{twice}\"\n\nvariable | type | start\nn | int | 1\n"
      "twice | formula | n * 2"};
  EXPECT_EQ(play.send("Go"), "2 4");
  EXPECT_EQ(play.world().variables(AgentId{1}).size(), 1U);
}

TEST(Formula, an_argument_hides_other_names_and_is_worked_out_once) {
  Play play{
      "A | Go || say \"{gap(random(0, 1000000))} {plus(5)}\"\n\nvariable | type | start\nn | int | 1\n"
      "gap(n: int) | formula | n - n\nplus(n: int) | formula | n + own\nown | formula | n"};
  EXPECT_EQ(play.send("Go"), "0 6");
}

TEST(Formula, may_not_lead_back_to_itself) {
  EXPECT_THAT(to_string(errors_in(hero("A\n\nvariable | type | start\na | formula | b\nb | formula | a"))),
              testing::HasSubstr("itself"));
}

}  // namespace
}  // namespace stance::test
