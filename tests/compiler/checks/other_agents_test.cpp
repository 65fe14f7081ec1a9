// The checks, on worlds whose agents see, spawn and remove each other.
#include "compiler/checks/hints.hpp"
#include "compiler/checks/support.hpp"
#include "stance/stance.hpp"
#include "world/check.hpp"

namespace stance::test {
namespace {

using testing::HasSubstr;

// Row 1 of both charts is `state | on | if | do | to | kind`.
struct Case {
  std::string rows;        // of the chart `hero`
  std::string_view cells;  // that get the warning
  std::string grunt = "Walk | Hit | | | Dead\nDead | | | | | final";
  std::string agents = "king | hero\ngrunts | grunt | 0 | enemies";
  std::string tables{};
};

BarSheets sheets_of(const Case& one) {
  BarSheets sheets = hero(one.rows);
  sheets.push_back({"grunt.csv", "state | on | if | do | to | kind\n" + one.grunt});
  sheets.push_back({"agents.csv", "agent | chart | count | group\n" + one.agents});
  sheets.push_back(
      {"data.csv", "variable | type\n_foe | agent\n_hp | int\n_x | float\n_gold | shared int\n\n" + one.tables});
  return sheets;
}

void expect_warnings(std::string_view about, std::initializer_list<Case> cases) {
  for (const Case& one : cases)
    EXPECT_EQ(cells_of(checked(sheets_of(one)), about), one.cells) << one.rows << "\n--\n" << one.grunt;
}

void expect_hints(std::string_view name, std::initializer_list<Case> cases) {
  for (const Case& one : cases) {
    detail::checks::Hints hints;
    const Result<> result = detail::check_with_hints(read(sheets_of(one)).value(), hints);
    EXPECT_TRUE(result) << to_string(result.diagnostics());
    std::string cells;
    for (const detail::checks::Hint& hint : hints.sorted()) {
      if (hint.name == name) cells += (cells.empty() ? "" : " ") + hint.diagnostic.cell;
    }
    EXPECT_EQ(cells, one.cells) << one.rows;
  }
}

TEST(CheckOthers, a_call_that_looks_like_an_action) {
  expect_warnings("which nothing binds",
                  {
                      {"A | Go | | remove(self)", "D2"},
                      {"A | Go | | Spawn (_x)", "D2"},
                      {"A | Go | | remove self; spawn grunts; remove (_foe)._foe", ""},
                      {"A | Go | | spawn(\"spark\", _x); despawn(self)", ""},
                      {.rows = "A", .cells = "D8", .tables = "at | agent | event | do\n1 | king | | remove(self)"},
                  });
  const Draft draft = read(hero("A | Go | | spawn(1)")).value();
  EXPECT_EQ(
      cells_of(check(Builder<>{draft}.call("spawn", [](AgentId /*agent*/, int /*n*/) {}).build().value()), "binds"),
      "");
}

TEST(CheckOthers, mail_just_after_a_spawn) {
  expect_warnings(
      "'Hit' misses the newcomers",
      {
          {"A | Go | | spawn grunts; send Hit to grunts", "D2"},
          {"A | Go | | spawn grunts; send Hit to enemies after 0s", "D2"},
          {"A | Go | | spawn grunts; send Hit to all", "D2"},
          {"A | Go | | spawn grunts; send Hit to enemies where it._hp == 0 after 1s", "D2"},
          {"A | Go | | spawn grunts | B\nB/C | enter | | send Hit to enemies", "D3"},
          {"A | enter | | spawn grunts\n| enter | | send Hit to enemies", "D3"},
          {"A | enter | | spawn grunts\n| | | send Hit to enemies | B\nB", "D3"},
          {"A | enter | | spawn grunts\n| | _hp > 0 | send Hit to enemies | B\nB", ""},
          {"A | Go | | spawn grunts; send Hit to enemies after 1 tick", ""},
          {"A | Go | | send Hit to enemies; spawn grunts", ""},
          {.rows = "A", .cells = "C8", .tables = "at | agent | do\n1 | king | spawn grunts; send Hit to grunts"},
          {"A | Go | | spawn grunts; send Hit to king", ""},
          {"A | Go | | spawn grunts; send Hit to all", "", "Walk"},
          {.rows = "A | Go | | spawn grunts; send Hit to others",
           .cells = "",
           .agents = "king | hero\ngrunts | grunt | 0\nothers | grunt | 2"},
      });
}

TEST(CheckOthers, the_warning_about_mail_agrees_with_a_run) {
  const std::string grunt = "Walk | Hit | | say \"ouch\"";
  const auto is_heard = [](const Case& one) {
    Play play{sheets_of(one)};
    const bool heard = (play.start() + play.step(3)).find("ouch") != std::string::npos;
    EXPECT_EQ(cells_of(checked(sheets_of(one)), "misses").empty(), heard) << one.rows;
    return heard;
  };
  EXPECT_FALSE(is_heard({"A | enter | | spawn grunts; send Hit to grunts", "", grunt}));
  EXPECT_TRUE(is_heard({"A | enter | | spawn grunts; send Hit to grunts after 1 tick", "", grunt}));
  // A newcomer's own mail waits until all spawning is over.
  EXPECT_TRUE(
      is_heard({"A | enter | | spawn grunts; send Hit to grunts", "", grunt,
                "kings | hero | 0\ngrunts | grunt | 0\nfirst | grunt", "at | agent | do\n1 | first | spawn kings"}));
}

TEST(CheckOthers, a_count_with_a_test_just_after_a_spawn) {
  const std::string wave = "A | enter | | spawn grunts count 3\n";
  expect_warnings("a count with a test",
                  {
                      {"A | Go | | spawn grunts; _hp = count(enemies, it._hp > 0)", "D2"},
                      {wave + "| | count(enemies, it._hp > 0) == 0 | | B\nB", "C3"},
                      {wave + "| | count(all, it._hp > 0) < 2 | | B\nB", "C3"},
                      {wave + "A/Fight | | count(grunts, it._hp > 0) == 0 | | B\nB", "C3"},
                      {"A | Go | | spawn grunts | B\nB | | count(grunts, it._hp > 0) == 0 | | A", "C3"},
                      {wave + "| | count(enemies, it._x > 9) > 0 | | B\n| | | | C\nB\nC", "C3"},
                      {wave + "| | not (count(enemies, it._x > 9) > 0) | | B\nB", "C3"},
                      {wave + "| | count(enemies, it._x > 9) > 0 | | B\nB", ""},
                      {wave + "| | count(enemies) == 0 | | B\nB", ""},
                      {wave + "| tick | count(enemies, it._hp > 0) == 0 | | B\nB", ""},
                      {wave + "| | elapsed > 0 and count(enemies, it._hp > 0) == 0 | | B\nB", ""},
                      {"A | Go | | spawn grunts count 3 - count(enemies, it._hp > 0)", ""},
                  });
}

TEST(CheckOthers, a_search_for_finished_members) {
  expect_warnings(
      "finds no one",
      {
          {"A | Go | count(enemies, it.in(Dead)) > 2 | | A", "C2"},
          {"A | Go | | _foe = pick(all, it.in(dead))", "D2"},
          {"A | Go | | send Hit to grunts where it.in(Dead)", "D2"},
          {"A | Go | | | A: count(enemies, it.in(Dead))", "E2"},
          {"A | Go | _foe.in(Dead) or count(enemies, it.in(Walk) and it._foe.in(Dead)) > 0 | | A", ""},
          {"A | Go | count(enemies, it.in(Dead)) > 2 | | A", "", "Walk | Hit | | | Dead\nEnd/Dead | | | | | final"},
          {"A | Go | count(all, it.in(Dead)) > 2 | | Dead\nDead", ""},
          {.rows = "A | Go | count(enemies, it.in(Dead)) > 2 | | Dead\nDead",
           .cells = "C2",
           .agents = "king | hero\nenemies | grunt | 5"},
      });
}

TEST(CheckOthers, a_crowd_that_searches_a_crowd) {
  const auto crowds = [](std::string rows, std::string_view cells) {
    return Case{.rows = std::move(rows),
                .cells = cells,
                .agents = "towers | hero | 500\nenemies | grunt | 2000\nfew | grunt | 9\nboss | grunt"};
  };
  const std::string nearest = "_foe = lowest(enemies, abs(it._x - _x))";
  expect_warnings("each of 500 agents searches all 2,000 of 'enemies'",
                  {
                      crowds("A | tick | | " + nearest, "D2"),
                      crowds("A | every 1 tick | | " + nearest, "D2"),
                      crowds("A | | count(enemies, it._foe == self) > 0 | | B\nB", "C2"),
                      crowds("A | for 1s | count(enemies, it._hp > _hp) > 0 | | B\nB", "C2"),
                      crowds("A | tick | | send Hit to enemies where it._hp < _hp", "D2"),
                      {.rows = "A | enter | | spawn enemies count 2000\n| tick | | " + nearest,
                       .cells = "D3",
                       .agents = "towers | hero | 500\nenemies | grunt | 0"},
                  });
  expect_warnings(
      "searches",
      {
          crowds("A | every 0.5s | | " + nearest, ""),
          crowds("A | tick | not alive(_foe) | " + nearest, ""),
          crowds("A | tick | | " + nearest + " | B\nB", ""),
          crowds("A | tick | _hp > 0 and count(enemies, it._hp > _hp) > 0 | | B\nB", ""),
          crowds("A | tick | | _foe = lowest(enemies, it._hp, it._hp > 3)", ""),
          crowds("A | tick | | _foe = lowest(enemies, abs(it._x - boss._x), it._hp > _gold)", ""),
          crowds("A | tick | | _hp = count(enemies, distance(_x, 0, it._x, 0) < 5)", ""),
          crowds("A | tick | | _foe = lowest(few, abs(it._x - _x))", ""),
          {.rows = "A | tick | | " + nearest, .cells = "", .agents = "towers | hero | 5\nenemies | grunt | 2000"},
      });
}

TEST(CheckOthers, a_row_that_spawns_without_end) {
  const std::string both = "kings | hero | 1\ngrunts | grunt | 0";
  expect_warnings("spawns without end",
                  {
                      {"A", "D2", "Walk | enter | | spawn grunts count 2"},
                      {"A", "D2", "* | enter | | spawn grunts; remove self\nWalk"},
                      {"A | enter | | spawn grunts", "D2", "P/Walk | enter | | spawn kings", both},
                      {"A | enter | | spawn grunts", "", "Walk | Hit | | | B\nB | enter | | spawn kings", both},
                      {"A", "", "Walk | enter | _hp > 0 | spawn grunts with _hp = _hp - 1"},
                      {"A", "", "Walk | enter | | spawn grunts count _hp"},
                      {"A | tick | | spawn grunts", "D2"},
                      {"* | tick | | spawn grunts\nA | Go | | | B\nB | Go | | | A", "D2"},
                      {"* | tick | | spawn grunts\nA | Go | | | B\nB | | | | | final", ""},
                      {"A | tick | | spawn grunts\n| after 1s | | | B\nB", ""},
                      {"A | tick | count(grunts) < 9 | spawn grunts", ""},
                      {"A | every 1s | | spawn grunts", ""},
                      {"A | tick | | spawn grunts", "", "Walk | after 1s | | remove self"},
                      {"A | tick | | spawn grunts\n| Go | | remove enemies", ""},
                      {"A | tick | | spawn grunts\n| Go | | remove _foe", ""},
                      {"A | tick | | spawn grunts\n| after 1s | | remove self", ""},
                  });
}

TEST(CheckOthers, names_that_only_the_new_forms_use) {
  const std::string armour = "Walk\n\nvariable | type\narmour | int";
  const std::string constant = "constant | value\nN | 3\n\n";
  expect_warnings(
      "never used",
      {
          {"A", "A5", armour},
          {"A | Go | _foe.armour > 0 | | A", "", armour},
          {"A | Go | sum(enemies, it.armour) > 0 | | A", "", armour},
          {"A | Go | | spawn grunts with armour = 1", "", armour},
          {.rows = "A", .cells = "A8", .tables = constant},
          {.rows = "A", .cells = "", .agents = "king | hero\ngrunts | grunt | N * 2", .tables = constant},
          {.rows = "A\n\nvariable | type | start\n_v | shared | N", .cells = "", .tables = constant},
          {.rows = "A | Go | count(all, it._hp > N) > 0 | | A", .cells = "", .tables = constant},
          {.rows = "A | Go | | send Hit to all where it._hp > N", .cells = "", .tables = constant},
          {.rows = "A",
           .cells = "",
           .tables = constant + "event | type\nHit | a: int\n\nat | agent | event | value\n1 | king | Hit | a = N"},
          {"A\n\nvariable | type\nlives | shared int", "A5"},
          {"A\n\nvariable | type\nlives | shared int", "", "Walk | Hit | | lives -= 1"},
      });
  const Draft draft = read(sheets_of({"A | Go | _foe.armour > 0 | | A", "", armour})).value();
  EXPECT_EQ(cells_of(check(Builder<>{draft, "grunt"}.build().value()), "never used"), "");
}

TEST(CheckOthers, equal_guards_are_equal_until_something_changes_them) {
  const auto twice = [](const std::string& test, const std::string& between, std::string_view cells) {
    return Case{"A | Go | " + test + " | | A\n| Go | | " + between + "\n| Go | " + test + " | | stay", cells};
  };
  expect_warnings("never fires",
                  {
                      twice("_gold > 0", "_hp = 1", "B4"),
                      twice("_gold > 0", "_gold = 1", ""),
                      twice("_foe._hp > 0 and _foe.in(Walk) and alive(_foe)", "_gold = 1", "B4"),
                      twice("self._hp > 0", "_hp = 1", ""),
                      twice("count(enemies) > 0", "_gold = 1", "B4"),
                      twice("count(enemies) > 0", "spawn grunts", ""),
                      twice("count(enemies, it._hp > _gold) > 0", "raise Go", "B4"),
                      twice("count(enemies, it._hp > _gold) > 0", "_gold = 1", ""),
                      twice("alive(pick(enemies))", "raise Go", ""),
                      {"A | Go | count(all, it._hp > 1) > 0 | | A\n| Go | count(all, it._hp > 2) > 0 | | A", ""},
                      {"A | Go | count(all, it._hp > 1) > 0 | | A\n| Go | count(all, it._hp < 1) > 0 | | A", ""},
                      {"A | Go | count(all, it._hp > 1) > 0 | | A\n| Go | count(grunts, it._hp > 1) > 0 | | A", ""},
                      {"A | Go | _foe._hp > 0 and king._hp < 0 and _hp == 0 | | A", ""},
                      {.rows = "A | Hit | value.a > 0 | | A\n| Hit | value.b > 0 | | A\n| Hit | value.a > 1 | | A",
                       .cells = "B4",
                       .tables = "event | type\nHit | a: int, b: int"},
                  });
}

// No other agent runs while one settles, so only the loop's own rows can end it.
TEST(CheckOthers, loops) {
  expect_warnings("loops", {
                               {"A | | _gold == 0 | | B\nB | | | | A", "C2"},
                               {"A | | _gold < 3 | _gold += 1 | B\nB | | | | A", ""},
                               {"A | | count(grunts) < 3 | spawn grunts | B\nB | | | | A", ""},
                               {"A | | self._hp < 3 | _hp += 1 | B\nB | | | | A", ""},
                               {"A | | count(all, it._x < _hp) == 0 | _hp += 1 | B\nB | | | | A", ""},
                               {"A | | self.in(A) | | B\nB | | self.in(A) | | A", ""},
                           });
}

TEST(CheckOthers, removal_is_a_way_out) {
  const std::string start = "A | Go | | | B\n";
  expect_warnings(
      "no way out",
      {
          {start + "B | enter | | remove self", ""},
          {start + "B | after 1s | | remove all", ""},
          {start + "B\n* | Kill | | remove self", ""},
          {"A | Go | | remove self | B\nB", ""},
          {start + "B | enter | | remove _foe", "A3"},
          {.rows = start + "B | enter | | remove grunts", .cells = "A3", .agents = "king | hero\ngrunts | grunt | 2"},
      });
  expect_hints("only-way-out", {{"* | Kill | | | Gone\n" + start + "B\nGone | enter | | remove self", "A4"}});
}

TEST(CheckOthers, mail_is_judged_by_the_charts_of_its_group) {
  const auto among = [](const std::string& action, std::string_view cells) {
    return Case{.rows = "A | Go | | " + action,
                .cells = cells,
                .agents = "king | hero | | court, side\ngrunts | grunt | 2 | enemies, side",
                .tables = "event | type\nHit | a: int\nGo\nOdd"};
  };
  expect_warnings("handles", {
                                 among("send Hit to enemies with a = 1", ""),
                                 among("send Hit to side; send Go to side", ""),
                                 among("send Hit to court with a = 1", "D2"),
                                 among("raise Hit with a = 1", "D2"),
                                 among("send Go to enemies where it._hp > 0", "D2"),
                                 among("send Go to lowest(enemies, it._hp)", "D2"),
                                 among("send Odd to side", "D2"),
                                 {"A | Go | | spawn grunts; send Go to enemies after 1s", "D2"},
                                 {"A | Go | | send Go to enemies", ""},  // Only the game fills this group.
                             });
  EXPECT_THAT(warnings_of(checked(sheets_of(among("send Odd to side", "")))),
              testing::ElementsAre(HasSubstr("goes to the charts 'grunt' and 'hero', none of which handles it")));
}

TEST(CheckOthers, hints) {
  expect_hints("test-gap", {
                               {"A | Go | _gold < 5 | | A\n| Go | _gold > 5 | | A", "C3"},
                               {"A | Go | _foe._hp < 5 | | A\n| Go | _foe._hp > 5 | | A", "C3"},
                               {"A | Go | _gold < 0 | | A\n| Go | _gold > 0 | | A", ""},
                               {"A | Go | _foe._x < 0 | | A\n| Go | _foe._x > 0 | | A", ""},
                           });
  expect_hints("test-overlap", {
                                   {"A | | _gold <= 5 | | B\nB | | _gold >= 5 | | A", "C2"},
                                   {"A | | _gold <= 5 | _gold -= 1 | B\nB | | _gold >= 5 | | A", ""},
                                   {"A | tick | _gold <= 5 | | B\nB | tick | _gold >= 5 | | A", ""},
                               });
  const std::string reader = "Walk | Hit | _hp > 0 or _gold > 0 or _foe != none | | Walk";
  expect_hints("unshared-variable", {
                                        {"A | Go | | _hp = 1", "A3", reader},
                                        {"A | Go | | _gold = 1", "", reader},
                                        {"A | Go | | _hp = _foe._hp", "", reader},
                                        {"A | Go | | _hp = 1; spawn grunts with _hp = _hp", "", reader},
                                    });
}

}  // namespace
}  // namespace stance::test
