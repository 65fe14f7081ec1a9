// How the readers treat `use`, lists of states, formulas, `best`, `defer` and `freeze`.
#include <gmock/gmock.h>

#include "reading.hpp"

namespace stance::reading {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The `kind` cell of a chart that stands beside a chart in the file `used`.
std::string kind_as_read(const std::string& kind, std::string_view used = "attack.csv") {
  const std::string user = "state\tkind\nJab\t" + kind;
  const Result<Draft> result = read_sheets({{"a.tsv", user}, {used, "state,on\nWind,Go"}});
  return blamed(result).empty() ? detail::tables_of(result.value()).charts[0].rules[0].kind.text : messages(result);
}

std::string said_of_heir(const std::string& base, const std::string& heir) {
  const std::string header = "state,kind,on,to\n";
  return messages(read_sheets({{"base.csv", header + base}, {"heir.csv", header + "*,use base\n" + heir}}));
}

TEST(ReuseCells, the_settings_of_a_use_are_read_as_code) {
  EXPECT_EQ(kind_as_read("initial，ｕｓｅ　attack　ｗｉｔｈ　A ＝ −1，B ＝ 2 × N"),
            "initial,use attack with A = -1,B = 2 * N");
  EXPECT_EQ(kind_as_read("use\u00A0attack\u00A0with\u00A0A\u200B = 1"), "use attack with A = 1");
}

TEST(ReuseCells, the_name_of_a_used_chart_matches_its_file) {
  EXPECT_EQ(kind_as_read("use ogre’s swing – slow with A = −1", "ogre’s swing – slow.csv"),
            "use ogre’s swing – slow with A = -1");
  EXPECT_EQ(kind_as_read("use man with ogre’s hat", "man with ogre’s hat.csv"), "use man with ogre’s hat");
  EXPECT_EQ(kind_as_read("use 攻击（重）", "攻击（重）.csv"), "use 攻击（重）");
  EXPECT_EQ(kind_as_read("use ａｔ\u200Btack with A = 1"), "use attack with A = 1");
  EXPECT_EQ(kind_as_read("use big – swing", "big - swing.csv"), "use big - swing");
}

TEST(ReuseCells, the_time_of_a_defer_is_code_unless_it_names_a_state) {
  EXPECT_THAT(rules(read("state;on;to\nA;Go;defer N × 2\nA;Hit;defer（N − 1）ticks")),
              ElementsAre("A;Go;;;defer N * 2", "A;Hit;;;defer(N - 1)ticks"));
  EXPECT_THAT(rules(read("state;to\nDefer – wait;Defer – wait")), ElementsAre("Defer – wait;;;;Defer – wait"));
  EXPECT_THAT(rules(read("state;to\nA、B;best A：n × 2，B：1")), ElementsAre("A,B;;;;best A:n * 2,B:1"));
}

TEST(ReuseCells, a_decimal_comma_or_a_percentage_is_named) {
  const std::string header = "state;kind;to\n";
  for (const std::string row : {"A;use b with T = 0,5s", "A;use b with T = 0,5, N = 1", "A;;defer 0,5s",
                                "A;;best A: 0,5, B: 1", "A;;best A: n * 0,5, B: 1"})
    EXPECT_THAT(messages(read(header + row)), HasSubstr("the comma in '0,5")) << row;
  EXPECT_THAT(messages(read(header + "A;use b with ODDS = 25%")), HasSubstr("write 0.25"));
  EXPECT_THAT(blamed(read(header + "A;use b with N = min(M, 0,5)")), ElementsAre("warning B2"));
  for (const std::string row : {"A;use b with N = 1,M = 2", "A;use 50%", "A;;best 1:3,2:4", "A;;defer clamp(n,1,5)"})
    EXPECT_EQ(messages(read(header + row)), "") << row;
}

TEST(ReuseCells, numbers_in_the_state_column_are_a_list_unless_they_make_one_id) {
  for (const std::string list : {"1,2", "101,102", "1, 0"}) {
    EXPECT_THAT(rules(read("state\ton\n" + list + "\tGo")), ElementsAre(list + ";Go;;;"));
    EXPECT_EQ(messages(read("state\ton\n" + list + "\tGo")), "");
  }
  EXPECT_THAT(rules(read("state;on\n1,0;Go")), ElementsAre("1;Go;;;"));
  EXPECT_THAT(messages(read("state;on\n1,0;Go")), HasSubstr("or '1, 0' for a list of two"));
}

TEST(ReuseCells, a_comma_without_quotes_is_named) {
  const std::string sheet = "state,kind,on,to,note\nA,,Go,B\nB,,Go,A\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"A, B,,Hit,A", "error A4"},
      {"A,use b with N = 1, M = 2", "error B4"},
      {"A,use b with T = 0,5s", "error B4"},
      {"A,,tick,best A: n, B: 1", "warning D4"},
      {"A,,tick,best A: n, B: 1, C: 2", "warning D4"},
      {"A,,Hit,defer 0,5s", "warning D4"},
      {"\nvariable,type,start\nnear(who: agent, range: float),formula,true", "error A6"},
      {"\nvariable,type,start,note\nlow,formula,hp < MAX * 0,25", "warning C6"},
      {"\nstate,on,to\nA, B,Hit,A\nB,Go,A", "warning A6"}};
  for (const auto& [rows, blame] : cases) {
    EXPECT_THAT(blamed(read(sheet + rows)), ElementsAre(blame)) << rows;
    EXPECT_THAT(messages(read(sheet + rows)), HasSubstr("splits it into two cells")) << rows;
  }
  for (const std::string rows : {"\"A, B\",,Hit,A", "A,use b with N = 0,5,B", "A,,tick,\"best A: n, B: 0\",todo: tune",
                                 "A,,Hit,defer 8 ticks,2 is too short", "A,final\nFinal,,Go,A"})
    EXPECT_EQ(messages(read(sheet + rows)), "") << rows;
}

TEST(ReuseCells, a_name_that_only_a_new_form_uses_is_no_title) {
  const std::string next_table = "\nconstant,value\nN,1";
  EXPECT_THAT(rules(read("state,to\nA,best Eat: 1\nEat" + next_table)), ElementsAre("A;;;;best Eat: 1", "Eat;;;;"));
  EXPECT_EQ(rules(read("state,to\n\"A, Eat\",A\nEat" + next_table)).size(), 2U);
  EXPECT_EQ(rules(read("state,to\nA,\"B, C\"\n\"B, C\"" + next_table)).size(), 2U);
  EXPECT_EQ(rules(read("state,to\nA,A\n\n\"A, and its constants\"" + next_table)).size(), 1U);
  const Result<Draft> result = read("variable,start\nhp,1\npatience\nstate,on,to\nA,Go,defer patience");
  EXPECT_EQ(detail::tables_of(result.value()).charts[0].declarations.variables.size(), 2U);
}

TEST(ReuseCells, they_show_what_a_vague_heading_means) {
  EXPECT_THAT(rules(read("state,on,When,Effect,Result\n\"A, B\",Hit,near(foe),freeze 3 ticks,\"best B: 1, A: 2\"\n"
                         ",Go,not low,,defer 8 ticks\n\n"
                         "variable,type,start\nnear(who: agent),formula,true\nlow,formula,true")),
              ElementsAre("A, B;Hit;near(foe);freeze 3 ticks;best B: 1, A: 2", ";Go;not low;;defer 8 ticks"));
  EXPECT_THAT(messages(read("state,Extends,on\nA,use attack,Go")), HasSubstr("it holds kinds; did you mean 'kind'?"));
}

TEST(ReuseCells, a_state_in_a_list_or_in_a_best_is_judged_as_any_other) {
  const std::string door = "state;on;to\nShut;Push;Open\nOpen;Pull;Shut\n";
  EXPECT_THAT(messages(read(door + "Shut, Any;Bomb;Open")), HasSubstr("write '*'"));
  EXPECT_EQ(messages(read(door + "All;Bomb;Open\nOpen;tick;best All: 1, Shut: 2")), "");
  EXPECT_EQ(messages(read(door + "Open/Wide, Open/Ajar, Shut;Bomb;Shut")), "");
  EXPECT_THAT(rules(read("state;to\nA, -;-")), ElementsAre("A, -;;;;-"));
}

TEST(ReuseCells, a_list_does_not_repeat_the_start_of_a_path) {
  const std::string sheet = "state;on;to\nAttack/Jab;Go;Slam\nAttack/Slam;Go;Jab\n";
  EXPECT_THAT(messages(read(sheet + "Attack/Jab, Slam;Hit;Jab")), HasSubstr("did you mean 'Attack/Slam'?"));
  for (const std::string rows : {"Attack/Jab, Idle;Hit;Jab", "Attack/Jab, Slam;Hit;Jab\nSlam;Go;Jab"})
    EXPECT_EQ(messages(read(sheet + rows)), "") << rows;
}

TEST(ReuseCells, states_are_judged_with_those_of_the_charts_that_are_used) {
  const std::string base = "Idle,,Go,Run\nRun,,Stop,Idle\n";
  EXPECT_THAT(said_of_heir(base, "Idle or Run,,Hit,Idle"), HasSubstr("put a comma between them"));
  EXPECT_THAT(said_of_heir(base, "Any,,Hit,Idle"), HasSubstr("write '*'"));
  EXPECT_EQ(said_of_heir(base + "All,,Stop,Idle", "Idle,,Hit,All"), "");
  EXPECT_EQ(said_of_heir(base + "Run,,Hit,All", "All,,Stop,Idle\nSit,,Go,Run"), "");
  EXPECT_EQ(said_of_heir(base + "Idle/Run,initial", "Idle/Run,,Hit,Idle\nRun,,Hit,Idle"), "");
}

TEST(ReuseCells, a_new_form_in_the_wrong_place_gets_a_warning) {
  const std::string base = "Idle,,Go,Run\nRun,,Stop,Idle\n";
  for (const std::string row : {"use base", "Jab use base with N = 1"})
    EXPECT_THAT(said_of_heir(base, row), HasSubstr("in a column 'kind'")) << row;
  for (const std::string row : {"Use base,,Go,Idle", "Use potion"}) EXPECT_EQ(said_of_heir(base, row), "") << row;
  EXPECT_THAT(said_of_heir(base, "\"Idle, or Run\",,Hit,Idle"), HasSubstr("'or Run' is read as the name of one state"));
  EXPECT_THAT(said_of_heir(base, "\nformula,value\nlow,true"), HasSubstr("formulas have no table of their own"));
}

TEST(ReuseCells, uses_that_never_end_are_left_to_the_compiler) {
  EXPECT_EQ(said_of_heir("\"A, B\",use heir", ""), "");
  std::vector<std::string> names;
  std::vector<std::string> texts;
  for (int level = 0; level < 40; ++level) {
    names.push_back("c" + std::to_string(level) + ".csv");
    texts.push_back("state;kind\nA, B;" + (level == 39 ? "" : "use c" + std::to_string(level + 1)));
  }
  std::vector<Sheet> sheets;
  sheets.reserve(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) sheets.push_back({names[index], texts[index]});
  EXPECT_EQ(messages(read_sheets(sheets)), "");
}

}  // namespace
}  // namespace stance::reading
