// Changes to the trail, which lists the positions that a region has left.
//
// While a chart is small, each position has a *stamp*: its order in the trail, or 0 if it is not in the
// trail. That is quick, and never allocates. In a larger chart an agent has one list, which holds only the positions
// that are in its trails.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/agent.hpp"

namespace stance::detail {

/// The positions in all of the agent's trails, the oldest first.
void list_trail(const Agent& agent, std::vector<StateIndex>& positions);

/// Removes a position of the region's trail, and all after it. If `first` is `missing`, it removes them all.
void truncate_trail(const Agent& agent, StateIndex region, StateIndex first = missing);

inline void remove_from_trail(const Agent& agent, StateIndex position) {
  if (const std::uint32_t stamp = agent.info(position).trail_stamp; stamp != missing) {
    agent.stamps()[stamp] = 0;
  } else {
    std::erase(agent.list(agent.program->trail_list), position);
  }
}

/// Puts a position at the end of its trail.
inline void add_to_trail(const Agent& agent, StateIndex position) {
  const Program& program = *agent.program;
  const std::uint32_t stamp = agent.info(position).trail_stamp;
  if (stamp == missing) {
    remove_from_trail(agent, position);
    agent.list(program.trail_list).push_back(position);
  } else {
    push_stamp(agent.stamps(), size_of(program.stamped_positions), stamp, stamp);
  }
}

inline void update_trail(const Agent& agent, const TrailUpdate& update) {
  if (update.kind == TrailUpdate::Kind::pop) return truncate_trail(agent, agent.node(update.to).region, update.to);
  remove_from_trail(agent, update.to);
  if (update.kind == TrailUpdate::Kind::push || agent.lasted(update.from) != 0) add_to_trail(agent, update.from);
}

}  // namespace stance::detail
