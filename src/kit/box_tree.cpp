#include "kit/box_tree.hpp"

#include <algorithm>

#include "stance/detail/floats.hpp"

namespace stance::kit {
namespace {

constexpr std::size_t leaf_size = 8;

bool intersects(const Bounds& a, const Bounds& b) {
  return (a.layers & b.layers) != 0 && a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
         b.low.y <= a.high.y;
}

void grow(Bounds& bounds, Vec2 low, Vec2 high) {
  bounds.low = {detail::smaller(bounds.low.x, low.x), detail::smaller(bounds.low.y, low.y)};
  bounds.high = {detail::larger(bounds.high.x, high.x), detail::larger(bounds.high.y, high.y)};
}

}  // namespace

void BoxTree::build(std::span<Bounds> items) {
  items_ = items;
  if (!items.empty()) build(1, items);
}

void BoxTree::build(std::size_t node, std::span<Bounds> items) {
  Bounds all = items[0];
  Bounds corners{items[0].low, items[0].low, 0, 0};
  for (const Bounds& item : items) {
    grow(all, item.low, item.high);
    grow(corners, item.low, item.low);
    all.layers |= item.layers;
  }
  if (nodes_.size() <= node) nodes_.resize(node + 1);
  nodes_[node] = all;
  if (items.size() <= leaf_size) return;

  const Vec2 spread = corners.high - corners.low;
  const auto axis = spread.x >= spread.y ? &Vec2::x : &Vec2::y;
  const std::size_t half = items.size() / 2;
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                   [&](const Bounds& a, const Bounds& b) { return a.low.*axis < b.low.*axis; });
  build(2 * node, items.first(half));
  build(2 * node + 1, items.subspan(half));
}

void BoxTree::find(const Bounds& query, std::vector<std::uint32_t>& found) const {
  if (!items_.empty()) find(1, items_, query, found);
}

void BoxTree::find(std::size_t node, std::span<const Bounds> items, const Bounds& query,
                   std::vector<std::uint32_t>& found) const {
  if (!intersects(nodes_[node], query)) return;
  if (items.size() > leaf_size) {
    find(2 * node, items.first(items.size() / 2), query, found);
    find(2 * node + 1, items.subspan(items.size() / 2), query, found);
    return;
  }
  for (const Bounds& item : items) {
    if (intersects(item, query)) found.push_back(item.box);
  }
}

}  // namespace stance::kit
