#include "studio/timeline.hpp"

#include <algorithm>

namespace stance::studio {

Timeline::Timeline(const World& world, Draft sheets) : first_sheets_(std::move(sheets)) {
  world.snapshot(before_start_);
}

void Timeline::add(UserAction action) {
  last_ = action.tick;
  std::erase_if(actions_, [&](const UserAction& other) { return other.tick > last_; });
  bring_forward(std::move(action));
}

void Timeline::bring_forward(UserAction reload) {
  const std::int64_t tick = reload.tick;
  std::erase_if(actions_, [&](const UserAction& other) { return other.tick > tick && other.is_reload; });
  while (!snapshots_.empty() && snapshots_.back().tick() > tick) snapshots_.pop_back();
  actions_.insert(std::ranges::upper_bound(actions_, tick, {}, &UserAction::tick), std::move(reload));
}

void Timeline::repeat_actions(World& world) const {
  auto next = std::ranges::lower_bound(actions_, world.tick(), {}, &UserAction::tick);
  for (; next != actions_.end() && next->tick == world.tick(); ++next) {
    const UserAction& action = *next;
    if (action.change) {
      action.change(world);
    } else {
      static_cast<void>(world.input({action.agent, action.event, action.value, action.action}));
    }
  }
}

void Timeline::step(World& world) {
  if (world.halted()) return;
  world.step();
  last_ = std::max(last_, world.tick());
  if (world.tick() % interval_ == 0 && (snapshots_.empty() || snapshots_.back().tick() < world.tick()))
    keep_snapshot(world);
  repeat_actions(world);
}

// When there are too many, they are thinned out. Past the longest interval the oldest goes, so that no rewind is slow.
void Timeline::keep_snapshot(const World& world) {
  constexpr std::size_t most_bytes = std::size_t{192} << 20U;
  constexpr std::int64_t longest_interval = 480;
  world.snapshot(snapshots_.emplace_back());
  const std::size_t most =
      std::clamp<std::size_t>(most_bytes / std::max<std::size_t>(snapshots_.back().size(), 1), 1, 500);
  if (snapshots_.size() > most && interval_ < longest_interval && has_start_) {
    interval_ *= 2;
    std::erase_if(snapshots_, [&](const Snapshot& snapshot) { return snapshot.tick() % interval_ != 0; });
  }
  for (; snapshots_.size() > most; has_start_ = false) snapshots_.pop_front();
}

Result<> Timeline::go_before(std::int64_t tick, World& world, const std::function<void()>& before_start) const {
  const auto later = std::ranges::upper_bound(snapshots_, tick, {}, &Snapshot::tick);
  Result<> loaded;
  if (later == snapshots_.begin() && has_start_) {
    world.restore(before_start_);
    before_start();
    loaded = world.load(first_sheets_);
  } else {
    world.restore(later == snapshots_.begin() ? *later : *std::prev(later));
  }
  repeat_actions(world);
  return loaded;
}

}  // namespace stance::studio
