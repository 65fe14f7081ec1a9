#include "runtime/trail.hpp"

#include <algorithm>
#include <vector>

namespace stance::detail {

StateIndex Trail::latest_outside(StateIndex state) const {
  StateIndex latest = missing;
  Word latest_stamp = 0;
  for (const StateIndex position : positions()) {
    const bool outside = state == region_ || !agent_.node(state).subtree.contains(position);
    if (outside && stamp(position) > latest_stamp) {
      latest = position;
      latest_stamp = stamp(position);
    }
  }
  return latest;
}

void Trail::went_back(StateIndex to) const {
  const Word first = stamp(to);
  for (const StateIndex position : positions()) {
    if (stamp(position) >= first) stamp(position) = 0;
  }
}

void Trail::forget() const {
  for (const StateIndex position : positions()) stamp(position) = 0;
}

// After four billion moves the stamps have run out, and start again from 1 in the same order.
void Trail::renumber() const {
  std::vector<StateIndex> order = agent_.program->positions;
  std::erase_if(order, [&](StateIndex position) { return stamp(position) == 0; });
  std::sort(order.begin(), order.end(), [&](StateIndex a, StateIndex b) { return stamp(a) < stamp(b); });
  Word last = 0;
  for (const StateIndex position : order) stamp(position) = ++last;
  agent_[agent_.program->last_stamp] = last;
}

}  // namespace stance::detail
