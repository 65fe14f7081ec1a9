// Finds the regions that some moves change, for the observers of changes.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "ir/configuration.hpp"

namespace stance::detail {

class RegionPositions {
 public:
  void clear() { positions_.clear(); }
  bool empty() const { return positions_.empty(); }

  /// Call it before the moves. It notes the position of each region that they may change.
  void note(const Configuration& now, std::span<const Move> moves) {
    clear();
    const auto note_region = [&](StateIndex region) { positions_.emplace_back(region, now.position(region)); };
    for (const Move& move : moves) {
      if (move.domain == missing) continue;
      note_region(now.node(move.domain).region);
      now.for_each_active(now.node(move.domain).parallel ? move.target.state : move.domain, [&](StateIndex state) {
        if (now.node(state).region == state) note_region(state);
      });
    }
    std::sort(positions_.begin(), positions_.end());
    positions_.erase(std::unique(positions_.begin(), positions_.end()), positions_.end());
  }

  /// Call it after the moves. It visits the new and the old position of each region that has changed, in chart order.
  template <class Visit>
  void for_each_change(const Configuration& now, Visit visit) const {
    for (const auto& [region, before] : positions_) {
      if (now.is_active(region) && now.position(region) != before)
        visit(now.node(now.position(region)), now.node(before));
    }
  }

 private:
  std::vector<std::pair<StateIndex, StateIndex>> positions_;
};

}  // namespace stance::detail
