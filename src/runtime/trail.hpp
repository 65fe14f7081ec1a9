// The positions that a region has left, for `back`. Each position holds a stamp: its order in the trail, or 0.
#pragma once

#include "runtime/agent.hpp"

namespace stance::detail {

class Trail {
 public:
  Trail(const Agent& agent, StateIndex region) : agent_(agent), region_(region) {}

  bool is_kept() const { return !agent_.plan(region_).positions.empty(); }

  /// Where `back` leads from a row of `state`; `missing` if nowhere.
  StateIndex latest_outside(StateIndex state) const;

  /// The region moved between two different positions.
  void moved(StateIndex from, StateIndex to, bool fleeting) const {
    if (!fleeting) return moved(agent_.plan(from).stamp, agent_.plan(to).stamp);
    stamp(to) = 0;
  }

  /// The same, by the slots of their stamps.
  void moved(Slot from, Slot to) const {
    Word& last = agent_[agent_.program->last_stamp];
    if (last == missing) renumber();
    agent_[to] = 0;
    agent_[from] = ++last;
  }

  void strike(StateIndex position) const { stamp(position) = 0; }
  /// Strikes the position and all after it.
  void went_back(StateIndex to) const;
  void forget() const;

 private:
  std::span<const StateIndex> positions() const { return agent_.plan(region_).positions.of(agent_.program->positions); }
  Word& stamp(StateIndex position) const { return agent_[agent_.plan(position).stamp]; }
  void renumber() const;

  const Agent& agent_;
  StateIndex region_;
};

}  // namespace stance::detail
