// freeze and set_timescale of a World, a Machine and a Context.
#include <limits>
#include <random>

#include "api/actor.hpp"

namespace stance::test {
namespace {

constexpr std::string_view ticking_cast = R"(
A | tick | | ticks += 1; time += dt

variable | type
ticks    | int
time     | float

agent | chart | count | group
ann   | hero  |       |
mob   | hero  | 2     | foes
bob   | hero  |       | foes)";

std::string ticks_of_all(const World& world) {
  Log log;
  for (const AgentId id : world.agents()) log.add(std::to_string(world.get<int>(id, "ticks").value_or(-1)));
  return log.take();
}

TEST(WorldFreeze, reaches_an_agent_a_name_or_a_group) {
  Play play{ticking_cast};
  World& world = play.world();
  EXPECT_TRUE(world.freeze("foes", 0.2));
  EXPECT_TRUE(world.freeze(world.find("mob#2"), 0.3));
  EXPECT_TRUE(world.freeze("mob#1", 0.4));
  EXPECT_TRUE(world.freeze("bob", 0.1));
  EXPECT_FALSE(world.frozen(world.find("ann")));
  play.step();
  EXPECT_TRUE(world.frozen(world.find("bob")));
  play.step();
  EXPECT_FALSE(world.frozen(world.find("bob")));
  play.step(3);
  EXPECT_EQ(ticks_of_all(world), "5 1 2 3");
}

TEST(WorldFreeze, refuses_what_is_not_there_and_ignores_no_time) {
  Play play{ticking_cast};
  World& world = play.world();
  world.remove(world.find("bob"));
  const std::uint64_t before = world.hash();
  for (const Recipient& nobody : {Recipient{"nobody"}, Recipient{""}, Recipient{AgentId{}}, Recipient{AgentId{4}}}) {
    EXPECT_FALSE(world.freeze(nobody, 1));
    EXPECT_FALSE(world.set_timescale(nobody, 2));
  }
  EXPECT_FALSE(world.frozen(AgentId{4}));
  for (const double time : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) world.freeze("all", time);
  EXPECT_EQ(world.hash(), before);
}

TEST(WorldTimeScale, slows_everything_but_the_player) {
  Play play{ticking_cast};
  World& world = play.world();
  EXPECT_TRUE(world.set_timescale("all", 0.25));
  EXPECT_TRUE(world.set_timescale("ann", 1));
  const AgentId late = world.spawn("mob");
  play.step(4);
  EXPECT_EQ(play.value("time", "ann"), "0.4");
  EXPECT_EQ(play.value("time", "bob"), "0.1");
  EXPECT_EQ(world.get<float>(world.find("bob"), "timescale"), 0.25F);
  EXPECT_EQ(world.get<float>(late, "timescale"), 1.0F);
  EXPECT_EQ(world.variables(late).size(), 2U);
}

TEST(WorldTimeScale, one_that_is_not_a_finite_positive_number_freezes) {
  Play play{ticking_cast};
  World& world = play.world();
  world.set(world.find("ann"), "timescale", 0);
  world.set_timescale("mob#1", -1);
  world.set_timescale("mob#2", std::numeric_limits<double>::infinity());
  world.set_timescale("bob", std::numeric_limits<double>::quiet_NaN());
  play.step(2);
  for (const AgentId id : world.agents()) EXPECT_TRUE(world.frozen(id));
  world.restore(world.save().value()).value();
  world.set_timescale("all", 1);
  play.step();
  EXPECT_EQ(ticks_of_all(world), "1 1 1 1");
}

TEST(WorldFreeze, from_a_hook_it_starts_on_the_next_tick_and_reaches_a_waiting_newcomer) {
  Play play{ticking_cast};
  World& world = play.world();
  AgentId late;
  const auto cast_spell = [&](Context<Actor>& c) {
    world.freeze("ann", 0.2);
    world.freeze("foes", 0.1);
    late = world.spawn("mob");
    EXPECT_TRUE(world.freeze(late, 0.3));
    EXPECT_TRUE(world.set_timescale(late, 2));
    c.go("Rest");
  };
  Actor wizard;
  world.attach(Builder<Actor>{"wizard"}.state("Cast", {.update = cast_spell}).state("Rest").build().value(), wizard);
  const AgentId after = world.spawn("mob");
  play.step(5);
  EXPECT_EQ(play.value("ticks", "ann"), "3");
  EXPECT_EQ(world.get<int>(after, "ticks"), 4);
  EXPECT_EQ(world.get<int>(late, "ticks"), 1);
  EXPECT_EQ(world.get<float>(late, "time"), 0.2F);
}

TEST(WorldFreeze, a_hook_changes_its_own_clock_and_not_those_of_its_crowd) {
  World world{{.rate = 10}};
  const auto hit = [&](Context<Actor>& c, const Message&) {
    world.set_timescale(AgentId{3}, 2);
    c.freeze(0.1);
    world.freeze(c.self(), 0.2);
    c.set_timescale(0.5);
    return true;
  };
  const auto age = [](Context<Actor>& c, float dt) { c.owner().hp += static_cast<int>(dt * 100); };
  const Chart<Actor> chart = Builder<Actor>{"hero"}.state("A", {.update = age, .on_message = hit}).build().value();
  std::vector<Actor> actors(3);
  for (Actor& actor : actors) world.attach(chart, actor);
  world.send(AgentId{2}, "Hit");
  world.deliver();
  for (int tick = 0; tick < 3; ++tick) world.step();
  EXPECT_THAT((std::vector{actors[0].hp, actors[1].hp, actors[2].hp}), ElementsAre(40, 15, 70));
}

TEST_F(OneActor, a_frozen_machine_misses_ticks_and_takes_messages) {
  EXPECT_FALSE(machine.frozen());
  start(Builder<Actor>{sheet("A | after 2 ticks ||| B\n | Poke || say \"poked\"\nB")});
  machine.freeze(0.2);
  EXPECT_TRUE(machine.frozen());
  EXPECT_EQ(send("Poke"), "poked");
  send("Poke", {.after = 0.1});
  EXPECT_EQ(tick(), "poked");
  EXPECT_EQ(tick(2), "");
  EXPECT_FALSE(machine.frozen());
  EXPECT_EQ(tick(), "-A +B");
}

TEST_F(OneActor, updates_of_any_length_are_scaled_and_use_up_a_freeze) {
  std::vector<float> lengths;
  start(Builder<Actor>{"hero"}.state("A", {.update = [&](Context<Actor>&, float dt) { lengths.push_back(dt); }}));
  machine.set_timescale(0.5);
  machine.update(actor, 0.5);
  machine.freeze(0.3);
  for (int frame = 0; frame < 3; ++frame) machine.update(actor, 0.25);
  EXPECT_THAT(lengths, ElementsAre(0.25F, 0.125F));
  EXPECT_EQ(machine.get<float>(actor, "timescale"), 0.5F);
}

TEST_F(OneActor, a_hook_freezes_and_scales_its_own_agent) {
  const auto slow = [](Context<Actor>& c) {
    c.freeze(0.1);
    c.set_timescale(0.5);
  };
  const auto tell = [](Context<Actor>& c) {
    c.say(std::to_string(static_cast<int>(c.dt() * 100)) + "/" + std::to_string(static_cast<int>(c.elapsed() * 100)));
  };
  start(Builder<Actor>{"hero"}.state("A", {.enter = slow, .update = tell}));
  EXPECT_EQ(tick(3), "5/5 5/10");
}

// Mixes all that a hook can read of time into `hp`, and now and then changes that time.
void note_own_time(Context<Actor>& c, float dt) {
  Actor& self = c.owner();
  self.hp = (self.hp * 31 + static_cast<int>(dt * 1000) + static_cast<int>(c.elapsed() * 1000)) % 100'003;
  if (self.hp % 11 == 0) c.freeze(0.2);
  if (self.hp % 13 == 0) c.set_timescale(self.hp % 2 == 0 ? 1 : 1.5);
  if (self.hp % 7 == 0) c.go(c.in("A") ? "B" : "A");
}

// Hooks alone, hooks with timers and an observer each take a machine along another path.
TEST(MachineTime, tick_and_update_match_a_world) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    Builder<Actor> builder{"hero"};
    builder.state("A", {.update = note_own_time}).state("B", {.update = note_own_time});
    builder.rule({.state = "A", .on = "Swap", .to = "B"});
    if (seed % 2 == 0) builder.rule({.state = "B", .on = "after 0.5s", .to = "A"});
    const Chart<Actor> chart = builder.build().value();
    Actor attached;
    World world{{.rate = 8}};
    const AgentId id = world.attach(chart, attached);
    Actor alone;
    if (seed % 3 == 0) alone.machine.observe([](const Record&) {});
    alone.machine.start(alone, chart, {.rate = 8});
    std::mt19937 random{seed};
    for (int tick = 0; tick < 120; ++tick) {
      const double amount = static_cast<double>(random() % 5) * 0.25;
      switch (random() % 16) {
        case 0:
          world.freeze(id, amount);
          alone.machine.freeze(amount);
          break;
        case 1:
          world.set_timescale(id, amount);
          alone.machine.set_timescale(amount);
          break;
        case 2:
          world.set(id, "timescale", 1);
          alone.machine.set(alone, "timescale", 1);
          break;
        case 3:
          world.input({.event = "Swap"}).value();
          alone.machine.send(alone, "Swap");
          break;
        case 4: alone.machine.restore(alone, alone.machine.save().value(), chart, {.rate = 8}).value(); break;
        default: break;
      }
      ASSERT_EQ(alone.machine.frozen(), world.frozen(id)) << "seed " << seed << ", tick " << tick;
      world.step();
      random() % 2 == 0 ? alone.machine.tick(alone) : alone.machine.update(alone, 0.125);
      ASSERT_EQ(alone.hp, attached.hp) << "seed " << seed << ", tick " << tick;
      ASSERT_EQ(alone.machine.current(), world.current(id)) << "seed " << seed << ", tick " << tick;
    }
  }
}

}  // namespace
}  // namespace stance::test
