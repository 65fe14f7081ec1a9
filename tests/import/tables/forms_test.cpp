// Each way in which spreadsheets and their users lay a sheet out and write its cells.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reading.hpp"
#include "support/play.hpp"

namespace stance::reading {
namespace {

using testing::HasSubstr;

Lines quiet_rules(std::string_view text) {
  const auto result = read(text);
  return result.diagnostics().empty() ? rules(result) : Lines{messages(result)};
}

/// What the compiler gets of a constant's value, or the refusal.
std::string constant_of(const std::string& cell, const std::string& separator = ",", const std::string& more = "") {
  const auto result = read("constant" + separator + "value\nN" + separator + '"' + cell + "\"\n" + more);
  return result ? detail::tables_of(result.value()).shared.constants.at(0).value.text : messages(result);
}

std::string action_of(const std::string& cell) {
  const auto result = read("state\tdo\nA\t" + cell);
  return result ? detail::tables_of(result.value()).charts.at(0).rules.at(0).action.text : messages(result);
}

TEST(SheetText, the_headers_settle_the_separator) {
  EXPECT_EQ(quiet_rules("Guard, draft 3\nstate;do\nA;f(1, 2, 3, 4)"), Lines{"A;;;f(1, 2, 3, 4);"});
  EXPECT_EQ(quiet_rules("\"state\"\t\"do\"\nA\ta(); b(); c(1, 2)"), Lines{"A;;;a(); b(); c(1, 2);"});
  EXPECT_EQ(rules(read_sheets({{"a.tsv", "state,to\nA,B"}})), Lines{"A;;;;B"});
}

TEST(SheetText, a_sep_line_is_obeyed_and_is_no_row) {
  EXPECT_EQ(quiet_rules("sep=|\r\nstate|to\r\nA|B"), Lines{"A;;;;B"});
  EXPECT_EQ(blamed(read("\"sep=;\"\nstate;to;to")), Lines{"error C1"});
}

TEST(SheetText, utf16_is_read_in_either_order_with_or_without_its_mark) {
  for (const std::u16string_view text : {u"\uFEFFstate\tto\r\n巡\t😀", u"state\tto\r\n巡\t😀"}) {
    for (const int first : {0, 8}) {
      std::string bytes;
      for (const char16_t unit : text)
        bytes += {static_cast<char>(unit >> first), static_cast<char>(unit >> (8 - first))};
      EXPECT_EQ(quiet_rules(bytes), Lines{"巡;;;;😀"});
      EXPECT_EQ(blamed(read(bytes.substr(0, bytes.size() - 2))), Lines{"error B2"});
    }
  }
}

TEST(SheetLayout, titles_padding_and_side_notes_are_passed_over) {
  EXPECT_EQ(quiet_rules("Guard,,,\nEdited,today\n,,state,to,,,ask Ann!\n,,A,B,,,why?\n,,,,,,and this\n,,Numbers\n"
                        ",,constant,value,,,sure?\n,,N,1\n\nMore rules\n(old)\n\nstate,to\nB,A\n"),
            (Lines{"A;;;;B", "B;;;;A"}));
}

TEST(SheetLayout, a_lone_cell_over_a_header_is_a_title_unless_a_row_names_it) {
  const std::string tail = "\nconstant,value\n";
  EXPECT_EQ(quiet_rules("state,do\nA,say \"Dead\"\nDead" + tail).size(), 1U);
  EXPECT_EQ(quiet_rules("state,to\nA,\"B: 1, resume dead\"\n\nDead" + tail).size(), 2U);
  EXPECT_EQ(quiet_rules("state,if\nA,in(Dead)\n\nDead" + tail).size(), 2U);
  EXPECT_EQ(quiet_rules("state,to\nBody/Legs,A\nBody/Arms" + tail).size(), 2U);
  EXPECT_EQ(quiet_rules("state,to\nOnly" + tail).size(), 1U);
  EXPECT_EQ(quiet_rules("state,to\nA,A\nSpare\n" + tail).size(), 2U);
  for (const std::string name : {"hp", "Tuning"}) {
    const auto result =
        read_sheets({{"a.csv", "variable,type\n" + name + tail}, {"b.csv", "state,do\nA,say \"{HP}\""}});
    EXPECT_EQ(detail::tables_of(result.value()).shared.variables.size(), name == "hp" ? 1U : 0U);
  }
}

TEST(SheetLayout, a_row_of_types_is_passed_over_only_under_the_header) {
  EXPECT_EQ(quiet_rules("state,on,to\nstring,string,String\nA,,B\nint,,int"), (Lines{"A;;;;B", "int;;;;int"}));
  EXPECT_EQ(quiet_rules("state,on,to\nText,,List"), Lines{"Text;;;;List"});
  EXPECT_EQ(detail::tables_of(read("variable,type\nstring,string\ntext,int").value()).shared.variables.size(), 1U);
}

TEST(SheetLayout, tables_side_by_side_are_refused) {
  EXPECT_EQ(blamed(read("state,to,,constant,value\n")), Lines{"error D1"});
}

TEST(SheetHeaders, other_names_read_alike) {
  for (const std::string header :
       {"From,Event,Guard,Action,Target,Comment", "source,trigger,IF,do,next,notes",
        "源状态,事件,if,动作,目标 状态,备注", "ｓｔａｔｅ,\u00A0On ,if,do,Next_State,note: Ann's"}) {
    EXPECT_EQ(quiet_rules("variable,type,start\n" + header + "\nA,Hit,x,f(),B,why"), Lines{"A;Hit;x;f();B"}) << header;
  }
  EXPECT_EQ(blamed(read("state,on,trigger\n")), Lines{"error C1"});
  EXPECT_THAT(messages(read("from,event,targte\n")), HasSubstr("did you mean 'to'"));
}

TEST(SheetHeaders, of_two_headers_in_a_row_the_fuller_one_counts) {
  EXPECT_EQ(quiet_rules("state,on,to\n状态,事件,去哪里\nA,Hit,B"), Lines{"A;Hit;;;B"});
  EXPECT_EQ(quiet_rules("状态,事件,去哪里\nstate,on,to\nA,Hit,B"), Lines{"A;Hit;;;B"});
}

TEST(SheetHeaders, every_table_has_chinese_names) {
  const auto result = read(
      "常量,值\nN,1\n变量,类型,初始值\nhp,int,2\n事件,类型\nHit,int\n条件,事件1,事件2\nc,Hit\n"
      "角色,状态机,数量\nbob,a,3\n时间,角色,事件\n4,bob,Hit\n");
  ASSERT_EQ(messages(result), "");
  const detail::WorldDraft& world = detail::tables_of(result.value());
  EXPECT_EQ(world.shared.constants.at(0).value.text + world.shared.variables.at(0).start.text +
                world.events.at(0).type.text + world.conditions.at(0).slots.at(0).text + world.agents.at(0).count.text +
                world.inputs.at(0).at.text,
            "12intHit34");
}

TEST(SheetHeaders, data_called_by_a_columns_other_name_stays_data) {
  EXPECT_EQ(quiet_rules("state,on,if,do,to\nGuard,Trigger,,,Target\n\nSource,Action,,,Next\n").size(), 2U);
  EXPECT_EQ(detail::tables_of(read("agent,chart,target\nguard,guard,source").value()).agents.at(0).starts.size(), 1U);
}

TEST(SheetHeaders, id_tables_take_whole_numbers) {
  const auto result = read(
      "nID,nSrcStateID,nDstStateID,nConditionID\nint,int,int,int\n9,0.0,1.0,2.0000000000000004\n"
      "nID,nEvtArray[0],nEvtArray[1]\n2.0,3.0,-1.0\n");
  ASSERT_EQ(messages(result), "");
  EXPECT_EQ(rules(result), Lines{"0;;;;1"});
  const detail::ConditionDraft& condition = detail::tables_of(result.value()).conditions.at(0);
  EXPECT_EQ(condition.name.text + condition.slots.at(0).text + condition.slots.at(1).text, "23-1");
  EXPECT_EQ(blamed(read("state,to\n0.5,1\n1,2\ncondition,event1\n0,2.5")), (Lines{"error A2", "error B5"}));
  EXPECT_EQ(blamed(read("state;to\n0;1,0")), Lines{"error B2"});
}

TEST(SheetCells, punctuation_is_made_plain_outside_quoted_text) {
  EXPECT_EQ(action_of("x\u00A0＋＝ max（１，2）；say “好，“走”吧；{min（x，1）}”"),
            "x += max(1,2);say \"好，“走”吧；{min(x,1)}\"");
  EXPECT_EQ(action_of("say \"“Hi”，\u00A0you\"； f（‘it’s’，「｛あ｝」）"),
            "say \"“Hi”，\u00A0you\"; f('it’s',\"｛あ｝\")");
  EXPECT_EQ(action_of("say „Halt“; say “a \"b\" c”; say “d\""), "say \"Halt\"; say 'a \"b\" c'; say \"d\"");
  EXPECT_THAT(action_of("say “it's \"b\" c”"), HasSubstr("B2: error"));
  EXPECT_EQ(quiet_rules("state,on,if,to\n攻／击（近）,ｔｉｃｋ,in（击（近））,击（近）：max（1，2），Don’t"),
            Lines{"攻/击（近）;tick;in(击（近）);;击（近）:max(1,2),Don’t"});
}

TEST(SheetCells, an_error_marks_its_place_in_a_cleaned_cell) {
  const auto errors = test::errors_in(test::hero("A | tick | | say “好”； f（oops）"));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].text.substr(errors[0].offset, errors[0].length), "oops");
}

TEST(SheetCells, percentages_and_decimal_commas_are_numbers) {
  for (const auto& [cell, plain] : {std::pair{"25%", "0.25"},
                                    {"-7,5 %", "-0.075"},
                                    {"1200％", "12.0"},
                                    {"0,125", "0.125"},
                                    {"1,5E-05", "1.5E-05"},
                                    {"30.000000000000004", "30"},
                                    {"30.0", "30.0"},
                                    {"7 % 2", "7 % 2"}}) {
    EXPECT_EQ(constant_of(cell), plain);
  }
  EXPECT_EQ(constant_of("1,500", ";"), "1.500");
  EXPECT_EQ(constant_of("1.500", ";", "M;0.5"), "1.500");
}

TEST(SheetCells, what_is_ambiguous_is_refused_by_cell) {
  for (const std::string& refusal :
       {constant_of("1,500"), constant_of("1,500", "\t"), constant_of("1,500", ";", "M;0.5"), constant_of("1.500", ";"),
        constant_of("2026-03-01"), constant_of("#REF!"), messages(read("constant,value\nN,0,25"))}) {
    EXPECT_THAT(refusal, HasSubstr("a.csv:B2: error"));
  }
  EXPECT_EQ(blamed(read("state,to\n#N/A,B")), Lines{"error A2"});
}

TEST(SheetCells, an_int_may_be_written_with_decimals_but_no_fraction) {
  test::Play play{
      "A | Go | | n += 1\n\nvariable | type | start\nn | int | 30.0\nb | bool | TRUE\n\nat | event\n1.0 | Go"};
  play.step();
  EXPECT_EQ(play.value("n") + play.value("b"), "31true");
  EXPECT_EQ(test::errors_in(test::hero("A\n\nvariable | type | start\nn | int | 30.5")).at(0).cell, "C5");
}

TEST(SheetCells, dates_times_and_thousands_are_refused_for_what_they_are) {
  for (const char* date : {"3/1/26", "01/04/26", "10-03-26", "2026/3/1", "01.03.2026", "3-Jan", "Jan-50", "3-Jan-26",
                           "1/2/2026 0:00", "1/2/26 1:30 PM", "1月4日"}) {
    EXPECT_THAT(constant_of(date), HasSubstr("looks like a date")) << date;
  }
  EXPECT_THAT(constant_of("01:30:00"), HasSubstr("looks like a time"));
  for (const char* grouped : {"1,500,000.5", "1.500.000,5", "1 500 000,5", "1\u00A0500\u00A0000.5", "1'500'000.5"}) {
    EXPECT_THAT(constant_of(grouped), HasSubstr("thousands separators; write 1500000.5")) << grouped;
  }
  for (const char* sum : {"1/4", "100-10-5", "1/2/3", "3 / 1 / 26", "3-jan", "max(1,500)", "-"}) {
    EXPECT_EQ(constant_of(sum), sum);
  }
}

TEST(SheetCells, a_decimal_comma_or_a_percentage_inside_a_cell_is_explained) {
  const auto row = [](const std::string& cells) { return messages(read("state;on;if;do;to\nA;" + cells)); };
  for (const char* cells : {"after 0,5s", ";x > 0,5", ";;x = 2,5", ";;;B: 1,5, C", ";;;B: 2, C: 1,5"}) {
    EXPECT_THAT(row(cells), HasSubstr("write a decimal point")) << cells;
  }
  EXPECT_THAT(messages(read("state,to\n1,\"2: 0,5\"")), HasSubstr("B2: error: the comma in '0,5'"));
  for (const char* cells : {";chance(25%)", ";;x = 25 %", ";;;B: 25%, C: 75%"}) {
    EXPECT_THAT(row(cells), HasSubstr("all of a cell; write 0.25")) << cells;
  }
  for (const char* cells : {"1,2,3", ";7 % x == 7 % (2)", ";in(50%) or in(Bob's)", ";;say '1,5 or 25%'", ";;f(1,5)",
                            ";;;1: 2,3: 4", ";;;B: 1, 50%"}) {
    EXPECT_EQ(row(cells), "") << cells;
  }
}

TEST(SheetCells, a_ditto_mark_for_a_state_gets_a_warning) {
  EXPECT_EQ(blamed(read("state,to\nA,A\n〃,A\n-,A\nA-B,A")), (Lines{"warning A3", "warning A4"}));
}

TEST(SheetLayout, a_hash_may_head_a_column_of_row_numbers) {
  EXPECT_EQ(quiet_rules("#;state;to\n1;A;B\n#;B;C\n3;B;A\n\n#;constant;value\n1;N;2"), (Lines{"A;;;;B", "B;;;;A"}));
  EXPECT_EQ(quiet_rules("No.,state,to\n1,A,B\n#,variable,start\n,B,A"), (Lines{"A;;;;B", "B;;;;A"}));
  EXPECT_EQ(blamed(read("note,state,to\n#1 in rank,A,B\n# off,A,B\n,B,A")), Lines{"warning A2"});
}

TEST(SheetLayout, an_unknown_first_column_gets_a_warning_unless_it_stands_apart) {
  EXPECT_EQ(blamed(read("only if,state,to\nfalse,A,B")), Lines{"warning A1"});
  EXPECT_EQ(quiet_rules("ask Ann,,state,to\nwhy?,,A,B"), Lines{"A;;;;B"});
}

TEST(SheetLayout, a_table_that_starts_lower_beside_another_never_cuts_it_short_in_silence) {
  const std::string both = "state,to\nA,B\n,,,constant,value\n";
  EXPECT_THAT(messages(read(both + "B,A,,N,1")), HasSubstr("A4: warning: the rules table ends where another starts"));
  EXPECT_EQ(quiet_rules(both + "a note,,,N,1"), Lines{"A;;;;B"});
}

}  // namespace
}  // namespace stance::reading
