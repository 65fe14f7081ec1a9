// The clocks of a crowd's agents. They have one clock between them until one of them needs its own, so a crowd whose
// agents all keep the same time pays nothing for each agent.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "runtime/agent_clock.hpp"

namespace stance::detail {

class CrowdClocks {
 public:
  /// With `never_shares`, each agent always has its own clock, so that any thread may change it.
  explicit CrowdClocks(bool never_shares) : never_shares_(never_shares) {}

  bool is_shared() const { return own_.empty(); }
  /// Whether all agents have the same time and `dt` on this tick, and either all or none of them miss it.
  bool agree() const { return agree_; }
  AgentClock* of(std::size_t row) { return is_shared() ? &shared_ : &own_[row]; }
  /// It is empty while the clock is shared.
  std::span<AgentClock> own() { return own_; }
  std::size_t bytes() const { return bytes_of(own_); }

  // `rows` is the number of rows that the crowd has before each call.
  void separate(std::size_t rows) { own_.resize(rows, shared_); }
  void add(const AgentClock& clock, std::size_t rows, std::size_t count = 1);
  /// Moves the last row's clock to the row.
  void remove(std::size_t row);

  void set_all(const AgentClock& clock) { std::fill(own_.begin(), own_.end(), shared_ = clock); }

  /// Starts a tick. Call it before the world's clock moves on.
  void advance(const Clock& world) { is_shared() ? shared_.advance(world, 1, world.dt) : advance_each(world); }

 private:
  void advance_each(const Clock& world);

  AgentClock shared_;
  std::vector<AgentClock> own_;
  bool never_shares_;
  bool agree_ = true;
};

}  // namespace stance::detail
