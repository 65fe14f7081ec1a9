// What the chart alone says about rows, and about a move to `target`, whose nearest active ancestor is `top`.
#pragma once

#include <bit>

#include "ir/program.hpp"

namespace stance::detail {

/// Whether one of the row's sets is among the events with these keys.
inline bool waits_for(const Program& program, const Row& row, std::span<const std::uint64_t> carried) {
  for (const Range set : row.sets.of(program.sets)) {
    std::uint32_t found = 0;
    for (const std::uint64_t key : set.of(program.keys)) {
      bool is_carried = false;
      for (const std::uint64_t other : carried) is_carried |= other == key;
      found += is_carried ? 1 : 0;
    }
    if (found == set.count) return true;
  }
  return false;
}

/// The states that are left, if they are active.
inline Range exited_states(const StateTree& tree, StateIndex top, StateIndex target) {
  return tree[top].parallel ? tree[target].subtree : Range{top + 1, tree[top].subtree.count - 1};
}

inline Range exited_lanes(const Program& program, StateIndex top, StateIndex target) {
  return program.states[program.tree[top].parallel ? target : top].lanes;
}

/// What a state's first lane holds once it has been left.
inline StateIndex lane_after_exit(const Program& program, StateIndex state) {
  const StateIndex parent = program.tree[state].parent;
  return program.states[parent].lanes.first == program.states[state].lanes.first ? parent : 0;
}

/// The child on the way to `goal` or, if that is not inside the state, its starting child.
inline StateIndex child_towards(const StateTree& tree, StateIndex state, StateIndex goal) {
  if (goal == state || !tree[state].subtree.contains(goal)) return tree[state].initial;
  while (tree[goal].parent != state) goal = tree[goal].parent;
  return goal;
}

/// The target of a row whose one choice is to go there, with a weight that cannot fail; else `missing`.
inline StateIndex sole_target(const Program& program, const Row& row) {
  if (row.choices.count != 1) return missing;
  const Choice& choice = program.choices[row.choices.first];
  const Operand weight = choice.weight.result;
  const bool sure = weight.space() == Space::literal && std::bit_cast<float>(program.code.literals[weight.index()]) > 0;
  return choice.way == Way::go && sure ? choice.target : missing;
}

}  // namespace stance::detail
