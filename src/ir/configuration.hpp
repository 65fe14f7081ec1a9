// A view of an agent's words that answers questions about its states: which are active, and which it has left.
#pragma once

#include <algorithm>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail {

/// The stamps of an agent's trails, four to a slot. The stamp 0 is the latest that was given out.
struct Stamps {
  Word* first;
  std::size_t stride;

  Byte& operator[](std::uint32_t number) const {
    return reinterpret_cast<Byte*>(first + number / sizeof(Word) * stride)[number % sizeof(Word)];
  }
};

struct Configuration {
  const Program* program = nullptr;
  Word* words = nullptr;
  std::size_t stride = 1;  // from one slot to the next: 1 for an agent on its own, or the length of a crowd's columns
  std::vector<Word>* lists = nullptr;  // see Schema::lists

  Word& operator[](Slot slot) const { return words[slot * stride]; }
  std::vector<Word>& list(Slot slot) const { return lists[(*this)[slot]]; }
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

  Stamps stamps() const { return {&(*this)[program->trail_stamps], stride}; }

  /// The latest position in the trail of the state's region that is outside the state. `missing` if there is none.
  StateIndex previous_position(StateIndex state) const {
    const StateIndex region = node(state).region;
    const auto is_outside = [&](StateIndex position) {
      return state == region || !node(state).subtree.contains(position);
    };
    if (program->trail_list != missing) {
      const std::vector<Word>& trail = list(program->trail_list);
      const auto latest = std::find_if(trail.rbegin(), trail.rend(), [&](StateIndex position) {
        return node(position).region == region && is_outside(position);
      });
      return latest == trail.rend() ? missing : *latest;
    }
    StateIndex latest = missing;
    Word latest_stamp = 0;
    for (const StateIndex position : info(region).trail.of(program->stamped_positions)) {
      const Word own = stamps()[info(position).trail_stamp];
      if (own <= latest_stamp || !is_outside(position)) continue;
      latest = position;
      latest_stamp = own;
    }
    return latest;
  }

  /// Whether the state's active child is final or, for a parallel state, whether all of its children are complete.
  bool is_complete(StateIndex state) const {
    if (node(state).parallel) return incomplete_child(state, state + 1) == missing;
    return node(lane(state)).final && node(lane(state)).parent == state;
  }

  /// A child of a parallel state that is not complete, or `missing`. The search starts at the child `first`.
  StateIndex incomplete_child(StateIndex state, StateIndex first) const {
    StateIndex child = first;
    while (is_complete(child)) {
      child = node(child).end() < node(state).end() ? node(child).end() : state + 1;
      if (child == first) return missing;
    }
    return child;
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
