#include "kit/box_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "stance/detail/floats.hpp"

namespace stance::kit {
namespace {

constexpr std::uint32_t leaf_size = 8;

bool meet(const Bounds& a, const Bounds& b) {
  // Few of these tests can be predicted, so all of them are made, without branches.
  return (int{(a.layers & b.layers) != 0} & int{a.low.x <= b.high.x} & int{b.low.x <= a.high.x} &
          int{a.low.y <= b.high.y} & int{b.low.y <= a.high.y}) != 0;
}

void grow(Bounds& bounds, const Bounds& other) {
  bounds.low = {detail::smaller(bounds.low.x, other.low.x), detail::smaller(bounds.low.y, other.low.y)};
  bounds.high = {detail::larger(bounds.high.x, other.high.x), detail::larger(bounds.high.y, other.high.y)};
  bounds.layers |= other.layers;
}

// A box that is very far away must not squeeze all the others into one place on the curve.
Vec2 corner_of(const Bounds& box) {
  constexpr float farthest = 1e8F;
  return {detail::clamped(box.low.x, -farthest, farthest), detail::clamped(box.low.y, -farthest, farthest)};
}

// Puts a 0 before each of the lower 32 bits.
std::uint64_t spread(std::uint64_t bits) {
  bits = (bits | bits << 16U) & 0x0000FFFF0000FFFFU;
  bits = (bits | bits << 8U) & 0x00FF00FF00FF00FFU;
  bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0FU;
  bits = (bits | bits << 2U) & 0x3333333333333333U;
  return (bits | bits << 1U) & 0x5555555555555555U;
}

}  // namespace

void BoxTree::build(std::span<const Bounds> boxes) {
  keys_.clear();
  items_.clear();
  nodes_.clear();
  if (boxes.empty()) return;
  Bounds corners{corner_of(boxes[0]), corner_of(boxes[0]), 0, 0};
  for (const Bounds& box : boxes) grow(corners, {corner_of(box), corner_of(box), 0, 0});
  const Vec2 size = corners.high - corners.low;
  const double scale = 0x1p31 / detail::larger(detail::larger(size.x, size.y), 1e-6F);
  for (const Bounds& box : boxes) {
    const Vec2 place = corner_of(box) - corners.low;
    const auto step = [&](float length) { return spread(static_cast<std::uint32_t>(length * scale)); };
    keys_.push_back({step(place.x) << 1U | step(place.y), static_cast<std::uint32_t>(keys_.size())});
  }
  sort_keys();
  for (const SortKey& key : keys_) items_.push_back(boxes[key.index]);
  add_nodes(0, static_cast<std::uint32_t>(items_.size()));
}

void BoxTree::sort_keys() {
  constexpr std::size_t few = 200;  // For fewer, a radix sort is slower.
  if (keys_.size() < few)
    return std::sort(keys_.begin(), keys_.end(), [](const SortKey& a, const SortKey& b) { return a.code < b.code; });
  spare_keys_.resize(keys_.size());
  for (unsigned shift = 0; shift < 64; shift += 8) {
    std::array<std::uint32_t, 256> places{};
    for (const SortKey& key : keys_) ++places[key.code >> shift & 0xFFU];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const SortKey& key : keys_) spare_keys_[places[key.code >> shift & 0xFFU]++] = key;
    keys_.swap(spare_keys_);
  }
}

// A node is split at the highest bit in which its codes differ, which cuts its area in two.
void BoxTree::add_nodes(std::uint32_t first, std::uint32_t count) {
  const std::size_t node = nodes_.size();
  nodes_.push_back({items_[first], first, count, 0});
  if (count <= leaf_size) {
    for (const Bounds& item : items_of(nodes_[node])) grow(nodes_[node].bounds, item);
    return;
  }
  const std::span<const SortKey> keys = std::span{keys_}.subspan(first, count);
  const std::uint64_t bit = std::bit_floor(keys.front().code ^ keys.back().code);
  const auto lacks_bit = [&](const SortKey& key) { return (key.code & bit) == 0; };
  const auto half = static_cast<std::uint32_t>(
      bit == 0 ? count / 2 : std::partition_point(keys.begin(), keys.end(), lacks_bit) - keys.begin());
  add_nodes(first, half);
  const std::uint32_t second = nodes_[node].second_child = static_cast<std::uint32_t>(nodes_.size());
  add_nodes(first + half, count - half);
  grow(nodes_[node].bounds, nodes_[node + 1].bounds);
  grow(nodes_[node].bounds, nodes_[second].bounds);
}

bool BoxTree::find_pairs(const BoxTree& other, std::size_t most, std::vector<Pair>& pairs) const {
  pairs.clear();
  return nodes_.empty() || other.nodes_.empty() || find_pairs(0, other, 0, most, pairs);
}

// It goes down both trees at once, so no box needs a search from the root.
bool BoxTree::find_pairs(std::uint32_t node, const BoxTree& other, std::uint32_t other_node, std::size_t most,
                         std::vector<Pair>& pairs) const {
  const Node& a = nodes_[node];
  const Node& b = other.nodes_[other_node];
  if (!meet(a.bounds, b.bounds)) return true;
  const auto extent = [](const Node& one) {
    return one.bounds.high.x - one.bounds.low.x + one.bounds.high.y - one.bounds.low.y;
  };
  if (a.second_child != 0 && (b.second_child == 0 || extent(a) > extent(b))) {
    return find_pairs(node + 1, other, other_node, most, pairs) &&
           find_pairs(a.second_child, other, other_node, most, pairs);
  }
  if (b.second_child != 0) {
    return find_pairs(node, other, other_node + 1, most, pairs) && find_pairs(node, other, b.second_child, most, pairs);
  }
  for (const Bounds& own : items_of(a)) {
    if (!meet(own, b.bounds)) continue;
    for (const Bounds& item : other.items_of(b)) {
      if (meet(own, item) && own.box != item.box) pairs.push_back({own.box, item.box});
    }
  }
  return pairs.size() <= most;
}

}  // namespace stance::kit
