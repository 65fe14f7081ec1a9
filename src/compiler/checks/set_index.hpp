// Sets of events that rows wait for, found by what a message carries.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail::checks {

class SetIndex {
 public:
  using Keys = std::span<const std::uint64_t>;

  void add(Keys set, const Rule& row) {
    if (set.empty()) {
      any_ = any_ != nullptr ? any_ : &row;
      return;
    }
    const auto is_rarer = [&](std::uint64_t a, std::uint64_t b) { return by_key_[a].size() < by_key_[b].size(); };
    std::vector<Entry>& entries = by_key_[*std::min_element(set.begin(), set.end(), is_rarer)];
    if (entries.size() < most_by_one_key) {
      entries.push_back({{set.begin(), set.end()}, &row});
    } else {
      is_complete_ = false;
    }
  }

  /// A row whose set is among these keys; null if there is none.
  const Rule* find(Keys carried) const {
    const auto is_carried = [&](std::uint64_t key) { return std::count(carried.begin(), carried.end(), key) > 0; };
    for (const std::uint64_t key : carried) {
      const auto entries = by_key_.find(key);
      if (entries == by_key_.end()) continue;
      for (const Entry& entry : entries->second) {
        if (std::all_of(entry.set.begin(), entry.set.end(), is_carried)) return entry.row;
      }
    }
    return any_;
  }

  /// False if sets were left out, to keep `find` quick.
  bool is_complete() const { return is_complete_; }

 private:
  static constexpr std::size_t most_by_one_key = 64;

  struct Entry {
    std::vector<std::uint64_t> set;
    const Rule* row;
  };

  std::unordered_map<std::uint64_t, std::vector<Entry>> by_key_;
  const Rule* any_ = nullptr;
  bool is_complete_ = true;
};

}  // namespace stance::detail::checks
