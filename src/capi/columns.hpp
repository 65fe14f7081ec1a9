// Watches over the columns that the game may have written.
#pragma once

#include <set>
#include <string>
#include <utility>

namespace stance::capi {

struct HostedWorld;

/// C has no type that keeps a bool, an option or an agent in its range, and a save that held a wrong one would not
/// open. So such columns are looked over before the world next steps or saves.
class WrittenColumns {
 public:
  void add(const std::string& chart, const std::string& variable) { columns_.emplace(chart, variable); }
  /// Replaces each value that is out of range, with a warning.
  void repair(HostedWorld& world) const;
  void clear() { columns_.clear(); }

 private:
  std::set<std::pair<std::string, std::string>> columns_;
};

}  // namespace stance::capi
