// Changes to the trail, which lists the positions that a region has left. Each position has a stamp: its order in the
// trail, or 0 if it is not in the trail.
#pragma once

#include <algorithm>

#include "runtime/agent.hpp"

namespace stance::detail {

/// The positions in all of the agent's trails, the oldest first.
inline void list_trail(const Agent& agent, std::vector<StateIndex>& positions) {
  positions.clear();
  for (const SlotInfo& stamp : agent.program->schema.trail_stamps()) {
    if (agent[stamp.slot] != 0) positions.push_back(stamp.state);
  }
  const auto stamp_of = [&](StateIndex position) { return agent[agent.info(position).trail_stamp]; };
  std::sort(positions.begin(), positions.end(), [&](StateIndex a, StateIndex b) { return stamp_of(a) < stamp_of(b); });
}

/// After four billion moves the stamps run out. They then start again from 1, in the same order.
void renumber_trail(const Agent& agent);

/// Removes the positions of a region's trail whose stamps are `first` or later.
inline void truncate_trail(const Agent& agent, StateIndex region, Word first) {
  for (const SlotInfo& stamp : agent.info(region).trail.of(agent.program->schema.slots)) {
    if (agent[stamp.slot] >= first) agent[stamp.slot] = 0;
  }
}

/// Takes the slots of two stamps: of the position that was left, and of the one that was reached.
inline void push_trail(const Agent& agent, Slot from, Slot to) {
  Word& counter = agent[agent.program->trail_counter];
  if (counter == std::numeric_limits<Word>::max()) renumber_trail(agent);
  agent[to] = 0;
  agent[from] = ++counter;
}

inline void update_trail(const Agent& agent, const TrailUpdate& update, double now) {
  const Slot to = agent.info(update.to).trail_stamp;
  if (update.kind == TrailUpdate::Kind::pop) {
    truncate_trail(agent, agent.node(update.to).region, agent[to]);
  } else if (update.kind == TrailUpdate::Kind::push_if_lasted && agent.lasted(update.from, now) == 0) {
    agent[to] = 0;
  } else {
    push_trail(agent, agent.info(update.from).trail_stamp, to);
  }
}

}  // namespace stance::detail
