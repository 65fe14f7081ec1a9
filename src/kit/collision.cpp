#include "stance/kit/collision.hpp"

#include <algorithm>
#include <utility>
#include <vector>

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
  std::vector<std::uint32_t> struck;
  BoxTree tree;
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
    tree.build(targets);
  }

  void strike(const Bounds& bounds) {
    struck.clear();
    tree.find(bounds, struck);
    std::sort(struck.begin(), struck.end());
    const Entry& striker = *entries[bounds.box];
    for (const std::uint32_t index : struck) {
      const Entry& target = *entries[index];
      if (index != bounds.box && striker.is_active() && target.is_active() && target.box.on_struck) {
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
  for (const Bounds& striker : boxes_->strikers) boxes_->strike(striker);
  boxes_->running = false;
}

void Collisions::for_each(const std::function<void(const Box&)>& visit) const {
  // NOLINTNEXTLINE(modernize-loop-convert): `visit` may add a box
  for (std::size_t index = 0, count = boxes_->entries.size(); index < count; ++index) {
    if (boxes_->entries[index]->is_active()) visit(boxes_->entries[index]->box);
  }
}

}  // namespace stance::kit
