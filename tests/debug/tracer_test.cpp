// What a Tracer records. The program's tests read its traces as JSON; these look at the text.
#include "stance/tracer.hpp"

#include "api/actor.hpp"
#include "support/random_world.hpp"

namespace stance::test {
namespace {

using testing::Not;

std::string trace_of(const BarSheets& sheets, int ticks, TracerOptions options = {}) {
  const Tracer tracer{std::move(options)};
  World world{{.rate = 10}};
  world.observe(tracer);
  world.load(read(sheets).value()).value();
  for (int tick = 0; tick < ticks; ++tick) world.step();
  return tracer.json();
}

BarSheets mob(const std::string& rows, int count) {
  return hero(rows + "\n\nvariable|start\nx|index\n\nagent|chart|count\nmob|hero|" + std::to_string(count));
}

TEST(Tracer, ChangesNoResult) {
  for (std::uint32_t seed = 1; seed <= 8; ++seed) {
    const Draft draft = read(random_world(seed, seed % 4 == 0 ? 120 : 3).sheets).value();
    World plain{{.rate = 10}};
    World traced{{.rate = 10}};
    const ObserverId tracer = traced.observe(Tracer{{.sample = 5}});
    for (World* world : {&plain, &traced}) {
      world->load(draft).value();
      for (int tick = 0; tick < 30; ++tick) {
        if (tick == 20) world->forget(tracer);
        world->step();
      }
    }
    EXPECT_EQ(traced.hash(), plain.hash()) << seed;
  }
}

TEST(Tracer, KeepsEachVerdictWithTheValuesBehindIt) {
  const std::string trace = trace_of(
      mob("A|tick|x > 5 and chance(0.5)||B\nA|after 3 ticks|||B\nA|tick|x == 1|x = 2\nA|tick|||back\nB", 1), 3);
  EXPECT_THAT(trace, HasSubstr(R"json("terms":["x","chance()"])json"));
  EXPECT_THAT(trace, HasSubstr(R"([1,[0,"n",1,null,[0]],[1,"w",3],[2,"f",1],["=",0],[3,"o"]])"));
  EXPECT_THAT(trace, HasSubstr(R"([3,[0,"n",2,null,[0]],[1,"c"],[3,"s",[1]],["-",1],["+",2]])"));
  EXPECT_THAT(trace, HasSubstr(R"("states":[[0,1],[3,2]],"values":[[0,1,1,2]])"));
}

TEST(Tracer, ARowThatLosesToAnotherRegionDoesNotCountAsFired) {
  const std::string trace = trace_of(hero("P|enter||raise Go||parallel\nP/L|Go|||X\nP/R|Go|||Y\nX\nY"), 0);
  EXPECT_THAT(trace, HasSubstr(R"(["e","Go"],[1,"c"],[2,"l"])"));
  EXPECT_THAT(trace, HasSubstr(R"("to":"Y","targets":[5],"terms":[],"fired":0)"));
}

TEST(Tracer, LinksEachDeliveryToItsSendingAndKeepsWhatNeverArrived) {
  const std::string sends = "send Hi to mob after 2 ticks with 7; send Late after 9s; send Off after 1s; cancel Off";
  const std::string trace = trace_of(mob("A|after 1 ticks|x == 1|" + sends + "; send Lost to none", 3), 4);
  EXPECT_THAT(trace, HasSubstr(R"("mail":[[3,1,2,"Hi",1,7],[3,1,3,"Hi",1,7]])"));
  EXPECT_THAT(trace, HasSubstr(R"("undelivered":[[1,1,0,"Lost",1,null,"u"],[1,1,1,"Off",1,null,"c"],)"
                               R"([91,1,1,"Late",1,null,"w"]])"));
}

TEST_F(OneActor, AMachineShowsItsOwnMailAndWhatItSetsInItsOwner) {
  const Tracer tracer;
  machine.observe(tracer, "hero");
  start(Builder<Actor>{sheet("A|enter||send Hit after 2 ticks with 3\nA|Hit||hp -= value; hp -= 1")}.bind("hp",
                                                                                                          &Actor::hp));
  tick(2);
  EXPECT_THAT(tracer.json(), HasSubstr(R"(["m","Hit",2147483648,2,3],[1,"f"],["=",0,7],["=",0]])"));
}

TEST(Tracer, CountsAWholeCrowdButFollowsFew) {
  const std::string trace = trace_of(mob("A|tick|x <= 40||B\nB", 150), 2, {.follow = {"mob#77"}});
  EXPECT_THAT(trace, HasSubstr(R"("population":[[0,1,150],[1,1,110,2,40],[2,1,110,2,40]])"));
  EXPECT_THAT(trace, HasSubstr(R"("fired":40)"));
  EXPECT_THAT(trace, HasSubstr(R"("names":{"77":"mob#77"})"));
  EXPECT_THAT(trace, HasSubstr("1 of 150 agents"));
}

TEST(Tracer, StaysWithinItsBudgetAndSaysWhatItLeftOut) {
  const BarSheets busy = mob("A|tick|x > 0|x += 1; send Hi|B\nB|tick|||A", 20);
  const std::string trimmed = trace_of(busy, 100, {.max_bytes = 40'000});
  EXPECT_LT(trimmed.size(), 45'000U);
  EXPECT_THAT(trimmed, testing::AllOf(HasSubstr("without variables and reasons"), HasSubstr("mail ends on tick"),
                                      Not(HasSubstr("timelines end"))));
  EXPECT_THAT(trace_of(busy, 100, {.max_bytes = 1000}), HasSubstr("timelines end on tick"));
}

TEST(Tracer, KeepsTheLifeOfANewcomerAndCountsItOnlyThen) {
  const std::string rows =
      "A|after 1 ticks|x == 1|spawn mob with x = 2\nA|after 3 ticks|x == 1|remove highest(mob, it.x)";
  const std::string trace = trace_of(mob(rows, 1), 4);
  EXPECT_THAT(trace, HasSubstr(R"("name":"mob#2","chart":0,"first":1,"last":3,"detail":3,"spawned_by":1,)"
                               R"("removed":true,"states":[[1,1],[3]])"));
  EXPECT_THAT(trace, HasSubstr(R"(["n","mob#2"])"));
  EXPECT_THAT(trace, HasSubstr(R"([1,["b","mob#1"],["+",1]])"));
  EXPECT_THAT(trace, HasSubstr(R"(["-",1],["r","mob#2","mob#1"])"));
  EXPECT_THAT(trace, HasSubstr(R"("population":[[0,1,1],[1,1,2],[2,1,2],[3,1,1],[4,1,1]])"));
}

TEST(Tracer, CountsEachOfManyShortLivesOnce) {
  const std::string rows = "A|tick|x == 1|spawn mob count 1000 with x = 2\nA|tick|x == 2|remove self";
  EXPECT_THAT(trace_of(mob(rows, 1), 30), HasSubstr(R"("agents":30001,)"));
}

TEST(Tracer, KeepsSharedVariablesAndTheirAssignments) {
  const std::string trace =
      trace_of(hero("A|after 2 ticks|mood == calm|mood = wild\n\nvariable|type\nmood|shared calm, wild"), 3);
  EXPECT_THAT(trace, HasSubstr(R"("shared":[{"name":"mood","type":"options","last":3,"values":[0,"calm",2,"wild"]}])"));
  EXPECT_THAT(trace, HasSubstr(R"([0,"f","calm"],["g","mood","wild"])"));
  EXPECT_THAT(trace_of(hero("A"), 1), Not(HasSubstr("shared")));
}

TEST(Tracer, KeepsWhatAGuardSawOfOthersAndTheFieldsOfEvents) {
  const std::string trace = trace_of(mob("A|tick|sum(mob, it.x, it.x > x) == 2 and pick(mob, it.x == 2).x > 1|"
                                         "raise Hit with by = self\n\nevent|type\nHit|by: agent, hard: bool",
                                         2),
                                     1);
  EXPECT_THAT(trace, HasSubstr(R"json("terms":["x","sum(mob, it.x, it.x > x)","pick(mob, it.x == 2)",)json"
                               R"json("pick(mob, it.x == 2).x"])json"));
  EXPECT_THAT(trace, HasSubstr(R"([0,"f",1,2,"mob#2",2],["e","Hit",{"fields":"by = mob#1, hard = false"}])"));
  EXPECT_THAT(trace, HasSubstr(R"([0,"n",2,0,null,null,[0]])"));
}

TEST_F(OneActor, AMachineHasSharedVariablesOfItsOwn) {
  const Tracer tracer;
  machine.observe(tracer, "hero");
  start(Builder<Actor>{sheet("A|tick||gold += 1\n\nvariable|type\ngold|shared int")});
  tick();
  EXPECT_THAT(tracer.json(), HasSubstr(R"("machine":2147483648,"last":1,"values":[0,0,1,1])"));
}

TEST_F(OneActor, AMachineIsTracedThroughHooksRewindsAndReloads) {
  const Tracer tracer;
  machine.observe(tracer, "the \"hero\"\n\xFF");
  start(Builder<Actor>{sheet("A\nB|tick|hp < 5||A")}.bind("hp", &Actor::hp).state("A", {.update = goes("B")}));
  const Machine<Actor> before = machine;
  tick(3);
  machine = before;
  machine.reload(actor, sheet("A\nB")).value();
  tick();
  const std::string trace = tracer.json();
  EXPECT_THAT(trace, HasSubstr(R"("name":"the \"hero\"\u000a\ufffd")"));
  EXPECT_THAT(trace, HasSubstr(R"([1,[0,"c"],["-",1],["+",2]],[2,[1,"n",10]])"));
  EXPECT_THAT(trace, HasSubstr(R"("chart":1,"first":4,"last":4)"));
  EXPECT_THAT(trace, HasSubstr("went back in time at tick 3"));
}

}  // namespace
}  // namespace stance::test
