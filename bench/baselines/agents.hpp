// The agents of the sheets in workloads/, as a C++ programmer would lay them out.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include "implementation.hpp"

namespace bench {

/// The arithmetic that the sheets use to make each agent different.
class Seed {
 public:
  explicit Seed(int index) : index_(index) {
    const auto n = static_cast<std::uint32_t>(index);
    h = modulo(n * n * 31 + n * 7919, 1000003);
  }

  int whole(std::uint32_t factor, int bound) const {
    return modulo(static_cast<std::uint32_t>(h) * factor + static_cast<std::uint32_t>(index_), bound);
  }
  float real(std::uint32_t factor, float scale = 1) const {
    return scale * static_cast<float>(whole(factor, 1009)) / 1009;
  }

  int h;

 private:
  static int modulo(std::uint32_t wrapped, int bound) { return (static_cast<int>(wrapped) % bound + bound) % bound; }

  int index_;
};

template <class T>
std::uint32_t bits_of(T value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

template <class... Values>
std::uint64_t hash_of(int index, Values... values) {
  auto hash = static_cast<std::uint64_t>(index);
  ((hash = hash_combine(hash, bits_of(values))), ...);
  return hash;
}

struct Miner {
  explicit Miner(const Seed& seed)
      : pocket(3 + seed.whole(3, 6)),
        thirsty(5 + seed.whole(7, 17)),
        comfort(5 + seed.whole(11, 29)),
        thirst(seed.whole(13, 5)) {}

  std::uint64_t hash(int index) const { return hash_of(index, thirst, gold, wealth, fatigue, place); }

  int pocket, thirsty, comfort, thirst;
  int gold = 0, wealth = 0, fatigue = 0, place = 1;
};

struct Guard {
  explicit Guard(const Seed& seed)
      : v0(seed.real(3)),
        v1(seed.real(5)),
        v2(seed.real(7)),
        v3(seed.real(9)),
        v4(seed.real(11)),
        v5(seed.real(13)),
        pace(0.015F + seed.real(19, 0.003F)),
        p0(0.5F + seed.real(23)),
        p1(0.5F + seed.real(29)),
        limit(0.5F + seed.real(31, 0.5F)),
        clip(seed.h % 24) {}

  void enter(int state) {
    t = 0;
    clip = state;
  }
  std::uint64_t hash(int index) const { return hash_of(index, v0, v1, v2, v3, v4, v5, t, clip); }

  float v0, v1, v2, v3, v4, v5, pace, p0, p1, limit;
  float t = 0;
  int clip;
};

/// A guard with a gun. The guard's state heats the gun, which is a second state machine.
struct Soldier : Guard {
  using Guard::Guard;

  static constexpr int reload_ticks = 90;

  void warm(int state) { heat += state % 4 == 0 ? 0.01F : state % 4 == 1 ? 0.02F : state % 4 == 2 ? 0.03F : 0.04F; }
  void tick_gun() {
    if (reloading > 0) {
      --reloading;
    } else if (heat > 2 * p0) {
      heat = 0;
      ++shots;
      reloading = reload_ticks;
    }
  }
  std::uint64_t hash(int index) const { return hash_of(index, v0, v1, v2, v3, v4, v5, t, clip, heat, shots); }

  float heat = 0;
  int shots = 0;
  int reloading = 0;
};

/// A game that writes one value of each guard on every tick, and reads two of the guard's values.
struct Game {
  float input(std::uint32_t index) const {
    return 0.5F + static_cast<float>(static_cast<int>((index + ticks) % 128)) / 128;
  }
  static std::uint32_t output(float v0, int clip) { return bits_of(v0) + bits_of(clip); }
  void finish_tick(std::uint32_t seen) {
    total += seen;
    ++ticks;
  }

  std::uint32_t ticks = 0;
  std::uint64_t total = 0;
};

/// A vector of agents, each of which has `tick()` and `hash(index)`.
template <class Agent>
class Crowd : public Implementation {
 public:
  explicit Crowd(int count) {
    agents_.reserve(static_cast<std::size_t>(count));
    for (int index = 1; index <= count; ++index) agents_.emplace_back(Seed{index});
  }

  void tick() override {
    for (Agent& agent : agents_) agent.tick();
  }

  std::uint64_t checksum() override {
    std::uint64_t sum = 0;
    int index = 0;
    for (const Agent& agent : agents_) sum += agent.hash(++index);
    return sum;
  }

 protected:
  std::vector<Agent> agents_;
};

/// Objects that each have a state machine. A single one runs `machine_steps` times in a tick.
template <class Owner>
class Owners : public Crowd<Owner> {
 public:
  using Crowd<Owner>::Crowd;

  void tick() override {
    for (int round = this->agents_.size() == 1 ? machine_steps : 1; round > 0; --round) Crowd<Owner>::tick();
  }
};

}  // namespace bench
