// The broad phase: a tree of bounds, built anew for each run. Unlike a grid or a sweep, it does not mind boxes of very
// different sizes, or many in one column.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stance/kit/collision.hpp"

namespace stance::kit {

struct Bounds {
  Vec2 low;
  Vec2 high;
  std::uint32_t layers;  // that it is on or, in a query, that it looks for
  std::uint32_t box;
};

class BoxTree {
 public:
  /// Reorders `items`, which must stay as they are until the next build.
  void build(std::span<Bounds> items);
  /// Appends the boxes that the query meets, in no defined order.
  void find(const Bounds& query, std::vector<std::uint32_t>& found) const;

 private:
  void build(std::size_t node, std::span<Bounds> items);
  void find(std::size_t node, std::span<const Bounds> items, const Bounds& query,
            std::vector<std::uint32_t>& found) const;

  std::span<Bounds> items_;
  std::vector<Bounds> nodes_;  // node n covers a run of items, and 2n and 2n + 1 its halves
};

}  // namespace stance::kit
