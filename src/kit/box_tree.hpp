// The broad phase: a bounding volume hierarchy that is rebuilt for each run, in time that is linear in its boxes.
// Unlike a grid or a sweep, it stays fast with boxes of very different sizes, or with many boxes in one column.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stance/kit/collision.hpp"

namespace stance::kit {

struct Bounds {
  Vec2 low;
  Vec2 high;
  std::uint32_t layers;  // the layers that the box is on or, for a striker, the layers that it strikes
  std::uint32_t box;
};

class BoxTree {
 public:
  /// A box of one tree, and a different box of another that it meets: they overlap or touch, and share a layer.
  struct Pair {
    std::uint32_t own;
    std::uint32_t other;
  };

  void build(std::span<const Bounds> boxes);
  /// Lists the pairs in no defined order. It stops, and returns false, once they are more than `most`.
  bool find_pairs(const BoxTree& other, std::size_t most, std::vector<Pair>& pairs) const;

 private:
  struct Node {
    Bounds bounds;
    std::uint32_t first;  // of its items
    std::uint32_t count;
    std::uint32_t second_child;  // The first child is the next node. It is 0 in a leaf.
  };

  struct SortKey {
    std::uint64_t code;  // the place on a Z-order curve
    std::uint32_t index;
  };

  void sort_keys();
  void add_nodes(std::uint32_t first, std::uint32_t count);
  bool find_pairs(std::uint32_t node, const BoxTree& other, std::uint32_t other_node, std::size_t most,
                  std::vector<Pair>& pairs) const;
  std::span<const Bounds> items_of(const Node& node) const { return std::span{items_}.subspan(node.first, node.count); }

  std::vector<SortKey> keys_;
  std::vector<SortKey> spare_keys_;
  std::vector<Bounds> items_;  // in the order of the keys
  std::vector<Node> nodes_;
};

}  // namespace stance::kit
