// How a statechart moves.
#include "api/actor.hpp"
#include "import/scxml/support.hpp"

namespace stance::test {
namespace {

TEST(Statechart, BodiesRunAfterAllExitsAndBeforeAllEntriesInTheOrderChosen) {
  Play play = statechart(R"(<parallel id='p'>
    <transition event='e'><log label='outer'/></transition>
    <state id='l'><state id='a'><transition event='e' target='b'><log label='left'/></transition></state><state id='b'/></state>
    <state id='m'/>
    <state id='r'><state id='c'><transition event='e' target='d'><log label='right'/></transition></state><state id='d'/></state>
  </parallel>)");
  EXPECT_EQ(play.send("e"), "-p/r/c -p/l/a left outer right +p/l/b +p/r/d");
}

TEST(Statechart, AnAncestorsHistoryIsReachedWithoutLeavingTheAncestor) {
  Play play = statechart(R"(<state id='p'>
      <history id='h' type='deep'><transition target='x'/></history>
      <state id='a'><transition event='back' target='h'/><transition event='on' target='y'/></state>
      <state id='c'><state id='x'><transition event='back' target='h'/></state><state id='y'/></state>
      <transition event='out' target='q'/><transition event='a' target='a' type='internal'/>
      <transition event='x' target='x' type='internal'/><transition event='self' target='h'/>
    </state>
    <state id='q'><transition event='in' target='p'/></state>)");
  EXPECT_EQ(play.send("back"), "-p/a +p/c +p/c/x");  // by default
  play.send("a");
  play.send("on");
  play.send("out");
  play.send("in");
  EXPECT_EQ(play.send("back"), "-p/a +p/c +p/c/y");  // as it was when `p` was last left
  play.send("x");
  EXPECT_EQ(play.send("back"), "-p/c/x +p/c/y");
  play.send("a");
  EXPECT_EQ(play.send("self"), "-p/a -p +p +p/a");  // leaving `p` writes the history first
}

TEST(Statechart, AHistoryWithNoDefaultStartsAsItsParentDoes) {
  Play play = statechart(R"(<state id='q'><transition event='in' target='h'/></state>
    <state id='p' initial='y'><history id='h'/><transition event='out' target='q'/>
      <state id='a'/><state id='c'><state id='x'/><state id='y'/></state></state>)");
  EXPECT_EQ(play.send("in"), "-q +p +p/c +p/c/y");
  play.send("out");
  EXPECT_EQ(play.send("in"), "-q +p +p/c +p/c/x");  // shallow
}

TEST(Statechart, InitialAndHistoryContentFollowTheParentsEntry) {
  EXPECT_EQ(statechart(R"(<state id='p'><onentry><log label='1'/></onentry>
    <initial><transition target='h'><log label='2'/></transition></initial>
    <history id='h'><transition target='b'><log label='3'/></transition></history>
    <state id='a'/><state id='b'/></state>)")
                .start(),
            "+p 1 2 3 +p/b");
}

TEST(Statechart, AMoveWithinARegionsTopRestartsTheWholeParallelState) {
  Play play = statechart(R"(<parallel id='p'>
    <state id='l'><transition event='self' target='l'/><transition event='both' target='b d'/>
      <transition event='inside' type='internal' target='b'/><state id='a'/><state id='b'/></state>
    <state id='r'><state id='c'/><state id='d'/></state></parallel>)");
  EXPECT_EQ(play.send("inside"), "-p/l/a +p/l/b");
  EXPECT_EQ(play.send("self"), "-p/r/c -p/r -p/l/b -p/l -p +p +p/l +p/l/a +p/r +p/r/c");
  play.send("both");
  EXPECT_EQ(play.states(), "p/l/b p/r/d");
}

TEST(Statechart, NamesKeepTheirCaseApartEvenThroughASave) {
  Play play =
      statechart(R"(<datamodel><data id='x' expr='1'/><data id='X' expr='2'/><data id='value' expr='3'/></datamodel>
    <state id='a'><onentry><send event='Go.far' delay='.2s'/><send event='go' delay='300ms'/></onentry>
      <transition event='go' target='A'/><transition event='Go.*'><log expr='x + X * 10 + value * 100'/></transition></state>
    <state id='A'/>)");
  EXPECT_EQ(play.send("GO"), "");
  play.world().restore(play.world().save().value()).value();
  EXPECT_EQ(play.step(3), "@2 <Go.far 321 @3 <go -a +A");
  EXPECT_EQ(play.value("X"), "2");
  EXPECT_FALSE(play.world().in({1}, "a"));
}

TEST(Statechart, CancelGoesByIdAloneEvenThroughASave) {
  Play play = statechart(R"(<state id='a'><onentry>
      <send event='e' id='t' delay='1s'/><send event='f' id='t' delay='1s'/><send event='e' id='T' delay='2s'/><send event='e' delay='3s'/>
    </onentry><transition event='stop'><cancel sendid='t'/></transition></state>)");
  play.world().restore(play.world().save().value()).value();
  play.send("stop");
  EXPECT_EQ(play.step(40), "@20 <e @30 <e");
}

TEST(Statechart, CancelLeavesASendWithNoDelayAlone) {
  Play play = statechart(R"(<state id='a'><transition event='go'>
      <send event='now' id='t'/><send event='later' id='t' delay='100ms'/><cancel sendid='t'/></transition></state>)");
  const std::string at_once = play.send("go");
  EXPECT_THAT(at_once + play.step(5),
              testing::AllOf(testing::HasSubstr("<now"), testing::Not(testing::HasSubstr("later"))));
}

TEST(Statechart, ATransitionWithOnlyActionsRunsUntilAnotherGoesFirst) {
  const std::string data = "<datamodel><data id='n' expr='0'/></datamodel><final id='end'/>";
  const std::string count = "<transition><assign location='n' expr='n + 1'/></transition>";
  const std::string leave = "<transition cond='n == 3' target='end'/>";
  const auto chart = [&](const std::string& inside) { return "<state id='a'>" + inside + "</state>" + data; };
  for (const std::string& inside : {leave + count, count + "<state id='b'>" + leave + "</state>"}) {
    const Play play = statechart(chart(inside));
    EXPECT_EQ(play.states() + play.value("n"), "end3");
  }
  EXPECT_FALSE(read_statechart(chart(count + leave)));
  EXPECT_FALSE(read_statechart(chart("<transition event='e' target='end'/>" + count)));
}

TEST(Statechart, DoneNamesItsStateAndTheLastOnexitRuns) {
  Play play = statechart(R"(<parallel id='p'>
      <state id='l'><final id='lf'/></state><state id='r'><state id='w'><transition event='in-time' target='rf'/></state><final id='rf'/></state>
      <transition event='done.state.r'><log label='r'/></transition><transition event='done.state.p' target='end'/></parallel>
    <final id='end'><onexit><log label='bye'/></onexit><onentry><log label='hi'/></onentry></final>)");
  EXPECT_THAT(play.send("in-time"), testing::MatchesRegex(".*rf r -.* \\+end hi bye"));
  EXPECT_EQ(play.status(), Status::finished);
}

TEST(Statechart, BranchesNestAndACrowdAgreesWithOneAgent) {
  const Draft draft = read_statechart(R"(<datamodel><data id='n' expr='0'/><data id='sum' expr='0'/></datamodel>
    <state id='a'><onentry><send event='t' delay='100ms'/><assign location='n' expr='n + 1'/>
      <if cond='n % 2'><assign location='sum' expr='sum + 1'/><if cond='n == 3'><assign location='n' expr='4'/></if>
      <elseif cond='n === 2'/><assign location='sum' expr='sum + 10'/><else/><assign location='sum' expr='sum + 100'/></if></onentry>
      <transition event='t' target='a'/><transition cond='n > 5' target='b'/></state><state id='b'/>)")
                          .value();
  const Chart<> chart = Builder<>{draft}.rule({.state = "b", .on = "after 1 ticks", .to = "a"}).build().value();
  World crowd{{.rate = 10}};
  for (int count = 0; count < 200; ++count) crowd.spawn(chart);
  for (int tick = 0; tick < 5; ++tick) crowd.step();
  for (const AgentId id : crowd.agents()) ASSERT_EQ(crowd.get<int>(id, "sum"), 114);
}

struct Sum {
  const char* expression;
  const char* value;
};

TEST(Statechart, ExpressionsMeanWhatTheyDoInEcmascript) {
  for (const auto& [expression, value] : {Sum{"-7 % 3", "-1"},
                                          {"7 % -3", "1"},
                                          {"7 / 2", "3.5"},
                                          {"1 - (2 - 3)", "2"},
                                          {"- -2", "2"},
                                          {"!0 + 1", "2"},
                                          {"!2 == false", "true"},
                                          {"true === 1", "false"},
                                          {"true == 1", "true"},
                                          {"3 > 2 > 1", "false"},
                                          {"0 || 2 ? .5 : 1", "0.5"},
                                          {"1 ? 2 : 0 ? 3 : 4", "2"},
                                          {"(true || false) &amp;&amp; false", "false"},
                                          {"In(a) !== In('a');", "false"},
                                          {"3000000000", "3e+09"},
                                          {"1e2", "100"}}) {
    EXPECT_EQ(
        statechart(std::string{"<state id='a'><onentry><log expr=\""} + expression + "\"/></onentry></state>").start(),
        std::string{"+a "} + value)
        << expression;
  }
  EXPECT_EQ(
      statechart(R"(<state id='a'><onentry><log label='L' expr="1 + 2 + '{&quot;\'' + 1 + 2"/></onentry></state>)")
          .start(),
      "+a L: 3{\"'12");
}

TEST(Statechart, DataIsTypedFromItsUse) {
  Play play = statechart(
      R"(<datamodel><data id='copy' expr='0'/><data id='half' expr='1'/><data id='flag'/><data id='count'/></datamodel>
    <state id='a'><transition event='e' cond='!flag'><assign location='copy' expr='half'/><assign location='half' expr='half / 2'/></transition></state>)");
  play.send("e");
  play.send("e");
  const World& world = play.world();
  EXPECT_EQ(std::tuple(world.get<float>({1}, "copy"), world.get<bool>({1}, "flag"), world.get<int>({1}, "count")),
            std::tuple(0.5F, false, 0));
}

TEST_F(OneActor, AStatechartTakesBindingsHooksAndGoAndBack) {
  const Draft draft = read_statechart(R"(<datamodel><data id='hp'/></datamodel>
    <state id='calm'><transition event='Hit' cond='hp &lt; 5' target='flee'/></state>
    <state id='flee' initial='far'><state id='run'><state id='near'/><state id='far'/></state></state>)")
                          .value();
  start(Builder<Actor>{draft}.bind("hp", &Actor::hp).state("far", {.enter = says("phew")}));
  actor.hp = 1;
  EXPECT_EQ(send("hit"), "");
  EXPECT_EQ(send("Hit"), "-calm +flee +flee/run +flee/run/far phew");
  machine.back(actor);
  EXPECT_EQ(machine.current(), "calm");
  log.take();
  EXPECT_EQ(go("flee"), "-calm +flee +flee/run +flee/run/far phew");
}

TEST_F(OneActor, ShallowHistoryBringsBackOnlyTheChild) {
  start(Builder<Actor>{sheet("Away|In|||resume shallow Job\nJob/A\nJob/B/First\nJob/B/Second")});
  for (const bool by_row : {false, true}) {
    go("Second");
    go("Away");
    by_row ? machine.send(actor, "In") : machine.resume(actor, "Job", History::shallow);
    EXPECT_EQ(machine.current(), "Job/B/First");
  }
}

}  // namespace
}  // namespace stance::test
