// Builder::use, of a sheet, of another Builder and of a Chart.
#include "api/actor.hpp"
#include "persist/support.hpp"

namespace stance::test {
namespace {

struct Sprite {
  double depth = -1;
};

struct Creature {
  void hurt(int amount) { life -= amount; }
  bool is_weak() const { return life < 5; }

  int life = 10;
  int swings = 0;
};

// Its Creature is not at its own address.
struct Ogre : Sprite, Creature {
  int roars = 0;
  Machine<Ogre> machine{};
};

struct SwingTime {
  int ticks = 0;
};

struct Swinging : State<Creature, SwingTime> {
  void enter(Context& c) const override { ++c.owner().swings; }
  void update(Context& c, float /*dt*/) const override {
    if (++c.locals().ticks == c.get<int>("TIME")) c.go("Over");
  }
};

Builder<Creature> creature() {
  Builder<Creature> builder{"creature"};
  builder.bind("life", &Creature::life)
      .call("hurt", &Creature::hurt)
      .function("weak", &Creature::is_weak)
      .constant("HARM", 1)
      .state("Idle", {.enter = [](Creature& self) { ++self.swings; }})
      .rule({.state = "Idle", .on = "Hit", .action = "hurt(HARM); life -= 1"})
      .rule({.state = "Idle", .when = "weak", .to = "Flee"})
      .rule({.state = "Flee",
             .on = "tick",
             .when = [](Creature& self) { return self.life == 4; },
             .action = [](Creature& self) { self.life = 9; },
             .to = "Idle"});
  return builder;
}

Builder<Creature> swing() {
  Builder<Creature> builder{"swing"};
  builder.constant("TIME", 1).state<Swinging>("Wind").final("Over");
  return builder;
}

void expect_an_ogre_to_act_as_a_creature(const Builder<Ogre>& builder) {
  Ogre ogre;
  ogre.machine.start(ogre, builder.build().value());
  EXPECT_EQ(ogre.swings, 1);
  ogre.machine.send(ogre, "Hit");
  EXPECT_EQ(ogre.life, 7);
  ogre.machine.send(ogre, "Hit");
  EXPECT_EQ(ogre.machine.current(), "Flee");
  ogre.machine.tick(ogre);
  EXPECT_EQ(ogre.machine.get<int>(ogre, "life"), 9);
  EXPECT_EQ(ogre.swings, 2);
  EXPECT_EQ(ogre.depth, -1);
}

TEST(BuilderUse, the_cpp_of_a_base_class_gets_the_right_address) {
  expect_an_ogre_to_act_as_a_creature(Builder<Ogre>{"ogre"}.use("*", creature(), "HARM = 2"));
  expect_an_ogre_to_act_as_a_creature(Builder<Ogre>{"ogre"}.use("*", creature().build().value(), "HARM = 2"));
}

TEST(BuilderUse, a_used_chart_may_use_another) {
  const auto middle = Builder<Creature>{"middle"}.use("*", creature()).constant("HARM", 2).build().value();
  expect_an_ogre_to_act_as_a_creature(Builder<Ogre>{"ogre"}.use("*", middle));
  const auto derived = Builder<Ogre>{"derived"}.use("*", middle).build().value();
  expect_an_ogre_to_act_as_a_creature(Builder<Ogre>{"ogre"}.use("*", derived));
}

TEST(BuilderUse, an_heir_replaces_calls_and_functions) {
  Ogre ogre;
  ogre.machine.start(ogre, Builder<Ogre>{"ogre"}
                               .use("*", creature())
                               .call("hurt", [](Ogre& self, int) { ++self.roars; })
                               .function("weak", [](Ogre&) { return false; })
                               .build()
                               .value());
  for (int hit = 0; hit < 8; ++hit) ogre.machine.send(ogre, "Hit");
  EXPECT_EQ(ogre.roars, 8);
  EXPECT_EQ(ogre.life, 2);
  EXPECT_EQ(ogre.machine.current(), "Idle");
}

TEST_F(OneActor, the_hooks_of_an_heir_add_to_those_of_its_base) {
  const auto hears = [](const char* text, const char* event) {
    return [=](Context<Actor>& c, const Message& message) {
      c.say(text);
      return message.has(event);
    };
  };
  Builder<Actor> base{"base"};
  base.state("A", {.enter = says("in1"), .update = says("up1"), .exit = says("out1"), .on_message = hears("m1", "X")})
      .state("B");
  EXPECT_EQ(
      start(Builder<Actor>{"heir"}.use("*", base).state(
          "A", {.enter = says("in2"), .update = says("up2"), .exit = says("out2"), .on_message = hears("m2", "Y")})),
      "+A in1 in2");
  EXPECT_EQ(tick(), "up2 up1");
  EXPECT_EQ(send("X"), "m2 m1");
  EXPECT_EQ(send("Y"), "m2");
  EXPECT_EQ(go("B"), "-A out2 out1 +B");
}

TEST(BuilderUse, the_hooks_of_a_part_see_their_own_states_and_constants) {
  const Chart<Ogre> chart = Builder<Ogre>{"ogre"}
                                .use("Jab", swing())
                                .use("Slam", swing(), "TIME = 3")
                                .rule({.state = "Jab", .on = "done", .to = "Slam"})
                                .rule({.state = "Slam", .on = "done", .to = "Over"})
                                .state("Over")
                                .build()
                                .value();
  Ogre alone;
  Ogre attached;
  World world;
  const AgentId id = world.attach(chart, attached);
  alone.machine.start(alone, chart);
  for (const std::string_view state : {"Jab/Wind", "Slam/Wind", "Slam/Wind", "Slam/Wind"}) {
    EXPECT_EQ(alone.machine.current(), state);
    EXPECT_EQ(world.current(id), state);
    alone.machine.tick(alone);
    world.step();
  }
  EXPECT_EQ(alone.swings, 2);
  EXPECT_EQ(attached.swings, 2);
}

TEST(BuilderUse, the_locals_of_a_part_outlive_a_reload_and_a_copy) {
  const auto chart = [](const char* with) { return Builder<Ogre>{"ogre"}.use("Slam", swing(), with).build().value(); };
  Ogre ogre;
  ogre.machine.start(ogre, chart("TIME = 9"));
  ogre.machine.tick(ogre);
  EXPECT_THAT(ogre.machine.reload(ogre, chart("TIME = 2")).value().lines, testing::Contains(HasSubstr("TIME")));
  Ogre copy = ogre;
  copy.machine.tick(copy);
  EXPECT_EQ(copy.machine.current(), "Slam/Over");
  EXPECT_EQ(copy.swings, 1);
}

TEST_F(OneActor, one_name_alone_does_not_reach_into_a_part) {
  Builder<Actor> part{"part"};
  part.final("Recover");
  EXPECT_EQ(start(Builder<Actor>{"hero"}
                      .use("Jab", part)
                      .state("Recover", {.enter = says("own")})
                      .state("Jab/Recover", {.enter = says("used")})
                      .rule({.state = "Jab", .on = "done", .to = "Recover"})),
            "+Jab +Jab/Recover used -Jab/Recover -Jab +Recover own");
}

TEST_F(OneActor, a_guard_an_action_and_a_call_of_a_part_see_its_constants) {
  const auto tell = [](Context<Actor>& c) { c.say(std::to_string(c.get<int>("N").value_or(-1))); };
  Builder<Actor> part{"part"};
  part.constant("N", 1)
      .call("tell", tell)
      .function("asked", [](Context<Actor>& c) { return c.get<int>("N").value_or(-1); })
      .rule({.state = "A", .on = "Act", .when = [](Context<Actor>& c) { return c.get<int>("N") == 2; }, .action = tell})
      .rule({.state = "A", .on = "Call", .action = "tell(); say \"{asked}\""});
  start(Builder<Actor>{"hero"}.parallel("P").use("P/L", part).use("P/R", part, "N = 2"));
  EXPECT_EQ(send("Act"), "2");
  EXPECT_EQ(send("Call"), "1 1 2 2");
}

TEST_F(OneActor, a_used_builder_may_rely_on_its_user_and_may_have_no_owner) {
  Builder<> part{"part"};
  part.rule({.state = "A", .on = "Hit", .action = "hp -= HARM; note(hp)"}).call("note", [this](AgentId id, int hp) {
    log.add(std::to_string(id.number) + ":" + std::to_string(hp));
  });
  EXPECT_FALSE(part.build());
  start(Builder<Actor>{"hero"}.bind("hp", &Actor::hp).constant("HARM", 3).use("Top", part),
        {.rate = 10, .id = AgentId{5}});
  EXPECT_EQ(send("Hit"), "5:7");
}

Draft family(const std::string& base_rows) {
  return read({{"boss.csv", "state | kind\n* | use grunt\nRage"}, {"grunt.csv", hero(base_rows)[0].text}}).value();
}

TEST_F(OneActor, a_builder_uses_a_sheet_by_name_and_gives_its_states_hooks) {
  const Draft draft = family("Idle | enter || say \"{N}\"\n\nconstant | value\nN | 1");
  EXPECT_EQ(start(Builder<Actor>{draft, "boss"}.use("Rage", "grunt", "N = 2").state("Rage/Idle", {.enter = says("x")})),
            "+Idle 1");
  EXPECT_EQ(go("Rage"), "-Idle +Rage +Rage/Idle 2 x");
  EXPECT_THAT(refusal(Builder<Actor>{draft, "boss"}.use("Rage", "grunts").build()), HasSubstr("did you mean 'grunt'"));
  EXPECT_THAT(refusal(Builder<Actor>{draft, "boss"}.use("Rage", "grunt", "M = 2").build()), HasSubstr("'M'"));
  EXPECT_THAT(refusal(Builder<Actor>{draft, "boss"}.use("Rage", "boss").build()), HasSubstr("itself"));
}

TEST(BuilderUse, an_edit_of_a_base_reaches_heirs_with_and_without_a_sheet) {
  const Draft draft = family("Idle | Hit || life -= 1");
  const Draft edited = family("Idle | Hit || life -= 3 | Hurt\nHurt");
  Builder<Creature> grunt{draft, "grunt"};
  grunt.bind("life", &Creature::life).state("Idle", {.exit = [](Creature& self) { ++self.swings; }});
  for (Builder<Ogre> builder : {Builder<Ogre>{draft, "boss"}, Builder<Ogre>{"giant"}}) {
    const Chart<Ogre> chart = builder.use("*", grunt).build().value();
    Ogre alone;
    alone.machine.start(alone, chart);
    alone.machine.reload(alone, edited).value();
    alone.machine.send(alone, "Hit");
    Ogre attached;
    World world;
    const AgentId id = world.attach(chart, attached);
    EXPECT_THAT(world.reload(edited).value().lines, testing::Contains(HasSubstr("Hurt")));
    world.send(id, "Hit");
    world.deliver();
    for (const Ogre* ogre : {&alone, &attached}) {
      EXPECT_EQ(ogre->life, 7);
      EXPECT_EQ(ogre->swings, 1);
    }
  }
}

TEST(BuilderUse, a_role_serves_an_heir_whose_base_relies_on_the_game) {
  const Draft draft = family("Idle | Hit || life -= 1");
  Ogre ogre;
  const Chart<Ogre> chart = Builder<Ogre>{draft, "boss"}
                                .use("*", Builder<Creature>{draft, "grunt"}.bind("life", &Creature::life))
                                .build()
                                .value();
  World world;
  world.load(draft, {{chart, [&](AgentId) -> Ogre& { return ogre; }}}).value();
  EXPECT_EQ(world.agents().size(), 1U);
  world.reload(family("Idle | Hit || life -= 2")).value();
  world.restore(world.save().value()).value();
  world.input({.event = "Hit"}).value();
  EXPECT_EQ(ogre.life, 8);
}

TEST(SheetUse, an_edit_of_a_base_reaches_every_user_or_none) {
  const auto draft = [](const std::string& action) {
    return read({{"boss.csv", "state | kind\n* | use grunt"},
                 {"twin.csv", "state | kind\nLeft | use grunt"},
                 {"grunt.csv", "state | on | do\nIdle | Hit | " + action}})
        .value();
  };
  Play play{draft("say \"old\"")};
  EXPECT_EQ(play.world().reload(draft("say oops")).diagnostics().size(), 1U);
  EXPECT_EQ(play.send("Hit"), "boss:old twin:old");
  play.world().reload(draft("say \"new\"")).value();
  EXPECT_EQ(play.send("Hit"), "boss:new twin:new");
}

}  // namespace
}  // namespace stance::test
