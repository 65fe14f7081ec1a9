// Hand-written switches over structs.
#include <utility>

#include "guard_states.hpp"

namespace bench {
namespace {

// Each state has a different `place`, so that variable also serves as the state.
struct SwitchMiner : Miner {
  using Miner::Miner;
  enum { sleep, dig, bank, drink };

  void tick() {
    ++thirst;
    switch (place) {
      case dig:
        ++gold;
        ++fatigue;
        place = gold >= pocket ? bank : thirst >= thirsty ? drink : dig;
        break;
      case bank:
        wealth += std::exchange(gold, 0);
        place = wealth >= comfort ? sleep : dig;
        break;
      case sleep:
        if (--fatigue > 0) break;
        wealth = 0;
        place = dig;
        break;
      default:
        thirst = 0;
        wealth -= 2;
        place = dig;
    }
  }
};

// clang-format off
inline int update_state(Guard& g) {
  switch (g.clip) {
    case 0: return update<0>(g);   case 1: return update<1>(g);   case 2: return update<2>(g);
    case 3: return update<3>(g);   case 4: return update<4>(g);   case 5: return update<5>(g);
    case 6: return update<6>(g);   case 7: return update<7>(g);   case 8: return update<8>(g);
    case 9: return update<9>(g);   case 10: return update<10>(g); case 11: return update<11>(g);
    case 12: return update<12>(g); case 13: return update<13>(g); case 14: return update<14>(g);
    case 15: return update<15>(g); case 16: return update<16>(g); case 17: return update<17>(g);
    case 18: return update<18>(g); case 19: return update<19>(g); case 20: return update<20>(g);
    case 21: return update<21>(g); case 22: return update<22>(g); default: return update<23>(g);
  }
}
// clang-format on

struct SwitchGuard : Guard {
  using Guard::Guard;

  void tick() {
    t += pace;
    if (const int next = update_state(*this); next != stays) enter(next);
  }
};

struct SwitchSoldier : Soldier {
  using Soldier::Soldier;

  void tick() {
    t += pace;
    warm(clip);
    if (const int next = update_state(*this); next != stays) enter(next);
    tick_gun();
  }
};

class GuardWithGame : public Crowd<SwitchGuard> {
 public:
  using Crowd::Crowd;

  void tick() override {
    std::uint32_t index = 0;
    std::uint32_t seen = 0;
    for (SwitchGuard& guard : agents_) {
      guard.p0 = game_.input(++index);
      guard.tick();
      seen += Game::output(guard.v0, guard.clip);
    }
    game_.finish_tick(seen);
  }

  std::uint64_t checksum() override { return Crowd::checksum() + game_.total; }

 private:
  Game game_;
};

struct PollingSentry {
  explicit PollingSentry(const Seed& seed)
      : wait(static_cast<int>(std::ceil((5 + static_cast<float>(seed.whole(5, 1009)) / 100) * 60.0 - 0.01))) {}

  void tick() {
    if (++lasted < wait) return;
    lasted = 0;
    rounds += watching ? 1 : 0;
    watching = !watching;
  }
  std::uint64_t hash(int index) const { return hash_of(index, rounds); }

  int wait;
  int lasted = 0;
  int rounds = 0;
  bool watching = true;
};

const bool registered = register_implementation<Crowd<SwitchMiner>>("miner", "switch") &&
                        register_implementation<Crowd<SwitchGuard>>("guard", "switch") &&
                        register_implementation<Crowd<SwitchSoldier>>("squad", "switch") &&
                        register_implementation<Crowd<PollingSentry>>("sentry", "polling") &&
                        register_implementation<GuardWithGame>("guard and game", "switch");

}  // namespace
}  // namespace bench
