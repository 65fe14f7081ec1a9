// A world as the game drives it.
#include <array>
#include <functional>

#include "api/actor.hpp"

namespace stance::test {
namespace {

// Three agents, a, b and c, in the group "crew". They log their mail, and then do as the test says.
class Crew : public testing::Test {
 protected:
  Crew() {
    for (std::size_t i = 0; i < 3; ++i) world.join(world.attach(chart, actors[i], std::string(1, "abc"[i])), "crew");
  }

  bool hear(Context<Actor>& cue, const Message& message) {
    log.add(world.name(cue.self()) + ":" + message.events()[0].name());
    if (react) react(cue, message);
    return true;
  }
  std::string step() {
    world.step();
    return log.take();
  }

  Log log;
  Log reports;
  std::function<void(Context<Actor>&, const Message&)> react;
  std::array<Actor, 4> actors;
  Chart<Actor> chart =
      Builder<Actor>{"hand"}
          .bind("hp", &Actor::hp)
          .state("Idle")
          .state("Busy", {.enter = [this](Actor& self) { log.add("busy" + std::to_string(self.hp)); }})
          .global({.on_message = [this](Context<Actor>& cue, const Message& m) { return hear(cue, m); }})
          .build()
          .value();
  World world{{.rate = 10, .report = [this](const Diagnostic& diagnostic) { reports.add(diagnostic.message); }}};
  const AgentId a{1}, b{2}, c{3};
};

TEST_F(Crew, mail_waits_for_deliver_or_its_tick) {
  world.send(a, "Late", {.after = 0.11});
  world.send("B", "Now");
  EXPECT_EQ(world.mail().pending, 2U);
  world.deliver();
  EXPECT_EQ(log.take(), "b:Now");
  EXPECT_EQ(world.tick(), 0);
  EXPECT_EQ(step(), "");
  EXPECT_EQ(step(), "a:Late");
  EXPECT_EQ(world.mail().delivered, 2U);
}

TEST_F(Crew, a_payload_survives_the_mail_that_its_readers_send) {
  using Cargo = std::array<int, 16>;
  int intact = 0;
  react = [&](Context<Actor>& cue, const Message& m) {
    if (!m.has("Cargo")) return;
    for (int i = 0; i < 200; ++i) cue.send(a, i, {.after = 9, .with = Cargo{}});
    intact += m.get<Cargo>() == Cargo{1, 2, 3} && m.sender() == a && m.has("Cargo") ? 1 : 0;
  };
  world.send("crew", "Cargo", {.with = Cargo{1, 2, 3}, .from = a});
  EXPECT_EQ(step(), "b:Cargo c:Cargo");
  EXPECT_EQ(intact, 2);
}

TEST_F(Crew, cancel_takes_only_that_senders_mail) {
  world.send(a, "Ring", {.after = 0.1, .with = 1});
  world.send(b, "Ring", {.after = 0.1, .from = a});
  world.send(c, "Ring", {.after = 0.1, .from = b});
  world.cancel("Ring");
  world.cancel("Ring", b);
  EXPECT_EQ(step(), "b:Ring");
  EXPECT_EQ(world.mail().pending, 0U);
}

TEST_F(Crew, a_member_that_leaves_during_a_broadcast_costs_no_other_its_letter) {
  react = [&](Context<Actor>& cue, const Message&) { EXPECT_TRUE(world.leave(cue.self(), "crew")); };
  world.send("crew", "Bell");
  EXPECT_EQ(step(), "a:Bell b:Bell c:Bell");
  EXPECT_THAT(world.agents("crew"), testing::IsEmpty());
}

TEST_F(Crew, groups_may_be_made_and_rejoined_during_a_broadcast) {
  react = [&](Context<Actor>& cue, const Message&) {
    for (int i = 0; i < 40; ++i) world.join(cue.self(), "squad" + std::to_string(i));
    world.leave(a, "crew");
    world.join(a, "crew");
  };
  world.send("crew", "Bell");
  EXPECT_EQ(step(), "a:Bell b:Bell c:Bell");
  EXPECT_THAT(world.agents("crew"), ElementsAre(a, b, c));
  EXPECT_FALSE(world.join(a, "all") || world.join(a, "b") || world.leave(a, "all") || world.leave(a, "other"));
}

TEST_F(Crew, a_newcomer_gets_no_old_mail_and_the_old_id_is_refused) {
  world.send(b, "Old", {.after = 0.1});
  world.send(c, "Legacy", {.after = 0.1, .from = b});
  EXPECT_TRUE(world.remove(b));
  const AgentId heir = world.attach(chart, actors[3], "b");
  EXPECT_NE(heir, b);
  EXPECT_EQ(world.find("b"), heir);
  EXPECT_EQ(step(), "c:Legacy");
  EXPECT_EQ(world.mail().undeliverable, 1U);
  for (const AgentId stale : {b, AgentId{}, AgentId{999}}) {
    EXPECT_FALSE(world.remove(stale) || world.go(stale, "Busy") || world.set(stale, "hp", 1) ||
                 world.join(stale, "crew") || world.leave(stale, "crew") || world.in(stale, "Idle") ||
                 world.get<int>(stale, "hp"));
    EXPECT_EQ(world.status(stale), Status::absent);
  }
  EXPECT_THAT(world.agents("crew"), ElementsAre(a, c));
  world.set(c, "hp", 3);
  EXPECT_EQ(actors[2].hp, 3);
}

TEST_F(Crew, changes_asked_for_inside_a_step_take_effect_at_its_end) {
  react = [&](Context<Actor>& cue, const Message&) {
    if (cue.self() != a) return;
    const AgentId d = world.attach(chart, actors[3], "d", {.entry = "Busy"});
    EXPECT_TRUE(world.set(d, "hp", 4) && world.set(c, "hp", 3) && world.go(c, "Busy"));
    EXPECT_TRUE(world.remove(a) && world.remove(b) && world.remove(b));
    cue.send(d, "Welcome");
  };
  world.send("all", "Bell");
  EXPECT_EQ(step(), "a:Bell b:Bell c:Bell busy4 busy3");
  EXPECT_THAT(world.agents(), ElementsAre(c, world.find("d")));
  EXPECT_EQ(step(), "d:Welcome");
}

TEST_F(Crew, a_refused_spawn_reports_and_leaves_nothing) {
  EXPECT_FALSE(world.attach(chart, actors[3], "A"));
  EXPECT_FALSE(world.attach(chart, actors[3], "crew"));
  EXPECT_THAT(reports.take(), HasSubstr("the name 'A' is taken"));
  EXPECT_FALSE(world.attach(chart, actors[3], "d", {.entry = "Bussy"}));
  EXPECT_THAT(reports.take(), HasSubstr("did you mean 'Busy'?"));
  EXPECT_FALSE(world.attach(chart, actors[3], "d", {.starts = {{"hp", 0.5F}}}));
  EXPECT_THAT(reports.take(), HasSubstr("cannot be set to '0.5'"));
  EXPECT_EQ(world.agents().size(), 3U);
  EXPECT_TRUE(world.attach(chart, actors[3], "d", {.starts = {{"hp", 2}}}));
  EXPECT_EQ(actors[3].hp, 2);
}

TEST_F(Crew, an_observer_may_forget_itself) {
  ObserverId id{};
  id = world.on_change([&](const Record& record) {
    world.forget(id);
    log.add(world.name(record.agent) + ":" + std::string{record.previous});
    world.go(b, "Busy");
  });
  world.go(a, "Busy");
  EXPECT_EQ(log.take(), "busy10 a:Idle busy10");
}

TEST(PlainAgents, make_their_calls_in_trace_order_at_the_end_of_the_step) {
  World world;
  Log log;
  const auto note = [&](AgentId id, int was) {
    log.add(world.name(id) + std::to_string(was) + std::to_string(world.get<int>(id, "n").value()));
    world.remove(id);
  };
  for (const char* name : {"x", "y"}) {
    world.spawn(
        Builder<>{sheet("A | tick | | note(n); n += 1; note(n) |")}.variable({"n"}).call("note", note).build().value(),
        name);
  }
  world.step();
  EXPECT_EQ(log.take(), "x01 x11 y01 y11");
  EXPECT_THAT(world.agents(), testing::IsEmpty());
}

TEST(Roles, give_a_sheets_agents_their_owners) {
  const Draft draft = sheet(
      "A | Hit | | hp -= value |\n\nvariable | start\nhp | 1\n\nagent | chart | count | hp\nmob | hero | 2 | index * "
      "10\n\nat | agent | event | value\n1 | mob | Hit | 3");
  std::array<Actor, 2> actors;
  const Chart<Actor> chart = Builder<Actor>{draft}.bind("hp", &Actor::hp).build().value();
  World world;
  const Result<> stray = world.load(draft, {Builder<>{"villain"}.state("A").build().value()});
  EXPECT_THAT(to_string(stray.diagnostics()), HasSubstr("villain"));
  world = World{};
  world.load(draft, {{chart, [&](AgentId id) -> Actor& { return actors.at(id.number - 1); }}}).value();
  world.step();
  EXPECT_EQ(actors[0].hp, 7);
  EXPECT_EQ(actors[1].hp, 17);
}

using CrewDeathTest = Crew;

TEST_F(CrewDeathTest, a_step_inside_a_step_asserts) {
  react = [&](Context<Actor>&, const Message&) { world.step(); };
  world.send(a, "Bell");
  EXPECT_DEATH(world.step(), "inside its own step");
}

TEST_F(Crew, mail_to_an_unknown_name_is_reported_but_not_for_ever) {
  world.send("crwe", "Bell");
  EXPECT_EQ(reports.take(), "'Bell' from the game is undeliverable: no agent or group is called 'crwe'");
  world.attach(chart, actors[3], "dora");
  react = [](Context<Actor>& cue, const Message&) { cue.send("dorra", "Echo"); };
  world.send("crew", "Bell");
  world.send(AgentId{}, "Bell");
  step();
  EXPECT_THAT(reports.take(), HasSubstr("'Echo' from 'a' is undeliverable: no agent or group is called 'dorra'; did "
                                        "you mean 'dora'?"));
  EXPECT_EQ(world.mail().undeliverable, 5U);
  for (int letter = 0; letter < 14; ++letter) world.send(AgentId{}, "Bell");
  world.deliver();
  world.send("crwe", "Bell");
  EXPECT_NE(reports.take(), "");
  world.send("crwe", "Bell");
  EXPECT_EQ(reports.take(), "");
}

TEST_F(Crew, load_refuses_a_group_whose_member_the_game_has_named) {
  const Draft draft = sheet("A\n\nagent|chart|count\nmob|hero|2");
  const AgentId namesake = world.attach(chart, actors[3], "Mob#2");
  EXPECT_THAT(to_string(world.load(draft).diagnostics()), HasSubstr("'mob' is in this world already"));
  world.remove(namesake);
  EXPECT_TRUE(world.load(draft));
}

TEST_F(Crew, an_option_is_also_its_number_and_so_an_enum) {
  enum class Temper : std::uint8_t { calm, wary, wild, unlisted };
  world.load(sheet("A\n\nconstant|value\nTOP|2\n\nvariable|type\nmood|calm, wary, wild\nrank|int\nheat|float")).value();
  const AgentId id = world.find("hero");
  EXPECT_TRUE(world.set(id, "mood", Temper::wild) && world.set(id, "rank", Temper::wary));
  EXPECT_EQ(world.get<std::string_view>(id, "mood"), "wild");
  EXPECT_EQ(world.get<Temper>(id, "mood"), Temper::wild);
  EXPECT_EQ(world.get<int>(id, "mood"), 2);
  EXPECT_EQ(world.get<Temper>(id, "rank"), Temper::wary);
  EXPECT_EQ(world.get<Temper>(id, "heat"), std::nullopt);
  EXPECT_EQ(reports.take(), "");
  EXPECT_FALSE(world.set(id, "mood", Temper::unlisted) || world.set(id, "mood", -1));
  EXPECT_THAT(reports.take(), HasSubstr("'calm, wary, wild', and cannot be set to '3'"));
  EXPECT_FALSE(world.set(id, "TOP", 3));
  EXPECT_THAT(reports.take(), HasSubstr("'TOP' is a constant"));
}

}  // namespace
}  // namespace stance::test
