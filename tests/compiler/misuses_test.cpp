// Misuses of fields, dots, groups, shared variables, spawn and remove. Each is refused once, at its cell, with advice.
#include <gmock/gmock.h>

#include "stance/stance.hpp"
#include "support/play.hpp"

namespace stance::test {
namespace {

using testing::HasSubstr;

// The cells of a small world that a test fills in.
struct Slots {
  std::string action{};    // hero.csv:D2, in a row that waits for `Hit`
  std::string variable{};  // hero.csv, row 9
  std::string constant{};  // hero.csv, row 13
  std::string agent{};     // agents.csv, row 4
  std::string event{};     // events.csv, row 5
  std::string input{};     // inputs.csv, row 2
};

BarSheets world_with(const Slots& slots) {
  BarSheets sheets =
      hero("A | Hit | | " + slots.action + "\n\nvariable | type | start\nfoe | agent\nn | int\nx | float\nok | bool\n" +
           (slots.variable.empty() ? "spare" : slots.variable) + "\n\nconstant | value\nOWN | 3\n" + slots.constant);
  sheets.push_back(
      {"grunt.csv", "state | on | to\nWalk | any | Dead\nDead\n\nvariable | type\nhp | int\nmood | calm, angry"});
  sheets.push_back(
      {"agents.csv", "agent | chart | count | group\nking | hero\ngrunts | grunt | 0 | enemies\n" + slots.agent});
  sheets.push_back(
      {"events.csv", "event | type\nHit | amount: int, knock: float\nPing | int\nFlag | bool\n" + slots.event});
  sheets.push_back({"inputs.csv", "at | agent | event | value\n" + slots.input});
  sheets.push_back({"a_world.csv", "constant | value\nWAVE | 2\n\nvariable | type | start\ngold | shared int | 5"});
  return sheets;
}

struct Misuse {
  std::string text;
  std::string_view marked;  // the part of the cell
  std::string_view words;
};

void expect_misuses(std::string Slots::*slot, std::string_view place, std::initializer_list<Misuse> misuses) {
  for (const Misuse& misuse : misuses) {
    Slots slots;
    slots.*slot = misuse.text;
    const std::vector<Diagnostic> errors = errors_in(world_with(slots));
    SCOPED_TRACE(misuse.text + "\n" + to_string(errors));
    EXPECT_EQ(errors.size(), 1U);
    if (errors.empty()) continue;
    EXPECT_EQ(errors[0].file + ":" + errors[0].cell, place);
    EXPECT_EQ(errors[0].text.substr(errors[0].offset, errors[0].length), misuse.marked);
    EXPECT_THAT(errors[0].message, HasSubstr(misuse.words));
  }
}

void expect_bad_actions(std::initializer_list<Misuse> misuses) {
  expect_misuses(&Slots::action, "hero.csv:D2", misuses);
}

TEST(Misuses, the_world_itself_is_valid) { EXPECT_EQ(to_string(errors_in(world_with({.action = "n = 1"}))), ""); }

TEST(Misuses, from_other_languages) {
  expect_bad_actions({
      {"ok = foe == null", "null", "write 'none'"},
      {"foe = NIL", "NIL", "write 'none'"},
      {"foe = this", "this", "write 'self'"},
      {"x = deltaTime", "deltaTime", "write 'dt'"},
      {"send Ping after 1 second", "second", "write a time as 1s"},
      {"freeze 4 frames", "frames", "12 ticks"},
      {"n = grunts.count", "grunts.count", "write count(grunts)"},
      {"n = enemies.size()", "enemies.size", "write count(enemies)"},
      {"n = len(grunts)", "len", "write count(grunts)"},
      {"ok = any(grunts)", "any", "write count(grunts) > 0"},
      {"foe = nearest(grunts)", "nearest", "write lowest(grunts, distance(x, y, it.x, it.y))"},
      {"foe = farthest(all)", "farthest", "write highest(all, distance("},
      {"n++", "n++", "write 'n += 1'"},
      {"--n; x = 1", "--n", "write 'n -= 1'"},
  });
  EXPECT_EQ(to_string(errors_in(world_with({.action = "n = n--1; freeze --x"}))), "");
  EXPECT_EQ(to_string(errors_in(world_with({.action = "n = null", .variable = "null | int"}))), "");
}

TEST(Misuses, of_a_chart_for_its_row) {
  expect_bad_actions({
      {"foe = lowest(grunt, it.hp)", "grunt", "a row of that chart, such as 'grunts'"},
      {"send Ping to grunt", "grunt", "a row of that chart, such as 'grunts'"},
      {"remove grunt", "grunt", "a row of that chart, such as 'grunts'"},
  });
  EXPECT_THAT(to_string(errors_in(world_with({.action = "spawn grunt", .agent = "grunt | grunt"}))),
              HasSubstr("is one agent; name a row of that chart, such as 'grunts'"));
}

TEST(Misuses, of_a_member_by_its_number) {
  expect_bad_actions({
      {"ok = grunts#1.in(Dead)", "grunts#1", "'count(grunts, it.in(Dead)) > 0'"},
      {"ok = grunts#12.hp > 0", "grunts#12", "'count(grunts, it.hp ...) > 0'"},
      {"send Ping to grunts#2", "grunts#2", "lowest()"},
  });
}

TEST(Misuses, of_a_kind_as_a_target) {
  for (const std::string kind : {"final", "initial", "parallel"})
    EXPECT_THAT(to_string(errors_in(hero("A | Go | | | " + kind))), HasSubstr("belongs in a 'kind' column"));
}

TEST(Misuses, of_fields) {
  expect_bad_actions({
      {"send Ping with a = 1, b = 2", "a = 1, b = 2", "'Ping' has no fields"},
      {"send Ping with a = 1", "a = 1", "'Ping' has no fields"},
      {"raise Flag with n = 1, ok = 2", "n = 1, ok = 2", "only a bool"},
      {"send Hitt with amount = 1, knock = 2", "Hitt", "did you mean 'Hit'?"},
      {"send Hit with 3", "3", "this event has the fields 'amount, knock'"},
      {"send Hit with amount", "", "'amount = ...'"},
      {"send Hit with amount: 3", ":", "'amount = ...'"},
      {"send Hit with amount == 3", "==", "expected '='"},
      {"send Hit with amount = 3 knock = 1", "knock", "','"},
      {"send Hit with amount = 3 and knock = 1", "and", "','"},
      {"send Hit with amont = 3", "amont", "did you mean 'amount'?"},
      {"send Hit with amount = 1.5", "1.5", "round()"},
      {"send Hit with amount = 1, amount = 2", "amount", "twice"},
      {"n = value", "value", "'value.amount'"},
      {"n = amount", "amount", "'value.amount'"},
      {"n = value.amont", "amont", "did you mean 'amount'?"},
      {"value.amount = 3", "value.amount", "copy the field"},
  });
}

TEST(Misuses, of_dots) {
  expect_bad_actions({
      {"foe.hp = 3", "foe.hp", "send mail"},
      {"foe.hp -= 3", "foe.hp", "send mail"},
      {"lowest(enemies, it.x).hp = 3", "lowest(enemies, it.x).hp", "send mail"},
      {"(foe).hp = 3", "(foe).hp", "send mail"},
      {"self.n = 3", "self.n", "leave out 'self.'"},
      {"n = foe.hq", "hq", "did you mean 'hp'?"},
      {"n = foe.", "", "after '.'"},
      {"n = foe.gold", "gold", "without a dot"},
      {"n = foe.index", "index", "only variables"},
      {"n = n.hp", "n.hp", "must follow an agent"},
      {"n = enemies.hp", "enemies", "lowest()"},
      {"ok = foe.alive", "alive", "'alive(foe)'"},
      {"ok = foe.alive()", "foe.alive", "alive(foe)"},
      {"ok = foe.Dead", "Dead", "'foe.in(Dead)'"},
      {"ok = in(Dead)", "Dead", "'foe.in(Dead)'"},
      {"ok = foe.in(Ded)", "Ded", "did you mean 'Dead'?"},
      {"ok = foe.in()", "foe.in()", "missing"},
      {"ok = n.in(Dead)", "n.in(Dead)", "must follow an agent"},
      {"ok = foe.mood == angri", "angri", "did you mean 'angry'?"},
  });
  const auto errors = errors_in(world_with({.action = "n = foe.hp", .variable = "hp | float"}));
  EXPECT_THAT(to_string(errors), HasSubstr("hero.csv:D2: error: 'hp' is an int in the chart 'grunt', but a float"));
}

TEST(Misuses, of_group_functions) {
  expect_bad_actions({
      {"n = it.hp", "it", "only inside a group function"},
      {"n = count()", "count()", "count(enemies)"},
      {"n = sum(enemies)", "sum(enemies)", "sum(enemies, it.hp)"},
      {"n = count(foe)", "foe", "one agent, not a group"},
      {"n = count(enemes)", "enemes", "did you mean 'enemies'?"},
      {"n = cont(enemies, it.hp > 0)", "cont", "did you mean 'count'?"},
      {"n = min(enemies, it.hp)", "min", "lowest()"},
      {"n = count(enemies, hp > 0)", "hp", "'it.hp'"},
      {"n = count(enemies, in(Dead))", "Dead", "'it.in(Dead)'"},
      {"n = count(enemies, it.hp)", "it.hp", "compare it"},
      {"n = count(enemies, chance(0.5))", "chance(0.5)", "in a variable first"},
      {"n = count(enemies, count(all) > 0)", "count(all)", "inside another"},
      {"n = count(enemies, pick(all) == it)", "pick(all)", "inside another"},
      {"n = lowest(enemies, it.hp)", "lowest(enemies, it.hp)", "add a dot"},
      {"x = distance(self, foe)", "distance(self, foe)", "distance(x1, y1, x2, y2)"},
      {"n = choose(1)", "choose(1)", "choose(wave, 5, 8, 12)"},
  });
  const auto errors = errors_in(world_with({.action = "n = count(all, it > 0)", .variable = "it"}));
  EXPECT_THAT(to_string(errors), HasSubstr("hero.csv:D2: error: 'it' must name the member"));
}

TEST(Misuses, of_where) {
  expect_bad_actions({
      {"send Ping to foe where it.hp > 0", "foe", "one agent, not a group"},
      {"send Ping to enemes where it.hp > 0", "enemes", "did you mean 'enemies'?"},
      {"send Ping where it.hp > 0", "where", "directly follow"},
      {"send Ping to enemies after 1s where it.hp > 0", "where", "directly follow"},
      {"send Ping to enemies if it.hp > 0", "if", "'where'"},
      {"send Ping to enemies where chance(0.5)", "chance(0.5)", "after 'where'"},
      {"send Ping to enemies where count(all) > 1", "count(all)", "after 'where'"},
      {"send Ping to enemies where it.hp > 0 with it.hp", "it", "only inside"},
      {"raise Ping where it.hp > 0", "where", "only 'send'"},
  });
}

TEST(Misuses, of_spawn_and_remove) {
  expect_bad_actions({
      {"spawn", "", "a row of the agents table"},
      {"spawn king", "king", "a count, which may be 0"},
      {"spawn gruns", "gruns", "did you mean 'grunts'?"},
      {"spawn grunt", "grunt", "a row of that chart, such as 'grunts'"},
      {"spawn enemies", "enemies", "not a row"},
      {"spawn grunts 3", "3", "count 3"},
      {"spawn grunts count 1.5", "1.5", "round()"},
      {"spawn grunts count 1 count 2", "count", "twice"},
      {"spawn grunts with 3", "3", "'hp = ...'"},
      {"spawn grunts with hq = 3", "hq", "did you mean 'hp'?"},
      {"spawn grunts with gold = 3", "gold", "is shared"},
      {"spawn grunts with hp = 1, hp = 2", "hp", "twice"},
      {"spawn(grunts)", "spawn(grunts)", "'spawn grunts' without parentheses"},
      {"foe = spawn(grunts)", "spawn", "has no value"},
      {"remove", "", "'self', another agent or a group"},
      {"remove 3", "3", "expected an agent"},
      {"remove(enemies)", "remove(enemies)", "'remove enemies' without parentheses"},
      {"remove enemies where it.hp < 0", "where", "one whole group"},
      {"destroy self", "destroy", "did you mean 'remove'?"},
  });
}

TEST(Misuses, in_variables_and_constants) {
  expect_misuses(&Slots::variable, "hero.csv:A9",
                 {
                     {"gold | shared int", "gold", "already names a shared variable"},
                     {"gold | int", "gold", "already names a shared variable"},
                     {"self | shared int", "self", "a word of the language"},
                 });
  expect_misuses(&Slots::variable, "hero.csv:B9",
                 {
                     {"v | shard int", "shard", "'shared int'"},
                     {"v | sharde", "sharde", "'shared int'"},
                     {"v | shard up, down", "shard", "'shared int'"},
                     {"v | int shared", "shared", "start the type with 'shared'"},
                     {"v | global int", "global", "'shared int'"},
                     {"v | shared itn", "itn", "did you mean 'int'?"},
                 });
  expect_misuses(&Slots::variable, "hero.csv:C9",
                 {
                     {"v | shared int | random(1, 3)", "random(1, 3)", "functions that draw nothing"},
                     {"v | shared int | OWN", "OWN", "sheets without rules"},
                     {"v | shared int | gold", "gold", "sheets without rules"},
                     {"v | shared int | count(all)", "count(all)", "'enter' row"},
                     {"v | int | foe.hp", "foe.hp", "a start may not"},
                     {"v | bool | alive(foe)", "alive(foe)", "a start may not"},
                 });
  expect_misuses(&Slots::constant, "hero.csv:B13", {{"C | count(all)", "count(all)", "a constant may not"}});
}

TEST(Misuses, in_the_agents_table) {
  expect_misuses(&Slots::agent, "agents.csv:C4",
                 {
                     {"more | grunt | OWN", "OWN", "sheets without rules"},
                     {"more | grunt | WAVE - 5", "WAVE - 5", "this is -3"},
                     {"more | grunt | WAVE / 2", "WAVE / 2", "round()"},
                     {"more | grunt | gold", "gold", "not constant"},
                 });
  expect_misuses(&Slots::agent, "agents.csv:D4",
                 {
                     {"more | grunt | 1 | all", "all", "a word of the language"},
                     {"more | grunt | 1 | red, king", "king", "names an agent"},
                     {"more | grunt | 1 | red blue", "red blue", "commas"},
                 });
  expect_misuses(&Slots::variable, "agents.csv:D3", {{"group | int", "enemies", "rename the variable"}});
}

TEST(Misuses, in_the_events_table) {
  expect_misuses(
      &Slots::event, "events.csv:B5",
      {
          {"E | a int", "a int", "'amount: int, knock: float'"},
          {"E | a:", "a:", "a name and a type"},
          {"E | a: int, b", "b", "a name and a type"},
          {"E | a: itn", "itn", "did you mean 'int'?"},
          {"E | a: int; b: int", "a: int; b: int", "commas"},
          {"E | a: int, A: int", "A", "twice"},
          {"E | a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int, i: int", "i: int", "the limit is 8"},
      });
}

TEST(Misuses, in_the_inputs_table) {
  expect_misuses(&Slots::input, "inputs.csv:D2",
                 {
                     {"1 | king | Hit | 3", "3", "'amount = ...'"},
                     {"1 | king | Hit | amont = 3", "amont", "did you mean 'amount'?"},
                     {"1 | king | Ping | a = 3, b = 4", "a = 3, b = 4", "'Ping' has no fields"},
                 });
  expect_misuses(&Slots::input, "inputs.csv:B2", {{"1 | grunts#1 | Ping", "grunts#1", "only through a group"}});
}

TEST(Misuses, in_a_builder) {
  const Draft draft = read(world_with({.action = "n = 1"})).value();
  const auto errors_of = [](const Builder<>& builder) { return to_string(builder.build().diagnostics()); };
  const auto with_action = [&](const char* action) {
    return errors_of(Builder<>{draft, "hero"}.rule({.state = "A", .on = "Ping", .action = action}));
  };
  EXPECT_EQ(with_action("spawn grunts with hp = foe.hp; remove enemies"), "");
  EXPECT_THAT(with_action("foe.hp = 1"), HasSubstr("send mail"));
  EXPECT_THAT(with_action("n = foe.hq"), HasSubstr("did you mean 'hp'?"));
  EXPECT_THAT(with_action("spawn king"), HasSubstr("misuses_test.cpp"));
  EXPECT_THAT(errors_of(Builder<>{"lone"}.state("A").variable({.name = "v", .type = "shard int"})),
              HasSubstr("'shared int'"));
  EXPECT_THAT(errors_of(Builder<>{"lone"}.rule({.state = "A", .on = "Go", .action = "spawn grunts"})),
              HasSubstr("no row 'grunts'"));
}

TEST(Misuses, a_builder_needs_the_chart_of_a_row_only_for_with) {
  const Draft draft = read(world_with({.action = "n = 1", .agent = "ghosts | from_cpp | 0"})).value();
  const auto build = [&](const char* action) {
    return Builder<>{draft, "hero"}.rule({.state = "A", .on = "Ping", .action = action}).build();
  };
  EXPECT_TRUE(build("spawn ghosts"));
  EXPECT_THAT(to_string(build("spawn ghosts with hp = 1").diagnostics()), HasSubstr("no sheet has that name"));
}

std::string times(std::size_t count, std::string_view text) {
  std::string all;
  for (std::size_t index = 0; index < count; ++index) all += text;
  return all;
}

TEST(Misuses, huge_forms_are_refused) {
  const std::initializer_list<std::pair<std::string, std::string_view>> cases{
      {"foe = (foe)" + times(5000, " .foe"), "nests too deep"},
      {"foe = " + times(150, "(") + "foe" + times(150, ")" + times(40, " .foe")), "nests too deep"},
      {"ok = foe" + times(3000, ".in(Dead)"), "nests too deep"},
      {"n = " + times(2500, "count(all, "), "inside another"},
      {"n = " + times(2500, "choose(1, "), "nests too deep"},
      {"remove " + times(30000, "("), "nests too deep"},
      {"spawn grunts with hp = 1" + times(3000, ", hp = 1"), "twice"},
      {"send Ping with a = 1" + times(3000, ", a = 1"), "has no fields"},
  };
  for (const auto& [action, words] : cases)
    EXPECT_THAT(to_string(errors_in(world_with({.action = action}))), HasSubstr(words)) << action.substr(0, 40);
  // Dots that stand side by side do not nest.
  EXPECT_EQ(to_string(errors_in(world_with({.action = "n = 0" + times(300, " + (foe).hp")}))), "");
}

}  // namespace
}  // namespace stance::test
