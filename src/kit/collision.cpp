#include "stance/kit/collision.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/memory.hpp"
#include "kit/box_tree.hpp"

namespace stance::kit {

// The handle shares this with the Collisions, so that a box stays alive during a callback that removes it.
struct BoxHandle::Entry {
  Box box;
  std::uint64_t place = 0;
  std::weak_ptr<List> list;
  bool removed = false;

  bool is_active() const { return !removed && box.enabled; }
};

BoxHandle& BoxHandle::operator=(BoxHandle&& other) noexcept {
  BoxHandle taken{std::move(other)};
  entry_.swap(taken.entry_);
  return *this;
}

BoxHandle::~BoxHandle() {
  if (entry_ != nullptr) entry_->removed = true;
}

Box& BoxHandle::operator*() const {
  detail::require(entry_ != nullptr, "this BoxHandle holds no box");
  return entry_->box;
}

struct BoxHandle::List {
  std::vector<std::shared_ptr<Entry>> entries;  // sorted by `place`
  std::uint64_t places = 0;
  std::vector<Bounds> strikers;
  std::vector<Bounds> targets;
  BoxTree striker_tree;
  BoxTree target_tree;
  std::vector<BoxTree::Pair> pairs;
  std::vector<std::uint32_t> ends;  // for each striker, where its part of `struck` ends
  std::vector<std::uint32_t> struck;
  bool running = false;

  void collect_bounds() {
    std::erase_if(entries, [](const auto& entry) { return entry->removed; });
    strikers.clear();
    targets.clear();
    for (std::uint32_t index = 0; index < entries.size(); ++index) {
      const Box& box = entries[index]->box;
      const Vec2 low = box.centre - box.size * 0.5F;
      const Vec2 high = box.centre + box.size * 0.5F;
      // A box with a NaN or a negative size collides with nothing.
      if (!box.enabled || !(low.x <= high.x && low.y <= high.y)) continue;
      if (box.strikes != 0) strikers.push_back({low, high, box.strikes, index});
      if (box.layers != 0) targets.push_back({low, high, box.layers, index});
    }
    target_tree.build(targets);
  }

  // If very many boxes overlap, the strikers are taken in parts, so that their pairs need little memory.
  void strike(std::span<const Bounds> some) {
    if (some.empty()) return;
    striker_tree.build(some);
    if (!striker_tree.find_pairs(target_tree, 16 * entries.size(), pairs)) {
      strike(some.first(some.size() / 2));
      return strike(some.subspan(some.size() / 2));
    }
    const std::uint32_t first = some.front().box;
    ends.assign(some.back().box - first + 1, 0);
    for (const BoxTree::Pair& pair : pairs) ++ends[pair.own - first];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
    struck.resize(pairs.size());
    for (const BoxTree::Pair& pair : pairs) struck[ends[pair.own - first]++] = pair.other;
    std::uint32_t begin = 0;
    for (const Bounds& bounds : some) {
      const std::uint32_t end = ends[bounds.box - first];
      for (std::size_t next = begin; next < end; ++next) prefetch_ahead_of(next);
      call_back(bounds.box, std::span{struck}.subspan(begin, end - begin));
      begin = end;
    }
  }

  // The boxes that are struck lie all over the memory.
  void prefetch_ahead_of(std::size_t next) const {
    constexpr std::size_t lead = 8;
    if (next + 2 * lead >= struck.size()) return;
    detail::prefetch(&entries[struck[next + 2 * lead]]);
    detail::prefetch_all(*entries[struck[next + lead]]);
  }

  void call_back(std::uint32_t striker_index, std::span<std::uint32_t> indices) const {
    std::sort(indices.begin(), indices.end());
    const Entry& striker = *entries[striker_index];
    for (const std::uint32_t index : indices) {
      const Entry& target = *entries[index];
      if (striker.is_active() && target.is_active() && target.box.on_struck) {
        target.box.on_struck(striker.box);
      }
    }
  }
};

void BoxHandle::snapshot(Snapshot& into) const {
  if (entry_ == nullptr) return into.box_.reset();
  into.box_ = entry_->box;
  into.place_ = entry_->place;
  into.list_ = entry_->list;
}

void BoxHandle::restore(const Snapshot& snapshot) {
  const std::shared_ptr<List> list = (entry_ != nullptr ? entry_->list : snapshot.list_).lock();
  detail::require(list == nullptr || !list->running, "a box cannot be restored while its Collisions runs");
  if (snapshot.box_ && entry_ != nullptr && entry_->place == snapshot.place_) {
    entry_->box = *snapshot.box_;
    return;
  }
  *this = {};
  if (!snapshot.box_) return;
  entry_ = std::make_shared<Entry>(Entry{*snapshot.box_, snapshot.place_, list});
  if (list == nullptr) return;
  const auto before = [](std::uint64_t place, const auto& entry) { return place < entry->place; };
  list->entries.insert(std::upper_bound(list->entries.begin(), list->entries.end(), entry_->place, before), entry_);
  list->places = std::max(list->places, entry_->place + 1);
}

Collisions::Collisions() : boxes_(std::make_shared<BoxHandle::List>()) {}
Collisions::Collisions(Collisions&& other) noexcept = default;
Collisions& Collisions::operator=(Collisions&& other) noexcept = default;
Collisions::~Collisions() = default;

BoxHandle Collisions::add(Box box) {
  BoxHandle handle;
  handle.entry_ = std::make_shared<BoxHandle::Entry>(BoxHandle::Entry{std::move(box), boxes_->places++, boxes_});
  boxes_->entries.push_back(handle.entry_);
  return handle;
}

void Collisions::run() {
  detail::require(!std::exchange(boxes_->running, true), "Collisions cannot run from inside a callback of its own");
  boxes_->collect_bounds();
  boxes_->strike(boxes_->strikers);
  boxes_->running = false;
}

void Collisions::for_each(const std::function<void(const Box&)>& visit) const {
  // NOLINTNEXTLINE(modernize-loop-convert): `visit` may add a box
  for (std::size_t index = 0, count = boxes_->entries.size(); index < count; ++index) {
    if (boxes_->entries[index]->is_active()) visit(boxes_->entries[index]->box);
  }
}

}  // namespace stance::kit
