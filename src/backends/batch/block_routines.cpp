#include "backends/batch/block_routines.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "ir/crowd_routines.hpp"

namespace stance::detail {

BlockRoutines::BlockRoutines(const Program& program) {
  // A routine for any state tests for each of them, also for those that no row is in.
  constexpr std::size_t most_steps_for_any_state = 400;
  if (program.tree.size() > limits::compiled_states) return;
  const auto write = [&](StateIndex leaf, std::size_t most_steps) {
    return write_routine(program, {.leaf = leaf, .uniforms = &uniforms_, .is_for_block = true}, most_steps);
  };
  any_state_ = write(missing, most_steps_for_any_state);
  by_leaf_.resize(program.tree.size());
  const Slot lane = busiest_lane(program);
  const std::size_t most_steps = std::max(limits::compiled_steps / program.tree.size(), most_steps_for_any_state);
  for (StateIndex leaf = 1; leaf < program.tree.size(); ++leaf) {
    if (program.tree[leaf].is_leaf() && program.states[leaf].lanes.first == lane)
      by_leaf_[leaf] = write(leaf, most_steps);
  }
}

}  // namespace stance::detail
