// A view of an agent's words that answers questions about its states: which are active, and which it has left.
#pragma once

#include "ir/program.hpp"

namespace stance::detail {

struct Configuration {
  const Program* program = nullptr;
  Word* words = nullptr;
  std::size_t stride = 1;  // from one slot to the next: 1 for an agent on its own, or the length of a crowd's columns

  Word& operator[](Slot slot) const { return words[slot * stride]; }
  const StateNode& node(StateIndex state) const { return program->tree[state]; }
  const StateInfo& info(StateIndex state) const { return program->states[state]; }

  /// The first lane of a state. If the state is active, this is its first active innermost state.
  Word& lane(StateIndex state) const { return (*this)[info(state).lanes.first]; }
  bool is_active(StateIndex state) const { return node(state).subtree.contains(lane(state)); }

  /// The *position* of an active region: its innermost active state, not looking inside parallel states.
  StateIndex position(StateIndex region) const {
    StateIndex state = lane(region);
    while (node(state).region != region) state = node(node(state).region).parent;
    return state;
  }

  /// The latest position in the trail of the state's region that is outside the state. `missing` if there is none.
  StateIndex previous_position(StateIndex state) const {
    const StateIndex region = node(state).region;
    StateIndex latest = missing;
    Word latest_stamp = 0;
    for (const SlotInfo& stamp : info(region).trail.of(program->schema.slots)) {
      if ((*this)[stamp.slot] <= latest_stamp || (state != region && node(state).subtree.contains(stamp.state)))
        continue;
      latest = stamp.state;
      latest_stamp = (*this)[stamp.slot];
    }
    return latest;
  }

  /// Whether the state's active child is final or, for a parallel state, whether all of its children are complete.
  bool is_complete(StateIndex state) const {
    if (!node(state).parallel) return node(lane(state)).final && node(lane(state)).parent == state;
    bool all = true;
    program->tree.for_each_child(state, [&](StateIndex child) { all = all && is_complete(child); });
    return all;
  }

  /// Visits the active innermost states at or under an active state, in chart order.
  template <class Visit>
  void for_each_leaf(StateIndex within, Visit visit) const {
    const Range lanes = info(within).lanes;
    for (Slot slot = lanes.first; slot < lanes.end(); ++slot) {
      if ((*this)[slot] != 0) visit((*this)[slot]);
    }
  }

  /// Visits an active state and the active states under it, in chart order.
  template <class Visit>
  void for_each_active(StateIndex within, Visit visit) const {
    for_each_leaf(within, [&](StateIndex leaf) { visit_lane(within, leaf, visit); });
  }

 private:
  template <class Visit>
  void visit_lane(StateIndex top, StateIndex state, Visit& visit) const {
    const StateIndex parent = node(state).parent;
    if (state != top && info(parent).lanes.first == info(state).lanes.first) visit_lane(top, parent, visit);
    visit(state);
  }
};

}  // namespace stance::detail
