// Every mistake is refused once, at its cell, in words that point at it.
#include <gmock/gmock.h>

#include "support/play.hpp"

namespace stance::test {
namespace {

using testing::HasSubstr;

struct Mistake {
  std::string_view rows;  // from row 2; the columns are A state, B on, C if, D do, E to and F kind
  std::string_view cell;
  std::string_view words;
};

constexpr std::string_view declarations = R"(

  constant | value
  LIMIT    | 3

  variable | type
  gold     | int
  heat     | float
  alert    | bool
  place    | mine, bank
  mood     | calm, wild)";

void expect_refused(std::initializer_list<Mistake> mistakes, std::string_view further_tables = {}) {
  for (const Mistake& mistake : mistakes) {
    const auto errors = errors_in(hero(std::string{mistake.rows} + std::string{further_tables}));
    SCOPED_TRACE(std::string{mistake.rows} + "\n" + to_string(errors));
    EXPECT_EQ(errors.size(), 1U);
    if (errors.empty()) continue;
    EXPECT_EQ(errors[0].file + ":" + errors[0].cell, "hero.csv:" + std::string{mistake.cell});
    EXPECT_THAT(errors[0].message, HasSubstr(mistake.words));
  }
}

TEST(Errors, in_states) {
  expect_refused({
      {"| tick\nA", "A2", "state"},
      {"A\nB:C", "A3", ":"},
      {"A\nB(1)", "A3", "("},
      {"A\nB//C", "A3", "name"},
      {"A\nback", "A3", "'back'"},
      {"A\nA/Stay", "A3", "'Stay'"},
      {"* | tick", "A1", "state"},
  });
}

TEST(Errors, in_kinds) {
  expect_refused({
      {"A | | | | | finel", "F2", "did you mean 'final'?"},
      {"* | | | | | parallel\nA", "F2", "global"},
      {"A | | | | | initial\nB | | | | | initial", "F3", "initial"},
      {"A | | | | | parallel", "F2", "children"},
      {"A | | | | | final\nA/B", "F2", "children"},
      {"A | | | | | parallel\nA/B | | | | | final", "F3", "parallel"},
      {"A\nB | | | | | final\n| tick | | say \"x\"", "B4", "enter"},
  });
}

TEST(Errors, in_triggers) {
  expect_refused({
      {"A | enter | | | A", "E2", "enter"},
      {"A | exit | | | A", "E2", "exit"},
      {"A | after 3 | | | A", "B2", "3 ticks"},
      {"A | every true | | | A", "B2", "bool"},
      {"A | after | | | A", "B2", "after"},
      {"A | Hit, tick | | | A", "B2", "tick"},
      {"A | Hit, after 1s | | | A", "B2", "after"},
      {"A | Hit+exit | | | A", "B2", "exit"},
      {"A | Big Hit | | | A", "B2", "Big Hit"},
      {"A | Hit+ | | | A", "B2", "event"},
      {"A | | true | say \"x\"", "C2", "'to'"},
      {"A | | chance(0.5) | | B\nB", "C2", "chance"},
      {"A | | true | | B: random(1, 2), A\nB", "E2", "random"},
  });
}

TEST(Errors, in_targets) {
  expect_refused({
      {"A | Go | | | Bnak\nBank", "E2", "did you mean 'Bank'?"},
      {"A | Go | | | Tank\nBank", "E2", "'Bank'? If it is a new state, give it a row of its own"},
      {"A | Go | | | Flee", "E2", "'Flee'; if it is a new state, give it a row of its own"},
      {"A | Go | | | X\nB/X\nC/X", "E2", "B/X"},
      {"A | Go | | | resume Nowhere", "E2", "'Nowhere'"},
      {"A | Go | | | A: true, B\nB", "E2", "bool"},
      {"A | Go | | | A,", "E2", "state"},
      {"A | Go | in(Bnak) | | A\nBank", "C2", "did you mean 'Bank'?"},
      {"A | Go | in(7) | | A", "C2", "'7'"},
  });
}

TEST(Errors, in_expressions) {
  expect_refused(
      {
          {"A | Go | golf > 1", "C2", "unknown name 'golf'; did you mean 'gold'?"},
          {"A | Go | sees", "C2", "unknown name 'sees'; declare it in a variables table, even if the game binds it"},
          {"A | Go | slef == none", "C2", "did you mean 'self'?"},
          {"A | Go | alrtt", "C2", "did you mean 'alert'?"},
          {"A | Go | | gold += dt", "D2", "'gold' is an int, but is given a float; declare it with the type float"},
          {"A | Go | gold", "C2", "bool"},
          {"A | Go | gold >", "C2", "value"},
          {"A | Go | (gold > 1", "C2", ")"},
          {"A | Go | 1 < gold < 3", "C2", "and"},
          {"A | Go | gold and alert", "C2", "bool"},
          {"A | Go | alert + 1 > 0", "C2", "bool"},
          {"A | Go | heat % 2 == 0", "C2", "float"},
          {"A | Go | place == calm", "C2", "mine"},
          {"A | Go | place == bnak", "C2", "did you mean 'bank'?"},
          {"A | Go | self == 1", "C2", "agent"},
          {"A | Go | flor(heat) > 0", "C2", "did you mean 'floor'?"},
          {"A | Go | min(1) > 0", "C2", "min"},
          {"A | Go | if(alert, 1, true)", "C2", "bool"},
          {"A | Go | chance(25)", "C2", "chance"},
          {"A | Go | gold > 99999999999", "C2", "int"},
          {"A | Go | index > 0", "C2", "index"},
          {"A | tick | value > 0", "C2", "value"},
          {"A | tick | sender == self", "C2", "sender"},
          {"A | any | value > 0", "C2", "value"},
          {"A | Go, done | value > 0", "C2", "value"},
      },
      declarations);
}

TEST(Errors, in_actions) {
  expect_refused(
      {
          {"A | Go | | golf = 1", "D2", "did you mean 'gold'?"},
          {"A | Go | | gold = 1.5", "D2", "float"},
          {"A | Go | | gold /= 2", "D2", "float"},
          {"A | Go | | alert += 1", "D2", "bool"},
          {"A | Go | | LIMIT = 1", "D2", "LIMIT"},
          {"A | Go | | gold = 1 heat = 2", "D2", "heat"},
          {"A | Go | | say \"open", "D2", "quote"},
          {"A | Go | | say \"{gold\"", "D2", "}"},
          {"A | Go | | say \"{golf}\"", "D2", "did you mean 'gold'?"},
          {"A | Go | | raise exit", "D2", "exit"},
          {"A | Go | | raise Go with 1.5", "D2", "float"},
          {"A | Go | | send Go to heor", "D2", "did you mean 'hero'?"},
          {"A | Go | | send Go to gold", "D2", "agent"},
          {"A | Go | | send Go after 3", "D2", "3 ticks"},
          {"A | Go | | send Go after 1s after 2s", "D2", "after"},
          {"A | Go | | cancel", "D2", "event"},
      },
      declarations);
}

TEST(Errors, in_variables_and_constants) {
  expect_refused({
      {"A\n\nvariable | type\ndt | int", "A5", "'dt'"},
      {"A\n\nvariable | type\nhit points | int", "A5", "hit points"},
      {"A\n\nvariable | type\nx | flaot", "B5", "did you mean 'float'?"},
      {"A\n\nvariable | type | start\nx | int | 1.5", "C5", "float"},
      {"A\n\nvariable | start\nx | y\ny | 1", "B5", "'y'"},
      {"A\n\nvariable | type\nx | int\nX | int", "A6", "'X'"},
      {"A\n\nvariable | type\nhero | int", "A5", "'hero'"},
      {"A\n\nvariable | type\nx | a, b\ny | b, c", "B6", "'b'"},
      {"A\n\nvariable | type\nx | a, true", "B5", "'true'"},
      {"A\n\nconstant | value\nK | random(1, 2)", "B5", "random"},
      {"A\n\nconstant | value\nK | L\nL | 1", "B5", "'L'"},
      {"A\n\nconstant | value\nK |", "B5", "value"},
      {"A\n\nconstant | value\nK | x\n\nvariable | start\nx | 1", "B5", "'x'"},
      {"A\n\nconstant | value\nK | 1\n\nvariable | start\nk | 1", "A8", "'k'"},
  });
}

TEST(Errors, equal_lists_of_options_may_share_their_names) {
  EXPECT_EQ(to_string(errors_in(hero("A | Go | x == y\n\nvariable | type\nx | a, b\ny | a, b"))), "");
}

TEST(Errors, in_events_and_conditions) {
  expect_refused({
      {"A | Hti | | | A\n\nevent | type\nHit |", "B2", "did you mean 'Hit'?"},
      {"A | Hit | | raise Miss\n\nevent | type\nHit |", "D2", "'Miss'"},
      {"A | Hit, Burn | value > 0\n\nevent | type\nHit | int\nBurn | float", "C2", "value"},
      {"A\n\nevent | type\nHit | text", "B5", "'text'"},
      {"A\n\nevent | type\nexit |", "A5", "'exit'"},
      {"A\n\nevent | type\nHit |\nhit | float", "A6", "'hit'"},
      {"A\n\ncondition | event\n1 | Hit\n1 | Miss", "A6", "'1'"},
      {"A\n\ncondition | event\nhit | Hit\n\nstate | on | condition | to\nA | Go | hit | A", "C8", "'on'"},
      {"A\n\nstate | on | if | condition | to\nA | Go | true | false | A", "D5", "'if'"},
  });
}

TEST(Errors, a_fraction_is_neither_a_tick_nor_a_time) {
  expect_refused({{"A\n\nat | event\n1.5 | Hit", "A5", "such as 2s"}});
}

TEST(Errors, likely_typos_that_are_valid_get_a_warning) {
  const auto warnings = [](std::string_view rows) {
    return to_string(World{}.load(read(hero(rows)).value()).diagnostics());
  };
  EXPECT_THAT(warnings("A | tikc | | | A"), HasSubstr("B2: warning: 'tikc' is read as an event; did you mean 'tick'?"));
  EXPECT_THAT(warnings("A | 2s | | | A"), HasSubstr("did you mean 'after 2s'?"));
  EXPECT_THAT(warnings("A | enter | | say(\"hi\")"), HasSubstr("D2: warning: say(...) is a call"));
  EXPECT_EQ(warnings("A | Kick, 2 | | | A"), "");
}

TEST(Errors, in_agents) {
  expect_refused(
      {
          {"A\n\nagent | chart\nbob | heor", "B5", "did you mean 'hero'?"},
          {"A\n\nagent | chart\nbob | hero\nBob | hero", "A6", "'Bob'"},
          {"A\n\nagent | chart\nall | hero", "A5", "'all'"},
          {"A\n\nagent | chart\nold bob | hero", "A5", "old bob"},
          {"A\n\nagent | chart | count\nmob | hero | -1", "C5", "whole number"},
          {"A\n\nagent | chart | golf\nbob | hero | 1", "C4", "did you mean 'gold'?"},
          {"A\n\nagent | chart | gold\nbob | hero | true", "C5", "bool"},
      },
      declarations);
}

TEST(Errors, in_inputs) {
  expect_refused({
      {"A\n\nat | event\nsoon | Go", "A5", "soon"},
      {"A\n\nat | event\n-1 | Go", "A5", "tick"},
      {"A\n\nat | agent | event\n1 | heor | Go", "B5", "did you mean 'hero'?"},
      {"A\n\nat | event | value\n1 | Go | true", "C5", "bool"},
      {"A\n\nat | do\n1 | gold = 1", "B5", "'gold'"},
  });
}

TEST(Errors, all_come_at_once_in_the_order_of_the_sheets) {
  std::vector<std::string> places;
  for (const Diagnostic& error :
       errors_in({{"b.csv", "state|on|to\nB|after 2|Lost"},
                  {"a.csv", "state|on|if|do\nA|Go|x|y = 1\n|Go|1\n\nvariable|type\nz|itn"}})) {
    places.push_back(error.file + ":" + error.cell);
  }
  EXPECT_THAT(places, testing::ElementsAre("a.csv:C2", "a.csv:D2", "a.csv:C3", "a.csv:B6", "b.csv:B2", "b.csv:C2"));
}

TEST(Errors, mark_the_place_within_the_cell) {
  const auto errors = errors_in(hero("A | Go | | heat = 1; gold += golf * 2" + std::string{declarations}));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].text, "heat = 1; gold += golf * 2");
  EXPECT_EQ(errors[0].text.substr(errors[0].offset, errors[0].length), "golf");
}

TEST(Errors, suggest_nothing_when_no_name_is_close) {
  const auto errors = errors_in(hero("A | Go | xylophone" + std::string{declarations}));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_THAT(errors[0].message, testing::Not(HasSubstr("did you mean")));
}

}  // namespace
}  // namespace stance::test
