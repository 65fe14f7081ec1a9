// Remembers enough of a run to go back to any of its recent ticks: some snapshots, and all that the user did.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "stance/world.hpp"

namespace stance::studio {

/// An input, a reload or an assignment, which came after its tick.
struct UserAction {
  std::int64_t tick = 0;
  std::string agent{};
  std::string event{};
  std::string value{};
  std::string action{};
  /// What no row of a test can say. If it is set, it stands for the input.
  std::function<void(World&)> change{};
  bool is_reload = false;
};

class Timeline {
 public:
  /// The world has not loaded the sheets yet.
  Timeline(const World& world, Draft sheets);

  std::int64_t first() const { return has_start_ ? 0 : snapshots_.front().tick(); }
  std::int64_t last() const { return last_; }
  const std::vector<UserAction>& actions() const { return actions_; }

  /// Drops all that came after the action's tick.
  void add(UserAction action);
  /// Puts a reload in place of all later ones. The later inputs stay, and now meet the new sheets.
  void bring_forward(UserAction reload);
  /// Steps the world, and repeats what the user once did after that tick.
  void step(World& world);
  /// Takes the world back to a tick that is not after this one, or else to the first. `before_start` is called if that
  /// means running tick 0 again.
  Result<> go_before(std::int64_t tick, World& world, const std::function<void()>& before_start) const;

 private:
  void repeat_actions(World& world) const;
  void keep_snapshot(const World& world);

  Draft first_sheets_;
  Snapshot before_start_;
  bool has_start_ = true;           // False once the oldest snapshots have been dropped.
  std::deque<Snapshot> snapshots_;  // Each is from before the actions of its tick.
  std::int64_t interval_ = 30;
  std::vector<UserAction> actions_;
  std::int64_t last_ = 0;
};

}  // namespace stance::studio
