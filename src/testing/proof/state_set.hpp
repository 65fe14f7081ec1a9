// A set of states, each as bytes. They are numbered in the order in which they were added.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace stance::detail {

class StateSet {
 public:
  std::uint32_t size() const { return static_cast<std::uint32_t>(states_.size()); }
  /// The view stays valid as the set grows.
  std::string_view operator[](std::uint32_t number) const { return states_[number]; }
  /// The most memory that the set takes before its table has grown again.
  std::size_t bytes() const;

  /// Returns the state's number, or `size()` if it is new.
  std::uint32_t find(std::string_view state);
  /// Adds the new state that `find` was last asked for.
  void add(std::string_view state);

 private:
  void grow_table();

  std::deque<std::string> blocks_;
  std::size_t block_bytes_ = 0;
  std::deque<std::string_view> states_;
  /// A hash table with open addressing. An entry has the top half of a hash, and below it a number plus 1.
  std::vector<std::uint64_t> table_ = std::vector<std::uint64_t>(1024);
  std::size_t free_entry_ = 0;
  std::uint64_t hash_ = 0;
};

}  // namespace stance::detail
