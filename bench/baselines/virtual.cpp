// The textbook state pattern: an agent points to a shared state object with virtual functions.
#include <array>
#include <utility>

#include "guard_states.hpp"

namespace bench {
namespace {

template <class Owner>
struct State {
  virtual ~State() = default;
  virtual void enter(Owner& /*owner*/) const {}
  virtual void update(Owner& owner) const = 0;
  virtual void exit(Owner& /*owner*/) const {}
};

template <class Owner>
void change(Owner& owner, const State<Owner>*& current, const State<Owner>& next) {
  current->exit(owner);
  current = &next;
  next.enter(owner);
}

struct VirtualMiner : Miner {
  explicit VirtualMiner(const Seed& seed);

  void tick() {
    ++thirst;
    state->update(*this);
  }
  void go(const State<VirtualMiner>& next) { change(*this, state, next); }

  const State<VirtualMiner>* state;
};

template <int place>
struct MinerAt : State<VirtualMiner> {
  void enter(VirtualMiner& miner) const override { miner.place = place; }
  void update(VirtualMiner& miner) const override;
  void exit(VirtualMiner& miner) const override {
    if (place == 0) miner.wealth = 0;
  }
};

template <>
void MinerAt<0>::update(VirtualMiner& miner) const;
template <>
void MinerAt<1>::update(VirtualMiner& miner) const;
template <>
void MinerAt<2>::update(VirtualMiner& miner) const;
template <>
void MinerAt<3>::update(VirtualMiner& miner) const;

const MinerAt<0> sleeping;
const MinerAt<1> digging;
const MinerAt<2> banking;
const MinerAt<3> drinking;

VirtualMiner::VirtualMiner(const Seed& seed) : Miner(seed), state(&digging) {}

template <>
void MinerAt<0>::update(VirtualMiner& miner) const {
  if (--miner.fatigue <= 0) miner.go(digging);
}

template <>
void MinerAt<1>::update(VirtualMiner& miner) const {
  ++miner.fatigue;
  if (++miner.gold >= miner.pocket) return miner.go(banking);
  if (miner.thirst >= miner.thirsty) miner.go(drinking);
}

template <>
void MinerAt<2>::update(VirtualMiner& miner) const {
  miner.wealth += std::exchange(miner.gold, 0);
  miner.wealth >= miner.comfort ? miner.go(sleeping) : miner.go(digging);
}

template <>
void MinerAt<3>::update(VirtualMiner& miner) const {
  miner.thirst = 0;
  miner.wealth -= 2;
  miner.go(digging);
}

template <class Data>
struct VirtualGuard : Data {
  explicit VirtualGuard(const Seed& seed) : Data(seed), state(&numbered(this->clip)) {}

  void tick() {
    this->t += this->pace;
    state->update(*this);
    if constexpr (std::is_same_v<Data, Soldier>) this->tick_gun();
  }

  template <int number>
  struct Numbered : State<VirtualGuard> {
    void enter(VirtualGuard& guard) const override { guard.enter(number); }
    void update(VirtualGuard& guard) const override {
      if constexpr (std::is_same_v<Data, Soldier>) guard.warm(number);
      if (const int next = bench::update<number>(guard); next != stays) change(guard, guard.state, numbered(next));
    }
  };

  template <int number>
  static inline const Numbered<number> instance{};

  template <int... numbers>
  static const State<VirtualGuard>& numbered(int number, std::integer_sequence<int, numbers...> /*all*/) {
    static constexpr std::array<const State<VirtualGuard>*, guard_states> states{&instance<numbers>...};
    return *states[static_cast<std::size_t>(number)];
  }
  static const State<VirtualGuard>& numbered(int number) {
    return numbered(number, std::make_integer_sequence<int, guard_states>{});
  }

  const State<VirtualGuard>* state;
};

template <class Agent>
class SingleAgent : public Implementation {
 public:
  explicit SingleAgent(int /*agents*/) {}

  void tick() override {
    for (int step = 0; step < machine_steps; ++step) agent_.tick();
  }
  std::uint64_t checksum() override { return agent_.hash(1); }

 private:
  Agent agent_{Seed{1}};
};

const bool registered = register_implementation<Crowd<VirtualMiner>>("miner", "virtual") &&
                        register_implementation<Crowd<VirtualGuard<Guard>>>("guard", "virtual") &&
                        register_implementation<Crowd<VirtualGuard<Soldier>>>("squad", "virtual") &&
                        register_implementation<SingleAgent<VirtualMiner>>("one miner", "virtual") &&
                        register_implementation<SingleAgent<VirtualGuard<Guard>>>("one guard", "virtual");

}  // namespace
}  // namespace bench
