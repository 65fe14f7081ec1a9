// Uses classes, lambdas, a sheet, bindings, a machine and a world, with stance::core alone.
#include <cstdio>
#include <stance/stance.hpp>

namespace {

struct Miner {
  int gold = 0;
  int savings = 0;
};

struct Dig : stance::State<Miner> {
  void update(Context& c, float /*dt*/) const override {
    if (++c.owner().gold == 3) c.go("Bank");
  }
};

constexpr stance::Sheet sheet{"miner.csv",
                              "state,on,do,to\n"
                              "Dig,Robbed,gold = 0,\n"
                              "Bank,after 2 ticks,deposit(gold); gold = 0,Dig\n"};

}  // namespace

int main() {
  const auto chart = stance::Builder<Miner>{stance::read_sheets({sheet}).value()}
                         .state<Dig>("Dig")
                         .bind("gold", &Miner::gold)
                         .call("deposit", [](Miner& miner, int gold) { miner.savings += gold; })
                         .build()
                         .value();
  Miner ann;
  stance::Machine<Miner> machine;
  machine.start(ann, chart);

  Miner bob;
  stance::World world;
  world.send(world.attach(chart, bob), "Robbed", {.after = 2.0 / 60});

  for (int tick = 0; tick < 10; ++tick) {
    machine.tick(ann);
    world.step();
  }
  std::printf("Ann saved %d, Bob %d\n", ann.savings, bob.savings);
}
