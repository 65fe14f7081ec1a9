// Sheets that were written for other tools, and cells that could be read with another meaning than their author's.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "reading.hpp"

namespace stance::reading {
namespace {

Lines rules_unless_reported(const std::string& text) {
  const auto result = read(text);
  return result.diagnostics().empty() ? rules(result) : Lines{messages(result)};
}

auto reports(const std::string& cell, const std::string& words) {
  return testing::AllOf(testing::HasSubstr("a.csv:" + cell + ": "), testing::HasSubstr(words));
}

std::string said_of(const std::string& text) { return messages(read(text)); }

TEST(OtherHeaders, the_usual_names_of_transition_tables_are_read) {
  for (const std::string header :
       {"State,Event,Guard / Condition,Action,NewState", "Present State,Input,Precondition,Output,Destination",
        "src,Event/Trigger,cond,Effect,dest", "Start,Event Name,When,Actions,Result",
        "old_state,on,if,do,next-state"}) {
    for (const std::string above : {"", "variable,start\nn,0\n\n"}) {
      EXPECT_EQ(rules_unless_reported(above + header + "\nA,Go,n > 1,f(),B\nB,Go,,,A"),
                (Lines{"A;Go;n > 1;f();B", "B;Go;;;A"}))
          << above << header;
    }
  }
  EXPECT_EQ(rules_unless_reported("State;Input;Goto\nA;Go;A"), Lines{"A;Go;;;A"});
}

TEST(OtherHeaders, they_do_not_take_over_notes_or_data) {
  const auto result = read("state,Destination,to,Effect\nA,the kitchen,B,a puff of smoke");
  EXPECT_EQ(rules(result), Lines{"A;;;;B"});
  EXPECT_EQ(blamed(result), (Lines{"warning B1", "warning D1"}));
  EXPECT_EQ(rules_unless_reported("state,on,to\nA,Go,Start\n\nStart,Input,End"),
            (Lines{"A;Go;;;Start", "Start;Input;;;End"}));
}

TEST(OtherHeaders, an_unknown_column_is_guessed_from_its_cells) {
  EXPECT_THAT(said_of("state,on,Later\nA,Go,B\nB,Go,back"), reports("C1", "did you mean 'to'?"));
  EXPECT_THAT(said_of("state,Provided,to\nA,hp <= 0,B\nB,-,A"), reports("B1", "did you mean 'if'?"));
  EXPECT_THAT(said_of("state,Work,to\nA,hp -= 1,B\nB,play(2),A"), reports("B1", "did you mean 'do'?"));
  for (const std::string sheet : {"state,on,Author\nA,Go,Ann\nB,Go,Bo", "state,Was,to\nA,B,B\nB,A,A"}) {
    EXPECT_THAT(said_of(sheet), testing::Not(testing::HasSubstr("did you mean"))) << sheet;
  }
}

TEST(OtherHeaders, a_matrix_is_called_one) {
  for (const std::string matrix :
       {"State,Push,Pull\nShut,Open,-\nOpen,,Shut", "State\\Event;Push;Pull\nShut;Open / f();\nOpen;;Shut",
        "Event,Shut,Open\nPush,Open,\nPull,,Shut", "From,Shut,Open\nShut,,Push\nOpen,Pull,"}) {
    EXPECT_THAT(said_of(matrix), reports("A1", "matrix")) << matrix;
  }
  EXPECT_THAT(said_of("variable,start\nn,0\n\n,Push,Pull\nShut,Open,\nOpen,,Shut"), reports("B4", "matrix"));
  for (const std::string other :
       {"Shut,Push,Open\nOpen,Pull,Ajar\nAjar,Pull,Shut", "Name,Hp,Speed\nOrc,3,4\nElf,2,6"}) {
    EXPECT_THAT(said_of(other), reports("A1", "no header")) << other;
  }
}

TEST(InvisibleCharacters, they_are_no_part_of_a_name_but_stay_in_quoted_text) {
  for (const std::string mark :
       {"\u200C", "\u200D", "\u2063", "\u061C", "\uFE0F", "\u3164", "\U000E0001", "\u202A\u202C"}) {
    std::string sheet = "st@ate,on,do,to\n@A@a@,G@o,say \"x@y {n@}\"@,巡@逻@\n@,@,@,@";
    for (std::size_t at = sheet.find('@'); at != std::string::npos; at = sheet.find('@')) sheet.replace(at, 1, mark);
    EXPECT_EQ(rules_unless_reported(sheet), Lines{"Aa;Go;;say \"x" + mark + "y {n}\";巡逻"});
  }
}

TEST(InvisibleCharacters, one_that_shapes_a_name_is_kept_but_makes_no_other_name) {
  const std::string joined = "می\u200Cرود";
  const std::string heart = "❤\uFE0F";
  EXPECT_EQ(rules_unless_reported("state,on,do,to\n" + heart + ',' + joined + ",,❤\n❤,میرود,say \"میرود\","),
            (Lines{heart + ';' + joined + ";;;" + heart, heart + ';' + joined + ";;say \"میرود\";"}));
}

TEST(Dashes, one_alone_means_nothing_unless_a_state_has_that_name) {
  for (const std::string dash : {"-", "—", "–", "--", "－", "——"}) {
    std::string sheet = "state,on,if,do,to\nA,Go";
    for (int cell = 0; cell < 3; ++cell) sheet.append(",").append(dash);
    EXPECT_EQ(rules_unless_reported(sheet), Lines{"A;Go;;;"}) << dash;
  }
  EXPECT_EQ(rules(read("state,on,do,to\nA,Go,-,-\nA/-,Go,-x,A")), (Lines{"A;Go;;;-", "A/-;Go;;-x;A"}));
}

TEST(MisreadStates, any_is_not_the_global_state) {
  const std::string door = "state,on,to\nShut,Push,Open\nOpen,Pull,Shut\n";
  for (const std::string name : {"Any", "ANY STATE", "all", "<any>", "任意状态"}) {
    EXPECT_THAT(said_of(door + name + ",Bomb,Shut"), reports("A4", "write '*'")) << name;
  }
  EXPECT_THAT(said_of("state,on,to\nAny,Bomb,A\nA,Go,A"), reports("A2", "write '*'"));
  for (const std::string rows : {"Any,Bomb,Shut\nOpen,Wait,Any", "Any/Idle,Bomb,Shut", "Anya,Bomb,Shut"}) {
    EXPECT_EQ(said_of(door + rows), "") << rows;
  }
}

TEST(MisreadStates, a_slash_does_not_mean_either) {
  const std::string start = "state,on,to,kind\nIdle,Go,Run\nRun,Stop,Idle\n";
  for (const std::string name : {"Idle/Run", "Run / Idle", "Idle or Run", "Idle|Run"}) {
    EXPECT_THAT(said_of(start + name + ",Jump,Idle"),
                reports("A4", "put a comma between them, or write a row for each"))
        << name;
  }
  EXPECT_THAT(said_of("state,on,to\nUp/Idle,Go,Run\nUp/Run,Stop,Idle\nIdle/Run,Jump,Up"), reports("A4", "'inside'"));
  for (const std::string rows :
       {"Idle/Run,,,initial", "Idle/Run\nIdle/Sit", "Idle/Run\nRun,Go,Idle/Run", "Run/Run", "Hit or Miss"}) {
    EXPECT_EQ(said_of(start + rows), "") << rows;
  }
}

TEST(Comments, the_state_column_need_not_be_the_first) {
  for (const std::string comment : {",# the door,", ",#door,", ",# shut,for now", ",＃门,"}) {
    EXPECT_EQ(rules_unless_reported("on,state,to\nGo,A,A\n" + comment + "\nStop,,A"), (Lines{"A;Go;;;A", ";Stop;;;A"}))
        << comment;
  }
  EXPECT_EQ(rules_unless_reported("No.,state,to\n1,# the door\n2,A,A"), Lines{"A;;;;A"});
  EXPECT_EQ(rules_unless_reported("on,state,to\nGo,#1,#2\n,#2,#1"), (Lines{"#1;Go;;;#2", "#2;;;;#1"}));
  EXPECT_THAT(said_of("on,state,to\nGo,A,A\nStop,# A,A"), reports("B3", "first cell"));
}

TEST(Comments, a_failed_formula_is_none_in_any_language) {
  for (const std::string code : {"#BEZUG!", "#NV", "#NOM?", "#¡VALOR!", "#Н/Д", "#PUUTTUU!", "#N/D"}) {
    EXPECT_THAT(said_of("state,to\nA,A\n" + code + ",A"), reports("A3", "error: this cell holds the formula error"));
    EXPECT_EQ(blamed(read("on,state,to\nGo,A,A\n," + code + ",A")).at(0), "error B3");
  }
  EXPECT_THAT(said_of("state,to\nA,A\n#KLAIDA!,A"), reports("A3", "warning: this row is skipped"));
  EXPECT_EQ(rules_unless_reported("state,to\nA,A\n#TODO!\n#NAME,A\n#Why?,A"), Lines{"A;;;;A"});
}

}  // namespace
}  // namespace stance::reading
