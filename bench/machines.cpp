// The benchmarks for Stance Machines.
#include <array>
#include <utility>

#include "baselines/events.hpp"
#include "baselines/guard_states.hpp"
#include "crowds.hpp"
#include "stance/stance.hpp"

namespace bench {
namespace {

class Ring : public Implementation {
 public:
  explicit Ring(int /*agents*/) {
    machine_.start(accumulator_, chart(std::make_integer_sequence<int, ring_states * ring_events>{}));
  }

  void tick() override {
    constexpr std::array<stance::Event, ring_events> names{0, 1, 2, 3};
    for (const std::uint8_t event : events_) machine_.send(accumulator_, names[event]);
  }
  std::uint64_t checksum() override { return accumulator_.sum; }

 private:
  template <int state, int event>
  static void add_rule(stance::Builder<Accumulator>& builder) {
    const auto action = [](Accumulator& accumulator) { accumulator.count<state, event>(); };
    builder.rule({.state = state, .on = event, .action = action, .to = ring_target(state, event)});
  }

  template <int... rows>
  static stance::Chart<Accumulator> chart(std::integer_sequence<int, rows...> /*all*/) {
    stance::Builder<Accumulator> builder{"ring"};
    (add_rule<rows / ring_events, rows % ring_events>(builder), ...);
    return builder.build().value();
  }

  std::vector<std::uint8_t> events_ = random_events();
  Accumulator accumulator_;
  stance::Machine<Accumulator> machine_;
};

// In both charts, the work that the baseline does before it calls its state is done before the machine's update.

template <int place>
struct MinerAt : stance::State<Miner> {
  void enter(Context& c) const override { c.owner().place = place; }
};

struct Sleep : MinerAt<0> {
  void update(Context& c, float /*dt*/) const override {
    if (--c.owner().fatigue <= 0) c.go("Dig");
  }
  void exit(Context& c) const override { c.owner().wealth = 0; }
};

struct Dig : MinerAt<1> {
  void update(Context& c, float /*dt*/) const override {
    Miner& miner = c.owner();
    ++miner.fatigue;
    if (++miner.gold >= miner.pocket) {
      c.go("Bank");
    } else if (miner.thirst >= miner.thirsty) {
      c.go("Drink");
    }
  }
};

struct Bank : MinerAt<2> {
  void update(Context& c, float /*dt*/) const override {
    Miner& miner = c.owner();
    miner.wealth += std::exchange(miner.gold, 0);
    miner.wealth >= miner.comfort ? c.go("Sleep") : c.go("Dig");
  }
};

struct Drink : MinerAt<3> {
  void update(Context& c, float /*dt*/) const override {
    c.owner().thirst = 0;
    c.owner().wealth -= 2;
    c.go("Dig");
  }
};

class OneMiner : public Implementation {
 public:
  explicit OneMiner(int /*agents*/) {
    stance::Builder<Miner> builder{"miner"};
    builder.state<Dig>("Dig").state<Bank>("Bank").state<Sleep>("Sleep").state<Drink>("Drink");
    machine_.start(miner_, builder.build().value());
  }

  void tick() override {
    for (int step = 0; step < machine_steps; ++step) {
      ++miner_.thirst;
      machine_.tick(miner_);
    }
  }
  std::uint64_t checksum() override { return miner_.hash(1); }

 private:
  Miner miner_{Seed{1}};
  stance::Machine<Miner> machine_;
};

struct Thirst : stance::State<Miner> {
  void update(Context& c, float /*dt*/) const override { ++c.owner().thirst; }
};

stance::Chart<Miner> miner_of_classes() {
  stance::Builder<Miner> builder{"miner"};
  builder.global<Thirst>().state<Dig>("Dig").state<Bank>("Bank").state<Sleep>("Sleep").state<Drink>("Drink");
  return builder.build().value();
}

stance::Chart<Miner> miner_of_rows() {
  stance::Builder<Miner> builder{read_workload("machine", 1)};
  builder.bind("pocket", &Miner::pocket).bind("thirsty", &Miner::thirsty).bind("comfort", &Miner::comfort);
  builder.bind("thirst", &Miner::thirst).bind("gold", &Miner::gold).bind("wealth", &Miner::wealth);
  return builder.bind("fatigue", &Miner::fatigue).bind("place", &Miner::place).build().value();
}

struct MinerWithMachine : Miner {
  using Miner::Miner;
  void tick() { machine.tick(*this); }

  stance::Machine<Miner> machine;
};

template <stance::Chart<Miner> (*make_chart)()>
class ManyMiners : public Owners<MinerWithMachine> {
 public:
  explicit ManyMiners(int count) : Owners(count) {
    const stance::Chart<Miner> chart = make_chart();
    for (MinerWithMachine& miner : agents_) miner.machine.start(miner, chart);
  }
};

template <int number>
struct Numbered : stance::State<Guard> {
  void enter(Context& c) const override { c.owner().enter(number); }
  void update(Context& c, float /*dt*/) const override {
    if (const int next = bench::update<number>(c.owner()); next != stays) c.go(next);
  }
};

class OneGuard : public Implementation {
 public:
  explicit OneGuard(int /*agents*/) {
    machine_.go(guard_, guard_.clip);
    machine_.start(guard_, chart(std::make_integer_sequence<int, guard_states>{}));
  }

  void tick() override {
    for (int step = 0; step < machine_steps; ++step) {
      guard_.t += guard_.pace;
      machine_.tick(guard_);
    }
  }
  std::uint64_t checksum() override { return guard_.hash(1); }

 private:
  template <int... numbers>
  static stance::Chart<Guard> chart(std::integer_sequence<int, numbers...> /*all*/) {
    stance::Builder<Guard> builder{"guard"};
    (builder.state<Numbered<numbers>>(numbers), ...);
    return builder.build().value();
  }

  Guard guard_{Seed{1}};
  stance::Machine<Guard> machine_;
};

const bool registered = register_implementation<Ring>("events", "Stance") &&
                        register_implementation<OneMiner>("one miner", "Stance") &&
                        register_implementation<ManyMiners<miner_of_classes>>("machine classes", "Stance") &&
                        register_implementation<ManyMiners<miner_of_rows>>("machine rows", "Stance") &&
                        register_implementation<OneGuard>("one guard", "Stance");

}  // namespace
}  // namespace bench
