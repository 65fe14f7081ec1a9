// How the readers treat the cells of agents that see each other: fields, dots, groups, shared types and counts.
#include <gmock/gmock.h>

#include "reading.hpp"

namespace stance::reading {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The further cells of the first row of the agents table, as "heading=value".
Lines start_cells(const std::string& text) {
  const Result<Draft> result = read(text);
  Lines lines;
  for (const detail::StartDraft& start : detail::tables_of(result.value()).agents.at(0).starts)
    lines.push_back(start.variable->text + '=' + start.value.text);
  return lines;
}

TEST(GameplayCells, ListsSurviveASheetWithDecimalCommas) {
  const Result<Draft> result = read(
      "variable;type;start\nmood;shared calm, alarmed\nspeed;;0,5\n\nevent;type\nHit;amount： int， knock: float\n\n"
      "agent;chart;count\nbat;a;3,0\nrat;a;WAVE × 2\nelk;a;0\n\nat;event;value\n1;Hit;amount = 3, knock = 1.5\n\n"
      "state;if;do\nA;distance(x,0,it.x,0) < foe.hp;x = choose(n,1,2) + min(1,2,3)\nB;foe.in(50%)");
  ASSERT_THAT(blamed(result), IsEmpty()) << messages(result);
  const detail::WorldDraft& world = detail::tables_of(result.value());
  EXPECT_EQ(world.charts[0].declarations.variables[0].type.text, "shared calm, alarmed");
  EXPECT_EQ(world.events[0].type.text, "amount: int, knock: float");
  EXPECT_EQ(world.agents[0].count.text + ',' + world.agents[1].count.text + ',' + world.agents[2].count.text,
            "3,WAVE * 2,0");
  EXPECT_EQ(world.inputs[0].value.text, "amount = 3, knock = 1.5");
  EXPECT_THAT(rules(result),
              ElementsAre("A;;distance(x,0,it.x,0) < foe.hp;x = choose(n,1,2) + min(1,2,3);", "B;;foe.in(50%);;"));
}

TEST(GameplayCells, ADecimalCommaInAListOfFieldsIsNamed) {
  for (const std::string list : {"amount = 3, knock = 1,5", "knock = 1,5, amount = 3"})
    EXPECT_THAT(messages(read("at;event;value\n1;Hit;" + list)), HasSubstr("the comma in '1,5' is not read as part"));
}

TEST(GameplayCells, ADecimalCommaThatWouldAddAnArgumentGetsAWarning) {
  for (const std::string call : {"min(hp, 0,5)", "max(abs(hp),0,5)", "choose(n, 1,5, 2)"}) {
    EXPECT_THAT(blamed(read("state;do\nA;x = " + call)), ElementsAre("warning B2")) << call;
    EXPECT_THAT(blamed(read("state,do\nA,\"x = " + call + '"')), IsEmpty()) << call;
  }
  EXPECT_THAT(blamed(read("state;do\nA;x = min(1,5) + min(hp, 0, 5) + clamp(hp,0,5)")), IsEmpty());
}

TEST(GameplayCells, TheGroupColumnHasOtherNames) {
  for (const std::string heading : {"Groups", "GROUP", "Group(s)", "Group name", "分组"})
    EXPECT_THAT(start_cells("agent,chart," + heading + "\nbat,a,foes、fliers"), ElementsAre("group=foes,fliers"));
  EXPECT_THAT(start_cells("agent,chart,Groups\nbat,a,—"), IsEmpty());
}

TEST(GameplayCells, AColumnThatMayBeAVariableKeepsItsHeading) {
  EXPECT_THAT(start_cells("agent,chart,groups\nbat,a,3"), ElementsAre("groups=3"));
  EXPECT_THAT(start_cells("agent,chart,groups\nbat,a,few\n\nvariable,type\ngroups,\"few, many\""),
              ElementsAre("groups=few"));
  EXPECT_THAT(start_cells("agent,chart,group,groups\nbat,a,foes,few"), ElementsAre("group=foes", "groups=few"));
}

TEST(GameplayCells, ANameThatIsUsedOnlyAfterADotIsNoTitle) {
  const Result<Draft> result =
      read("variable,type\nfoe,agent\nhp\nstate,if\nA,foe.in(Dead) or foe.foe.hp > 0\nDead\nconstant,value\nN,1");
  EXPECT_THAT(rules(result), ElementsAre("A;;foe.in(Dead) or foe.foe.hp > 0;;", "Dead;;;;"));
  EXPECT_EQ(detail::tables_of(result.value()).charts[0].declarations.variables.size(), 2U);
}

TEST(GameplayCells, TheyShowWhatAVagueHeadingMeans) {
  EXPECT_THAT(rules(read("state,When,Effect,to\nA,alive(foe),remove self,B\nB,foe.in(A),spawn bat count 2,A")),
              ElementsAre("A;;alive(foe);remove self;B", "B;;foe.in(A);spawn bat count 2;A"));
}

}  // namespace
}  // namespace stance::reading
