// Every mistake with `use`, formulas, `best`, `defer` and an agent's own time is refused once, at its cell.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

using testing::HasSubstr;

// The columns of both sheets are A state, B on, C if, D do, E to and F kind.
struct UseMistake {
  std::string hero;
  std::string_view place;
  std::string_view words;
  std::string base =
      "X | Hit | N > hp | say \"Loud\" | End\nEnd | | | | | final\n\nconstant | value\nN | 1\n\nvariable | start\nhp | "
      "N";
};

BarSheet chart_sheet(const std::string& name, const std::string& rows) {
  return {name + ".csv", "state | on | if | do | to | kind\n" + rows};
}

void expect_one_error(const BarSheets& sheets, std::string_view place, std::string_view words) {
  const auto errors = errors_in(sheets);
  SCOPED_TRACE(sheets[0].text + "\n" + to_string(errors));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].file + ":" + errors[0].cell, place);
  EXPECT_THAT(errors[0].message, HasSubstr(words));
}

void expect_each_refused(std::initializer_list<UseMistake> mistakes) {
  for (const UseMistake& one : mistakes)
    expect_one_error({chart_sheet("hero", one.hero), chart_sheet("base", one.base)}, one.place, one.words);
}

std::string on_star(const std::string& kind) { return "* | | | | | " + kind + "\n"; }
std::string on_state(const std::string& kind) { return "A | | | | | " + kind + "\n"; }
const std::string variables_table = "\nvariable | type | start\n";

TEST(ReuseErrors, in_the_kind_cell) {
  expect_each_refused({
      {on_state("use"), "hero.csv:F2", "needs the name of a chart"},
      {on_state("use bsae") + "A | Hit | hp > 0 | | X", "hero.csv:F2", "did you mean 'base'?"},
      {on_state("uses base") + "A | Hit | hp > 0 | | X", "hero.csv:F2", "did you mean 'use'?"},
      {on_state("use base initial"), "hero.csv:F2", "only 'with' and constants may follow"},
      {on_star("initial use base"), "hero.csv:F2", "takes no kind but 'use'"},
      {on_state("final use base"), "hero.csv:F2", "cannot have children"},
      {on_state("use hero"), "hero.csv:F2", "may not use itself: hero -> hero"},
      {on_state("use base"), "hero.csv:F2", "may not use itself", on_star("use hero")},
  });
  expect_one_error(
      {chart_sheet("hero", on_star("use a") + on_star("use b")), chart_sheet("a", "A"), chart_sheet("b", "B")},
      "hero.csv:F3", "may use only one chart");
}

TEST(ReuseErrors, a_circle_is_one_mistake_wherever_it_is_entered) {
  expect_one_error({chart_sheet("a", on_star("use c")), chart_sheet("b", on_star("use d")),
                    chart_sheet("c", on_state("use d")), chart_sheet("d", on_state("use c"))},
                   "d.csv:F2", "c -> d -> c");
}

TEST(ReuseErrors, a_failed_use_causes_no_errors_in_other_sheets) {
  expect_one_error(
      {chart_sheet("a", "A | Go | boss.hp > 0 and boss.in(X) | spawn mob with hp = 1"),
       chart_sheet("b", on_star("use bsae")),
       {"world.csv",
        "agent | chart | count | hp\nboss | b | | 3\nmob | b | 0\nother | a\n\nat | agent | do\n1 | boss | hp = 2"}},
      "b.csv:F2", "unknown chart");
}

TEST(ReuseErrors, in_with) {
  expect_each_refused({
      {on_state("use base with"), "hero.csv:F2", "expected a name and its value"},
      {on_state("use base with N"), "hero.csv:F2", "expected '='"},
      {on_state("use base with N = 1, n = 2"), "hero.csv:F2", "given twice"},
      {on_state("use base with N = 1.5"), "hero.csv:F2", "expected an int"},
      {on_state("use base with N = own") + variables_table + "own", "hero.csv:F2", "'own' is not constant"},
      {on_star("use base with N = N + 1"), "hero.csv:F2", "depends on itself: N -> N"},
      {on_state("use base with hp = 1"), "hero.csv:F2", "changes only constants"},
      {on_state("use base with M = 1"), "hero.csv:F2", "neither declares nor reads"},
      {on_state("use base with Hit = 1"), "hero.csv:F2", "neither declares nor reads"},
      {on_state("use base with End = 1"), "hero.csv:F2", "neither declares nor reads"},
      {on_state("use base with Loud = 1"), "hero.csv:F2", "neither declares nor reads"},
      {on_state("use base with X = 1"), "hero.csv:F2", "neither declares nor reads", "X | Go | in(X) | raise X"},
      {on_star("use base with timescale = 2"), "hero.csv:F2", "changes only constants", "X | Go | timescale > 1 | | X"},
      {"A, B | | | | | use base with N = nothing", "hero.csv:F2", "unknown name 'nothing'"},
  });
}

TEST(ReuseErrors, with_cannot_reach_the_constants_of_an_inner_part) {
  expect_one_error({chart_sheet("hero", on_state("use outer with N = 2")), chart_sheet("outer", on_state("use inner")),
                    chart_sheet("inner", "X | after N ticks | | | X\n\nconstant | value\nN | 1")},
                   "hero.csv:F2", "neither declares nor reads");
}

TEST(ReuseErrors, with_may_name_whatever_the_used_chart_reads) {
  for (const char* row :
       {"X | after N ticks | | | X", "X | Go | N > 0 | | X", "X | Go | | say \"{{}} {N}\"", "X | Go | | | X: N, stay",
        "X | Go | | | best X: N", "X | Go | | | defer N ticks", "X | Go | | send Go+Up after N ticks",
        "X\n\nconstant | value\nM | N", "X\n\nvariable | start\nv | N"}) {
    EXPECT_EQ(to_string(errors_in({chart_sheet("hero", on_state("use base with N = 2")), chart_sheet("base", row)})),
              "")
        << row;
  }
}

TEST(ReuseErrors, in_merged_declarations) {
  expect_each_refused({
      {on_star("use base") + "\nconstant | value\nN | true", "hero.csv:B5", "expected an int"},
      {on_star("use base") + "\nconstant | value\nN | M\nM | N", "hero.csv:B5", "N -> M -> N"},
      {on_star("use base") + variables_table + "hp | float", "hero.csv:B5", "must keep that type"},
      {on_star("use base") + variables_table + "hp | formula | 1", "hero.csv:B5", "must stay one"},
      {on_star("use base") + variables_table + "N | int", "hero.csv:A5", "declared twice"},
      {on_state("use base") + variables_table + "hp | float", "base.csv:A9", "the agent has it as a float"},
      {on_state("use base") + "B | | | | | use base with N = 2", "base.csv:B9",
       "another start here than at hero.csv:F2"},
  });
}

TEST(ReuseErrors, an_error_in_a_used_chart_is_listed_once_with_the_way_to_it) {
  for (const auto& [rows, place] :
       {std::pair{"X | Go | nothing | | X", "base.csv:C2"},
        {"X | Go | | | Nowhere", "base.csv:E2"},
        {"X | | | | | fnal", "base.csv:F2"},
        {"X\n\nconstant | value\nN | nothing", "base.csv:B5"},
        {"X\n\nvariable | start\nv | nothing", "base.csv:B5"},
        {"X | Go | f | | X\n\nvariable | type | start\nf | formula | nothing", "base.csv:C5"}}) {
    expect_one_error({chart_sheet("a", on_star("use middle")), chart_sheet("b", on_star("use base")),
                      chart_sheet("middle", "P, Q | | | | | use base"), chart_sheet("base", rows)},
                     place, "(used at middle.csv:F2, which is used at a.csv:F2)");
  }
}

TEST(ReuseErrors, in_formulas) {
  const auto with = [](const std::string& row, const std::string& formulas) {
    return row + "\n" + variables_table + formulas;
  };
  const std::string two = "f | formula | 2";
  expect_each_refused({
      {with("A", "f | formula"), "hero.csv:C5", "needs an expression"},
      {with("A", "f | formula | elapsed"), "hero.csv:C5", "may not use 'elapsed'"},
      {with("A | Go | f > 0 | | A", "f | formula | value"), "hero.csv:C5", "may not use 'value'"},
      {with("A | Go | alive(f) | | A", "f | formula | sender"), "hero.csv:C5", "may not use 'sender'"},
      {with("A | Go | count(all, f) > 0 | | A", "f | formula | alive(it)"), "hero.csv:C5", "'it' is known only"},
      {with("A | Go | f > 0 | | A", "f | formula | g\ng | formula | h(1)\nh(n: int) | formula | f"), "hero.csv:C7",
       "f -> g -> h -> f"},
      {with("A", "f(x) | formula | 1"), "hero.csv:A5", "needs a name and a type"},
      {with("A", "f(x: text) | formula | 1"), "hero.csv:A5", "unknown type 'text'"},
      {with("A", "f(x: int, X: int) | formula | 1"), "hero.csv:A5", "listed twice"},
      {with("A", "f(x: int) | int | 1"), "hero.csv:A5", "only a formula may take arguments"},
      {with("A | Go | f(1, 2) | | A", "f(x: int) | formula | true"), "hero.csv:C2", "takes 1 argument, not 2"},
      {with("A | Go | f(1.5) | | A", "f(x: int) | formula | true"), "hero.csv:C2", "expected an int"},
      {with("A | | f | | A", "f | formula | chance(0.5)"), "hero.csv:C2", "an always row"},
      {with("A | Go | | f = 1", two), "hero.csv:D2", "is a formula, so it cannot be set"},
      {with("A | Go | self.f > 0 | | A", two), "hero.csv:C2", "no dot reads the formula"},
      {with("A", two + "\nv | int | f"), "hero.csv:C6", "cannot be read in a start"},
      {with("A", two + "\n\nconstant | value\nK | f"), "hero.csv:B8", "'f' is not constant"},
      {with("A | Go | | spawn mob with f = 1", two + "\n\nagent | chart | count\nmob | hero | 1"), "hero.csv:D2",
       "is a formula"},
  });
}

TEST(ReuseErrors, in_best_and_defer) {
  expect_each_refused({
      {"A | Go | | | best", "hero.csv:E2", "needs states with weights"},
      {"A | Go | | | best A: 1, stay: 2", "hero.csv:E2", "lists only states"},
      {"A | Go | | | best resume A: 1", "hero.csv:E2", "lists only states"},
      {"A | Go | | | A: 1, best A: 2", "hero.csv:E2", "at the start of its cell"},
      {"A | Go | | | A, defer", "hero.csv:E2", "at the start of its cell"},
      {"A | tick | | | defer", "hero.csv:E2", "only a row that waits for events"},
      {"A | Go, done | | | defer", "hero.csv:B2", "'done' cannot be deferred"},
      {"A | Go | | say \"a\" | defer", "hero.csv:D2", "has no 'do'"},
      {"A | Go | chance(0.5) | | defer", "hero.csv:C2", "may not draw"},
      {"A | Go | | | defer random(1s, 2s)", "hero.csv:E2", "may not draw"},
      {"A | Go | f | | defer\n" + variables_table + "f | formula | chance(0.5)", "hero.csv:C2", "may not draw"},
  });
}

TEST(ReuseErrors, in_an_agents_own_time) {
  const std::string mob = "\n\nagent | chart | count\nmob | hero | 1";
  expect_each_refused({
      {"A | Go | | freeze", "hero.csv:D2", "expected a time"},
      {"A | Go | self.timescale > 1 | | A", "hero.csv:C2", "no dot reads 'timescale'"},
      {"A | Go | | spawn mob with timescale = 2" + mob, "hero.csv:D2", "cannot set 'timescale'"},
      {"A\n\nagent | chart | timescale\nbob | hero | 2", "hero.csv:C4", "in an 'enter' row"},
      {"A\n\nconstant | value\nK | timescale", "hero.csv:B5", "not constant"},
  });
}

TEST(ReuseNames, a_parts_variable_hides_a_constant_of_the_part_around_it) {
  Play play{{chart_sheet("hero", on_state("use outer")),
             chart_sheet("outer", on_state("use inner") + "\nconstant | value\nv | 5"),
             chart_sheet("inner", "X | Go | | v += 2; say \"{v}\"\n" + variables_table + "v | int")}};
  EXPECT_EQ(play.send("Go"), "2");
}

TEST(ReuseNames, the_arguments_of_a_formula_draw_even_if_it_ignores_them) {
  const std::string action = " | say \"{random(1, 1000000)}\"\n" + variables_table + "f(b: bool) | formula | true";
  EXPECT_EQ(Play{"A | Go | f(chance(0.5))" + action}.send("Go"),
            Play{"A | Go | chance(0.5) or true" + action}.send("Go"));
}

}  // namespace
}  // namespace stance::test
