// Names that came after release 0.1: using other charts, the game's functions, deferring and an agent's own time.
#include "program.hpp"

namespace release {
namespace {

struct Walker {
  int orders = 0;
};

struct Trader : Walker {};

stance::Builder<Walker> walker() {
  const auto wait = [](stance::Context<Walker>& c, const stance::Message&) { return c.defer(1) && c.defer(); };
  const auto serve = [](stance::Context<Walker>& c) {
    ++c.owner().orders;
    c.freeze(1);
    c.set_timescale(2);
  };
  stance::Builder<Walker> builder{"walker"};
  builder.constant("LIMIT", 0)
      .function("below", [](const Walker& self, int limit) { return self.orders < limit; })
      .state("Busy", {.on_message = wait})
      .rule({.state = "Idle", .on = "Order", .when = "below(LIMIT)", .action = serve});
  return builder;
}

}  // namespace

void use_reuse_and_timing() {
  const auto chart = stance::Builder<Trader>{"trader"}.use("*", walker(), "LIMIT = 1").build().value();
  Trader trader;
  stance::Machine<Trader> machine;
  machine.start(trader, stance::Builder<Trader>{"heir"}.use("*", chart).build().value());
  machine.send(trader, "Order");
  machine.go(trader, "Idle");
  EXPECT(trader.orders == 1 && machine.frozen());
  EXPECT(machine.get<float>(trader, "timescale") == 2.0F);
  machine.start(trader, chart);
  machine.set_timescale(0.5);
  EXPECT(!machine.frozen());
  machine.freeze(1);
  EXPECT(machine.frozen());

  stance::World world;
  const stance::Draft draft =
      stance::read_sheets({{"cat.csv", "state,to\nHunt"}, {"leap.csv", "state,to\nCrouch"}}).value();
  const stance::AgentId cat = world.spawn(stance::Builder<>{draft, "cat"}.use("Hunt", "leap").build().value());
  EXPECT(world.current(cat) == "Hunt/Crouch");
  EXPECT(world.set_timescale("all", 0.5) && !world.frozen(cat));
  EXPECT(world.freeze(cat, 1) && world.frozen(cat));
}

}  // namespace release
