// Saving and reloading agents that have C++: owners, bindings, locals and payloads.
#include "api/actor.hpp"
#include "persist/sample.hpp"
#include "persist/support.hpp"

namespace stance::test {
namespace {

struct OldPlan {
  std::int32_t kept = 0;
  std::int32_t too_large = 0;
  std::int32_t negative = 0;
  float dropped = 0;
};

struct NewPlan {
  int added = 5;
  std::uint8_t too_large = 6;
  std::int64_t negative = 0;
  std::uint16_t kept = 0;
};

struct Secret {
  int ticks = 0;
};

}  // namespace
}  // namespace stance::test

template <>
struct stance::Codec<stance::test::OldPlan> {
  static constexpr std::string_view name = "Plan";
  static void fields(Fields& field, test::OldPlan& plan) {
    field("kept", plan.kept);
    field("too_large", plan.too_large);
    field("negative", plan.negative);
    field("dropped", plan.dropped);
  }
};

template <>
struct stance::Codec<stance::test::NewPlan> {
  static constexpr std::string_view name = "Plan";
  static void fields(Fields& field, test::NewPlan& plan) {
    field("added", plan.added);
    field("too_large", plan.too_large);
    field("negative", plan.negative);
    field("kept", plan.kept);
  }
};

namespace stance::test {
namespace {

struct OldPlanner : State<Actor, OldPlan> {
  void enter(Context& c) const override { c.locals() = {300, 300, -2, 1}; }
};

struct NewPlanner : State<Actor, NewPlan> {
  void update(Context& c, float /*dt*/) const override {
    const NewPlan& plan = c.locals();
    c.say(std::to_string(plan.added) + std::to_string(plan.too_large) + std::to_string(plan.negative) + " " +
          std::to_string(plan.kept));
  }
};

struct Counting : State<Actor, Secret> {
  void update(Context& c, float /*dt*/) const override { c.say(std::to_string(++c.locals().ticks)); }
};

using SavedActor = OneActor;

TEST_F(SavedActor, LocalsGoByTheNamesOfTheirFields) {
  start(Builder<Actor>{"a"}.state<OldPlanner>("A"));
  const Chart<Actor> newer = Builder<Actor>{"a"}.state<NewPlanner>("A").build().value();
  EXPECT_THAT(machine.restore(actor, machine.save().value(), newer, {.rate = 10}).value().lines,
              ElementsAre("a: changed the Locals of the state 'A'"));
  EXPECT_EQ(tick(), "56-2 300");
}

TEST_F(SavedActor, WhatHasNoCodecIsRefusedByASaveButSurvivesCopiesAndReloads) {
  start(Builder<Actor>{sheet("A")}.state<Counting>("A"));
  tick(2);
  machine.send(actor, "Hit", {.after = 1, .with = Secret{}});
  const std::string errors = to_string(machine.save().diagnostics());
  EXPECT_THAT(errors, HasSubstr("the Locals of the state 'A' in the chart 'hero'"));
  EXPECT_THAT(errors, HasSubstr("the payload of 'Hit'"));

  const Machine<Actor> before = machine;
  machine.reload(actor, sheet("First\nA|tick||say \"new\"")).value();
  EXPECT_EQ(tick(), "3 new");
  machine = before;
  EXPECT_EQ(tick(), "3");
}

TEST_F(SavedActor, ReloadKeepsTheBindingsAndRefusesWhatIsNotBound) {
  start(Builder<Actor>{sheet("A|after 2 ticks||heal(1)")}.bind("hp", &Actor::hp).call("heal", [](Actor& self, int by) {
    self.hp += by;
  }));
  tick();
  EXPECT_THAT(refusal(machine.reload(actor, sheet("A|tick||explode()"))), HasSubstr("explode"));
  EXPECT_THAT(machine.reload(actor, sheet("A|after 2 ticks||heal(5); say \"{hp}\"")).value().lines,
              ElementsAre("hero: changed the rows of the state 'A'"));
  EXPECT_EQ(tick(), "15");
  machine.reload(actor, Builder<Actor>{"hero"}.state("B", {.enter = says("b")}).build().value()).value();
  EXPECT_EQ(log.take(), "+B b");
  EXPECT_THAT(refusal(machine.reload(actor, sheet("B"))), HasSubstr("not built from a sheet"));
}

TEST_F(SavedActor, ItsOwnIdMayChange) {
  const Builder<Actor> builder{
      sheet("A|enter||send Ring after 2 ticks; me = self\nA|Ring||say \"rang\"\n"
            "A|Stop||cancel Ring; say \"{me == self}\"\n\nvariable|type\nme|agent")};
  start(builder);
  machine.restore(actor, machine.save().value(), builder.build().value(), {.rate = 10, .id = {9}}).value();
  EXPECT_EQ(send("Stop"), "true");
  EXPECT_EQ(tick(3), "");
}

TEST_F(SavedActor, ARefusedSaveLeavesItRunning) {
  EXPECT_THAT(refusal(machine.save()), HasSubstr("before it is started"));
  start(Builder<Actor>{sheet("A|after 1 ticks|||B\nB")});
  const Chart<Actor> other = Builder<Actor>{"other"}.state("A").build().value();
  EXPECT_THAT(refusal(machine.restore(actor, machine.save().value(), other, {.rate = 10})),
              HasSubstr("not of 'other'"));
  EXPECT_EQ(tick(), "-A +B");
}

TEST(SavedMachine, GoesOnTheSameFromAnyTickOfAnyLength) {
  const Chart<sample::Archer> chart = sample::chart();
  sample::Archer archer;
  sample::Archer twin;
  Machine<sample::Archer> machine;
  Machine<sample::Archer> loaded;
  sample::play_opening(machine, archer);
  for (int tick = 0; tick < 60; ++tick) {
    const std::uint64_t before = machine.hash(archer);
    loaded.restore(twin, machine.save().value(), chart, sample::machine_options()).value();
    machine.update(archer, 0.013 * (tick % 11));
    loaded.update(twin, 0.013 * (tick % 11));
    ASSERT_EQ(loaded.hash(twin), machine.hash(archer));
    ASSERT_NE(machine.hash(archer), before);
  }
  EXPECT_LT(twin.hp, 10);
}

TEST(SavedOwners, ComeFromRolesOrStayAsTheyAre) {
  sample::Game game;
  game.play_opening();
  const Save save = game.world.save().value();
  Snapshot snapshot;
  game.world.snapshot(snapshot);
  game.world.remove(game.world.find("robin"));
  EXPECT_THAT(refusal(game.world.restore(save)), HasSubstr("give restore a Role for the chart 'archer'"));

  game.world.restore(snapshot);
  game.robin.hp = 3;
  game.world.restore(save).value();
  EXPECT_EQ(game.world.get<int>(game.world.find("robin"), "hp"), 3);

  sample::Archer moved{.hp = 77};
  game.world.restore(snapshot, {{sample::chart(), [&](AgentId) -> sample::Archer& { return moved; }}});
  EXPECT_EQ(game.world.get<int>(game.world.find("robin"), "hp"), 77);

  World unaware{{.rate = 10}};
  EXPECT_THAT(refusal(unaware.restore(save, sample::draft(), game.roles)), HasSubstr("carries a 'Shot'"));
}

TEST(SavedOwners, GoByNameAndAnOldRoleUndoesNoReload) {
  const Chart<Actor> chart = Builder<Actor>{sheet("A|tick||hp += 1")}.bind("hp", &Actor::hp).build().value();
  Actor ann{.hp = 100};
  Actor bob;
  World first;
  first.attach(chart, bob, "bob");
  first.attach(chart, ann, "ann");
  World second;
  second.attach(chart, ann, "ann");
  second.attach(chart, bob, "bob");
  second.restore(first.save().value()).value();
  EXPECT_EQ(second.get<int>(second.find("ann"), "hp"), 100);

  second.reload(sheet("A|tick||hp += 5")).value();
  second.restore(first.save().value(), {{chart, [&](AgentId id) -> Actor& { return id.number == 1 ? bob : ann; }}})
      .value();
  second.step();
  EXPECT_EQ(ann.hp, 105);
}

TEST(Namesakes, AreToldApartByTheirOrder) {
  const auto make = [](int step) {
    return Builder<>{sheet("A|tick||x += " + std::to_string(step) + "\n\nvariable|start\nx|0")}.build().value();
  };
  World first;
  first.spawn(make(1));
  first.spawn(make(100));
  World second;
  EXPECT_THAT(refusal(second.restore(first.save().value(), {make(1)})), HasSubstr("2 different charts called 'hero'"));
  second.restore(first.save().value(), {make(1), make(100)}).value();
  first.step();
  second.step();
  EXPECT_EQ(second.hash(), first.hash());
}

TEST_F(SavedActor, AVariableThatBecomesBoundKeepsItsValue) {
  const Builder<Actor> builder{sheet("A|tick||hp = 7\n\nvariable|type\nhp|int")};
  start(builder);
  tick();
  machine.reload(actor, Builder<Actor>{builder}.bind("hp", &Actor::hp).build().value()).value();
  EXPECT_EQ(actor.hp, 7);
}

TEST(ReloadedChart, StaysOneCrowdAfterARewindPastTheReload) {
  const Chart<> newer = Builder<>{"mote"}.state("B").build().value();
  World world;
  world.spawn(Builder<>{"mote"}.state("A").build().value());
  Snapshot snapshot;
  world.snapshot(snapshot);
  world.reload(newer).value();
  world.restore(snapshot);
  world.spawn(newer);
  EXPECT_EQ(world.columns("mote").ids().size(), 2U);
}

TEST(ReloadedChart, TakesOverOldHandlesAndMustSuitTheOwners) {
  const Chart<> old = Builder<>{"mote"}.state("A").variable({"x", "int", 1}).build().value();
  World world;
  world.spawn(old);
  const Columns columns = world.columns(old);
  world.reload(Builder<>{"mote"}.state("B").variable({"y", "int", 2}).build().value()).value();
  EXPECT_EQ(world.current(world.spawn(old, {}, {.starts = {{"y", 3}}})), "B");
  EXPECT_THAT(columns.read<std::int32_t>("y"), ElementsAre(2, 3));
  EXPECT_THAT(refusal(world.reload(Builder<Actor>{"mote"}.state("B").build().value())),
              HasSubstr("another type of owner"));
  EXPECT_THAT(refusal(world.reload(Builder<>{"mot"}.state("B").build().value())), HasSubstr("did you mean 'mote'"));
}

TEST(SavedOwners, AreMissedWhenTheRoleIsForgotten) {
  const Draft draft = sheet("A\n\nvariable|type\nhp|int");
  for (const Builder<Actor>& builder :
       {Builder<Actor>{draft}.bind("hp", &Actor::hp), Builder<Actor>{draft}.state<OldPlanner>("A")}) {
    Actor actor;
    const Role role{builder.build().value(), [&](AgentId) -> Actor& { return actor; }};
    World world;
    world.load(draft, {role}).value();
    const Save save = world.save().value();
    EXPECT_THAT(refusal(World{}.restore(save)), HasSubstr("no charts yet; give restore the draft, or a Role"));
    EXPECT_THAT(to_string(World{}.restore(save, draft).diagnostics()),
                HasSubstr("warning: the chart 'hero' was saved with a game's C++, and goes on without it"));
    EXPECT_EQ(to_string(World{}.restore(save, draft, {role}).diagnostics()), "");
  }
}

TEST_F(SavedActor, ReloadWarnsWhenAStateWithHooksLeavesTheSheet) {
  const Builder<Actor> builder =
      Builder<Actor>{sheet("Calm/Walk\nHunt")}.state<Counting>("Walk").state<Counting>("Hunt").state("Own");
  const auto warnings = [&](std::string_view rows) {
    start(builder);
    World world;
    world.attach(builder.build().value(), actor);
    std::string text = to_string(machine.reload(actor, sheet(rows)).diagnostics());
    EXPECT_EQ(to_string(world.reload(sheet(rows)).diagnostics()), text);
    return text;
  };
  EXPECT_EQ(warnings("Easy/Walk\nHunt"), "");
  EXPECT_THAT(warnings("Calm/Stroll\nHunt"), HasSubstr("warning: the sheet no longer has the state 'Walk'"));
  EXPECT_THAT(warnings("Calm/Walk\nChase"), HasSubstr("warning: the sheet no longer has the state 'Hunt'"));
}

TEST(ReloadedChart, KeepsTheOptionsOfABoundEnumInOrder) {
  enum class Temper { calm, wild };
  struct Cat {
    Temper temper = Temper::wild;
  } cat;
  const auto listing = [](const std::string& options) { return sheet("A\n\nvariable|type\ntemper|" + options); };
  World world;
  const AgentId id = world.attach(*Builder<Cat>{listing("calm, wild")}.bind("temper", &Cat::temper).build(), cat);
  EXPECT_THAT(refusal(world.reload(listing("wild, calm"))), HasSubstr("its options must keep their order"));
  EXPECT_THAT(refusal(world.reload(listing("calm, wary, wild"))), HasSubstr("'wild' has moved"));
  world.reload(listing("calm, wild, wary")).value();
  EXPECT_EQ(world.get<Temper>(id, "temper"), Temper::wild);
  world.reload(listing("calm, cross")).value();
  EXPECT_EQ(cat.temper, Temper::wild);
}

}  // namespace
}  // namespace stance::test
