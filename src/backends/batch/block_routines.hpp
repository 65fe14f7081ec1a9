// The routines that tick the states of a block that is interpreted. They spare it the search through the rules.
#pragma once

#include <optional>
#include <vector>

#include "ir/routine.hpp"

namespace stance::detail {

class BlockRoutines {
 public:
  explicit BlockRoutines(const Program& program);

  /// For rows that are all in `leaf`, or in any states if it is `missing`. Null if the rules must be tried instead.
  const Routine* find(StateIndex leaf) const {
    const std::optional<Routine>& routine = leaf < by_leaf_.size() && by_leaf_[leaf] ? by_leaf_[leaf] : any_state_;
    return routine ? &*routine : nullptr;
  }
  std::span<const Range> uniforms() const { return uniforms_; }

 private:
  std::vector<Range> uniforms_;
  std::optional<Routine> any_state_;
  std::vector<std::optional<Routine>> by_leaf_;
};

}  // namespace stance::detail
