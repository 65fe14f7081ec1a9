// An index of the sets of events that rules wait for. It finds a rule by the events that a message carries.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail::checks {

class EventSetIndex {
 public:
  using Keys = std::span<const std::uint64_t>;

  void add(Keys set, const Rule& rule) {
    if (set.empty()) {
      any_ = any_ != nullptr ? any_ : &rule;
      return;
    }
    const auto is_rarer = [&](std::uint64_t a, std::uint64_t b) { return by_key_[a].size() < by_key_[b].size(); };
    std::vector<Entry>& entries = by_key_[*std::min_element(set.begin(), set.end(), is_rarer)];
    if (entries.size() < most_by_one_key) {
      entries.push_back({{set.begin(), set.end()}, &rule});
    } else {
      is_complete_ = false;
    }
  }

  /// Returns a rule whose whole set is among these keys, or null if there is none.
  const Rule* find(Keys carried) const {
    const auto is_carried = [&](std::uint64_t key) { return std::count(carried.begin(), carried.end(), key) > 0; };
    for (const std::uint64_t key : carried) {
      const auto entries = by_key_.find(key);
      if (entries == by_key_.end()) continue;
      for (const Entry& entry : entries->second) {
        if (std::all_of(entry.set.begin(), entry.set.end(), is_carried)) return entry.rule;
      }
    }
    return any_;
  }

  /// Returns false if some sets were left out to keep `find` fast.
  bool is_complete() const { return is_complete_; }

 private:
  static constexpr std::size_t most_by_one_key = 64;

  struct Entry {
    std::vector<std::uint64_t> set;
    const Rule* rule;
  };

  std::unordered_map<std::uint64_t, std::vector<Entry>> by_key_;
  const Rule* any_ = nullptr;
  bool is_complete_ = true;
};

}  // namespace stance::detail::checks
