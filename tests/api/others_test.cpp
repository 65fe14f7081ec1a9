// The C++ side of fields, shared variables, dots, spawning and removing.
#include <map>

#include "api/actor.hpp"
#include "persist/support.hpp"

namespace stance::test {

struct Impact {
  double knock = 0;
  std::int16_t amount = 0;
};

struct WrongImpact {
  float amount = 0;
};

}  // namespace stance::test

template <>
struct stance::Codec<stance::test::Impact> {
  static constexpr std::string_view name = "Impact";
  static void fields(Fields& field, test::Impact& impact) {
    field("Knock", impact.knock);
    field("amount", impact.amount);
  }
};

template <>
struct stance::Codec<stance::test::WrongImpact> {
  static constexpr std::string_view name = "WrongImpact";
  static void fields(Fields& field, test::WrongImpact& impact) { field("amount", impact.amount); }
};

namespace stance::test {
namespace {

Draft with_hits(const std::string& rows) {
  return sheet(rows + "\n\nevent | type\nHit | amount: int, knock: float\nGo");
}

TEST(Fields, a_struct_reaches_rows_by_name_and_needs_no_listed_codec_to_be_saved) {
  Play play{with_hits("A | Hit | | say \"{value.amount} {value.knock}\"")};
  play.world().send("hero", "Hit", {.after = 0.1, .with = Impact{1.5, -3}});
  play.world().restore(play.world().save().value()).value();
  EXPECT_EQ(play.step(), "@1 -3 1.5");
  EXPECT_THAT(play.reports(), testing::IsEmpty());
}

TEST(Fields, a_struct_that_differs_is_reported_once) {
  Play play{with_hits("A | Hit | | say \"{value.amount}\"")};
  for (int time = 0; time < 2; ++time) play.world().send("hero", "Hit", {.with = WrongImpact{3}});
  EXPECT_EQ(play.step(), "@1 0 0");
  ASSERT_EQ(play.reports().size(), 1U);
  EXPECT_THAT(play.reports()[0].message,
              HasSubstr("has 'amount' (a float), but the events table gives it 'amount' (an int), 'knock' (a float)"));
}

TEST(Fields, a_builder_declares_them_or_checks_them) {
  EXPECT_TRUE(Builder<>{"b"}
                  .event<Impact>("Hit")
                  .rule({.state = "A", .on = "Hit", .when = "value.knock > 0", .to = "A"})
                  .build());
  EXPECT_TRUE(Builder<>{with_hits("A")}.event<Impact>("Hit").build());
  EXPECT_THAT(refusal(Builder<>{with_hits("A")}.event<WrongImpact>("Hit").build()),
              HasSubstr("has the fields 'amount: float', which differ"));
}

TEST_F(OneActor, hooks_read_and_send_fields) {
  const auto hear = [](Context<Actor>& c, const Message& message) {
    const std::optional<Impact> impact = message.get<Impact>();
    EXPECT_FALSE(message.get<WrongImpact>());
    if (impact && impact->amount == 4) c.raise("Hit", Impact{impact->knock * 2, 1});
    if (impact && impact->amount == 1) c.send(c.self(), "Hit", {.with = Impact{impact->knock * 2, 2}});
    return false;
  };
  start(Builder<Actor>{with_hits("A | Go | | send Hit with amount = 4, knock = 0.5\n | Hit | | say \"{value.knock}\"")}
            .state("A", {.on_message = hear}));
  EXPECT_EQ(send("Go"), "0.5 1 2");
  EXPECT_EQ(send("Hit", {.with = Impact{7, 0}}), "7");
}

TEST_F(OneActor, a_machine_has_its_own_shared_variables_and_sees_only_itself) {
  const Builder<Actor> builder = Builder<Actor>{sheet("A | tick | | hp += 1; gold += self.hp; say \"{gold} "
                                                      "{count(all)} {sum(all, it.hp)} {alive(self)} {bob.hp}\"\n\n"
                                                      "variable | type\nhp | int\ngold | shared int")}
                                     .bind("hp", &Actor::hp)
                                     .agent("bob");
  start(builder);
  const Machine<Actor> copy = machine;
  EXPECT_EQ(tick(), "10 1 10 true 0");
  EXPECT_EQ(copy.get<int>(actor, "gold"), 0);
  EXPECT_TRUE(machine.set(actor, "gold", 100));
  const Save save = machine.save().value();
  const std::uint64_t hash = machine.hash(actor);
  machine = copy;
  machine.restore(actor, save, builder.build().value(), {.rate = 10}).value();
  EXPECT_EQ(machine.hash(actor), hash);
  EXPECT_EQ(tick(), "111 1 11 true 0");
}

TEST(MachineAlone, refuses_what_needs_a_world_and_names_the_cell) {
  for (const std::string action : {"spawn men", "remove self", "send Hi to all where true", "say \"{count(men)}\""}) {
    Actor actor;
    std::vector<Diagnostic> reports;
    const Chart<Actor> chart =
        Builder<Actor>{sheet("A | Go | | " + action + "\n\nagent | chart | count\nmen | hero | 0")}.build().value();
    actor.machine.start(actor, chart, {.report = [&](const Diagnostic& report) { reports.push_back(report); }});
    EXPECT_EQ(actor.machine.status(), Status::absent);
    ASSERT_EQ(reports.size(), 1U);
    EXPECT_EQ(reports[0].cell, "D2");
    actor.machine.start(actor, Builder<Actor>{sheet("A")}.build().value());
    EXPECT_THAT(refusal(actor.machine.reload(actor, chart)), HasSubstr("attach this chart to a World"));
  }
}

struct Recruit {
  int hp = 0;
};

class Army : public testing::Test {
 protected:
  const Draft draft =
      read({{"boss.csv",
             "state | on | do\nB | Call | spawn units with hp = 5\n | Fire | remove units\n | tick | gold = sum(units, "
             "it.hp)"},
            {"unit.csv", "state | on | do\nU | tick | hp += 1\n\nvariable | type | start\nhp | int | 1"},
            {"army.csv", "agent | chart | count\nunits | unit | 1\nboss | boss\n\nvariable | type\ngold | shared int"}})
          .value();
  std::map<std::uint32_t, Recruit> units;
  const std::vector<Role> roles{{Builder<Recruit>{draft, "unit"}.bind("hp", &Recruit::hp).build().value(),
                                 [this](AgentId id) -> Recruit& { return units[id.number]; }}};
  Watched watched;
  World& world = watched.world;
};

TEST_F(Army, newcomers_get_owners_and_the_game_hears_of_all) {
  Log log;
  world.on_spawn([&](const Record& r) {
    log.add("+" + world.name(r.agent) + ":" + std::string{r.name} + ":" + world.name(r.by));
  });
  world.on_remove([&](const Record& r) {
    log.add("-" + world.name(r.agent) + ":" + std::to_string(world.owner<Recruit>(r.agent)->hp));
  });
  world.load(draft, roles).value();
  EXPECT_EQ(log.take(), "+units#1:unit:none +boss:boss:none");
  world.send("boss", "Call");
  world.step();
  EXPECT_EQ(world.spawn("units", {.starts = {{"hp", 20}}}), AgentId{4});
  EXPECT_EQ(log.take(), "+units#2:unit:boss +units#3:unit:none");
  world.step();
  EXPECT_EQ(world.get<int>("gold"), 2 + 5 + 20);
  world.remove({3});
  world.send("boss", "Fire");
  world.step();
  EXPECT_EQ(log.take(), "-units#2:6 -units#1:4 -units#3:22");
}

TEST_F(Army, a_role_that_counts_goes_on_counting_for_newcomers) {
  const Chart<Recruit> chart = Builder<Recruit>{draft, "unit"}.build().value();
  world.load(draft, {{chart, [this, next = 0U](AgentId /*id*/) mutable -> Recruit& { return units[next++]; }}}).value();
  EXPECT_EQ(world.owner<Recruit>(world.spawn("units")), &units[1]);
}

TEST_F(Army, mistakes_of_the_game_are_reported) {
  world.load(draft, roles).value();
  watched.take();
  EXPECT_FALSE(world.spawn("unit"));
  EXPECT_FALSE(world.spawn("units", {.starts = {{"gold", 1}}}));
  EXPECT_FALSE(world.set("glod", 1));
  EXPECT_FALSE(world.set("gold", 1.5));
  EXPECT_FALSE(world.get<float>("gold"));
  EXPECT_THAT(watched.take(), testing::AllOf(HasSubstr("did you mean 'units'?"), HasSubstr("'gold' is shared"),
                                             HasSubstr("did you mean 'gold'?"), HasSubstr("cannot be set to '1.5'")));
  EXPECT_EQ(world.agents().size(), 2U);
}

TEST_F(Army, a_replay_repeats_spawns_and_shared_values) {
  world.load(draft, roles).value();
  world.start_recording();
  world.spawn("units", {.starts = {{"hp", 3}}});
  world.send("boss", "Call");
  world.step();
  world.set("gold", 77);
  const std::uint64_t hash = world.hash();
  const Save recording = world.stop_recording().value();
  units.clear();
  World other{{.rate = 10}};
  other.load(draft, roles).value();
  Replay replay = Replay::start(other, recording, roles).value();
  while (replay.step()) continue;
  EXPECT_FALSE(replay.divergence());
  EXPECT_EQ(other.hash(), hash);
}

TEST(Dots, a_binding_of_another_type_is_reported) {
  struct Soft {
    float hp = 3;
  } soft;
  const Draft draft = read({{"a.csv", "state | on | if | to\nA | tick | b.hp > 0 | A"},
                            {"b.csv", "state | to\nB\n\nvariable | type\nhp"}})
                          .value();
  Watched watched;
  watched.world.spawn(Builder<>{draft, "a"}.build().value());
  watched.world.attach(Builder<Soft>{draft, "b"}.bind("hp", &Soft::hp).build().value(), soft, "b");
  EXPECT_THAT(watched.take(), HasSubstr("reads 'b.hp' as an int, but it is a float in 'b'"));
}

}  // namespace
}  // namespace stance::test
