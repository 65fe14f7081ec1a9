// The broad phase: a bounding volume hierarchy that is rebuilt for each run. Unlike a grid or a sweep, it stays fast
// with boxes of very different sizes, or with many boxes in one column.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stance/kit/collision.hpp"

namespace stance::kit {

struct Bounds {
  Vec2 low;
  Vec2 high;
  std::uint32_t layers;  // the layers that the box is on or, in a query, the layers to look for
  std::uint32_t box;
};

class BoxTree {
 public:
  /// Builds the tree. It reorders `items`, which must then stay unchanged until the next build.
  void build(std::span<Bounds> items);
  /// Appends the boxes that overlap or touch the query and share a layer with it, in no defined order.
  void find(const Bounds& query, std::vector<std::uint32_t>& found) const;

 private:
  void build(std::size_t node, std::span<Bounds> items);
  void find(std::size_t node, std::span<const Bounds> items, const Bounds& query,
            std::vector<std::uint32_t>& found) const;

  std::span<Bounds> items_;
  std::vector<Bounds> nodes_;  // node n covers a range of items, and nodes 2n and 2n + 1 cover its halves
};

}  // namespace stance::kit
