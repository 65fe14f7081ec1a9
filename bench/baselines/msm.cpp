// The Boost.MSM baselines, with MSM's queues and exception handling turned off for speed. MSM in Boost 1.74 needs
// C++17.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS
#define BOOST_MPL_CFG_NO_PREPROCESSED_HEADERS
#define BOOST_MPL_LIMIT_VECTOR_SIZE 50
#define BOOST_MPL_LIMIT_MAP_SIZE 50
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <utility>

#include "events.hpp"
#include "guard_states.hpp"

namespace bench {
namespace {

using boost::mpl::vector;
using boost::msm::front::none;
using boost::msm::front::Row;

struct Tick {};

template <class Chart>
struct MinimalMachineDef : boost::msm::front::state_machine_def<Chart> {
  using no_exception_thrown = int;
  using no_message_queue = int;

  template <class Machine, class Event>
  void no_transition(const Event& /*event*/, Machine& /*machine*/, int /*state*/) {}
};

template <int number>
struct Numbered : boost::msm::front::state<> {};

// A guard or an action that calls `function` with the machine's data.
template <auto function>
struct Call {
  template <class Event, class Machine, class Source, class Target>
  auto operator()(const Event& /*event*/, Machine& machine, Source& /*source*/, Target& /*target*/) {
    return function(machine.data);
  }
};

template <class Chart>
struct Agent {
  explicit Agent(const Seed& seed) : machine(seed) { machine.start(); }

  void tick() {
    machine.before_tick();
    machine.process_event(Tick{});
  }
  std::uint64_t hash(int index) const { return machine.data.hash(index); }

  boost::msm::back::state_machine<Chart> machine;
};

// MSM tries a state's rows from the last to the first, so the last one's guard also does the state's work.

template <int place>
void go_to(Miner& miner) {
  miner.place = place;
}
void wake(Miner& miner) {
  miner.wealth = 0;
  miner.place = 1;
}
bool dig(Miner& miner) {
  ++miner.fatigue;
  return ++miner.gold >= miner.pocket;
}
bool is_thirsty(Miner& miner) { return miner.thirst >= miner.thirsty; }
bool deposit(Miner& miner) { return (miner.wealth += std::exchange(miner.gold, 0)) >= miner.comfort; }
bool rest(Miner& miner) { return --miner.fatigue <= 0; }
void drink(Miner& miner) {
  miner.thirst = 0;
  miner.wealth -= 2;
  miner.place = 1;
}

struct MinerChart : MinimalMachineDef<MinerChart> {
  explicit MinerChart(const Seed& seed) : data(seed) {}
  void before_tick() { ++data.thirst; }

  using Sleep = Numbered<0>;
  using Dig = Numbered<1>;
  using Bank = Numbered<2>;
  using Drink = Numbered<3>;
  using initial_state = Dig;
  using transition_table =
      vector<Row<Dig, Tick, Drink, Call<go_to<3>>, Call<is_thirsty>>, Row<Dig, Tick, Bank, Call<go_to<2>>, Call<dig>>,
             Row<Bank, Tick, Dig, Call<go_to<1>>>, Row<Bank, Tick, Sleep, Call<go_to<0>>, Call<deposit>>,
             Row<Sleep, Tick, Dig, Call<wake>, Call<rest>>, Row<Drink, Tick, Dig, Call<drink>>>;

  Miner data;
};

// Each of the guard's 24 states leads to up to three others, but a table in Boost 1.74 holds at most 50 rows. So each
// state has one row, which does the state's work and then sets the machine's state directly. That is less work for MSM
// than its usual transitions.
template <int number>
struct Work {
  template <class Machine, class Source, class Target>
  void operator()(const Tick& /*event*/, Machine& machine, Source& /*source*/, Target& /*target*/) {
    if constexpr (std::is_same_v<decltype(machine.data), Soldier>) machine.data.warm(number);
    if (const int next = update<number>(machine.data); next != stays) machine.data.enter(next);
  }
};

template <class Data, class = std::make_integer_sequence<int, guard_states>>
struct GuardChart;

template <class Data, int... numbers>
struct GuardChart<Data, std::integer_sequence<int, numbers...>> : MinimalMachineDef<GuardChart<Data>> {
  explicit GuardChart(const Seed& seed) : data(seed) {}

  using initial_state = Numbered<0>;
  using transition_table = vector<Row<Numbered<numbers>, Tick, none, Work<numbers>>...>;

  Data data;
};

template <class Data>
struct GuardAgent : Agent<GuardChart<Data>> {
  using Agent<GuardChart<Data>>::Agent;

  void tick() {
    Data& data = this->machine.data;
    *const_cast<int*>(this->machine.current_state()) = data.clip;  // states are numbered in the order of the table
    data.t += data.pace;
    this->machine.process_event(Tick{});
    if constexpr (std::is_same_v<Data, Soldier>) data.tick_gun();
  }
};

template <int number>
struct RingEvent {};

template <int state, int event>
void count(Accumulator& accumulator) {
  accumulator.count<state, event>();
}

template <class = std::make_integer_sequence<int, ring_states * ring_events>>
struct RingChart;

template <int... rows>
struct RingChart<std::integer_sequence<int, rows...>> : MinimalMachineDef<RingChart<>> {
  template <int state, int event>
  using RingRow =
      Row<Numbered<state>, RingEvent<event>, Numbered<ring_target(state, event)>, Call<count<state, event>>>;

  using initial_state = Numbered<0>;
  using transition_table = vector<RingRow<rows / ring_events, rows % ring_events>...>;

  Accumulator data;
};

class Ring : public Implementation {
 public:
  explicit Ring(int /*agents*/) { machine_.start(); }

  void tick() override {
    for (const std::uint8_t event : events_) {
      switch (event) {
        case 0: machine_.process_event(RingEvent<0>{}); break;
        case 1: machine_.process_event(RingEvent<1>{}); break;
        case 2: machine_.process_event(RingEvent<2>{}); break;
        default: machine_.process_event(RingEvent<3>{});
      }
    }
  }
  std::uint64_t checksum() override { return machine_.data.sum; }

 private:
  std::vector<std::uint8_t> events_ = random_events();
  boost::msm::back::state_machine<RingChart<>> machine_;
};

const bool registered = register_implementation<Crowd<Agent<MinerChart>>>("miner", "Boost.MSM") &&
                        register_implementation<Crowd<GuardAgent<Guard>>>("guard", "Boost.MSM") &&
                        register_implementation<Crowd<GuardAgent<Soldier>>>("squad", "Boost.MSM") &&
                        register_implementation<Ring>("events", "Boost.MSM");

}  // namespace
}  // namespace bench
