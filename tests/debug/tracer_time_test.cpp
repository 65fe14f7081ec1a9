// What a Tracer records of the game's functions, and of clocks and kept messages that C++ has changed.
#include <array>

#include "api/actor.hpp"
#include "stance/tracer.hpp"
#include "stance/world.hpp"

namespace stance::test {
namespace {

TEST_F(OneActor, TracingShowsTheResultOfAFunctionAndNeverCallsIt) {
  const Tracer tracer;
  machine.observe(tracer, "hero");
  int calls = 0;
  const char* const rows =
      "A|tick|score(1) > 9||B\nA|tick|||best B: score(2)\nA|tick|score(3) > 0||B\nA|tick|||best B: score(4)\nB";
  start(Builder<Actor>{sheet(rows)}.function("score", [&](Actor&, int n) {
    ++calls;
    return n;
  }));
  EXPECT_EQ(tick(), "-A +B");
  EXPECT_EQ(calls, 2);
  EXPECT_THAT(tracer.json(), HasSubstr(R"json("weights":[{"to":"B","terms":["score(2)"]}])json"));
  EXPECT_THAT(tracer.json(), HasSubstr(R"([1,[0,"n",1],[1,"c",2,2,[1,0]],[2,"s",[1]],[3,"s",[1]],)"));
}

TEST(Tracer, NeverRunsAGroupFunctionThatCallsTheGame) {
  struct Mob {};
  int calls = 0;
  const Tracer tracer;
  World world{{.rate = 10}};
  world.observe(tracer);
  const auto chart = Builder<Mob>{sheet("A|tick|count(all, sees(it)) > 0||B\nA|tick|count(all, sees(it)) > 1||B\nB")}
                         .function("sees", [&](Mob&, AgentId) { return ++calls > 0; })
                         .build();
  std::array<Mob, 2> mobs;
  for (Mob& mob : mobs) world.attach(chart.value(), mob);
  world.step();
  EXPECT_THAT(tracer.json(), HasSubstr(R"("states":[[1,2]])"));
  const int traced_calls = std::exchange(calls, 0);

  World plain{{.rate = 10}};
  for (Mob& mob : mobs) plain.attach(chart.value(), mob);
  plain.step();
  EXPECT_GT(calls, 0);
  EXPECT_EQ(traced_calls, calls);
}

TEST(Tracer, ListsMailInTheOrderOfTicksThoughOneMachineIsBehind) {
  struct Mob {};
  const Tracer tracer;
  const auto chart = Builder<Mob>{sheet("A|tick||send Ping to self|")}.build().value();
  Mob mob;
  std::array<Machine<Mob>, 2> machines;
  for (Machine<Mob>& machine : machines) {
    machine.observe(tracer, &machine == machines.data() ? "early" : "late");
    machine.start(mob, chart);
  }
  for (Machine<Mob>& machine : machines) {
    for (int tick = 0; tick < 3; ++tick) machine.tick(mob);
  }
  EXPECT_THAT(tracer.json(), testing::ContainsRegex(R"re("mail":\[\[1,[^]]*\],\[1,[^]]*\],\[2,[^]]*\],\[2,)re"));
}

TEST_F(OneActor, TracingShowsWhatTheGameDoesToTheClock) {
  const Tracer tracer;
  machine.observe(tracer, "hero");
  start(Builder<Actor>{sheet("A|after 4 ticks|||B\nB")});
  machine.freeze(Seconds{0.2});
  tick(2);
  machine.set_timescale(0.5);
  tick();
  EXPECT_THAT(tracer.json(), HasSubstr(R"("clock":[[1,1,1],[3,0.5,0]],"status":[[1,["I",2]],[2],[3,["S",0.5]]])"));
  EXPECT_THAT(tracer.json(), HasSubstr(R"([1,["F",2],["z"]],[2,["z"]],[3,["T",0.5],[0,"w",10]])"));
}

TEST_F(OneActor, TracingShowsAMessageThatAHookDefers) {
  const Tracer tracer;
  machine.observe(tracer, "hero");
  Builder<Actor> builder{sheet("A\nB")};
  builder.state("A", {.on_message = [](Context<Actor>& c) { return c.defer(Seconds{0.2}); }});
  start(builder);
  send("Hit");
  tick(3);
  EXPECT_THAT(tracer.json(), HasSubstr(R"(["k","Hit",0,null,2])"));
  EXPECT_THAT(tracer.json(), HasSubstr(R"([3,["d","Hit",0,null]])"));
}

}  // namespace
}  // namespace stance::test
