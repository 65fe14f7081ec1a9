// Indices into the flat arrays in which the engine keeps most of its data.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace stance::detail {

/// The index of something that does not exist.
inline constexpr std::uint32_t missing = std::numeric_limits<std::uint32_t>::max();

/// Consecutive items of an array.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  bool empty() const { return count == 0; }
  std::uint32_t end() const { return first + count; }
  /// Relies on unsigned wrap-around to test both ends at once.
  bool contains(std::uint32_t index) const { return index - first < count; }

  template <class T>
  std::span<const T> of(const std::vector<T>& items) const {
    return {items.data() + first, count};
  }
};

template <class T>
std::uint32_t size_of(const std::vector<T>& items) {
  return static_cast<std::uint32_t>(items.size());
}

/// The range from `first` to the end of `items`.
template <class T>
Range added_since(std::uint32_t first, const std::vector<T>& items) {
  return {first, size_of(items) - first};
}

/// Appends an item and returns its index.
template <class T>
std::uint32_t append(std::vector<T>& items, T item) {
  items.push_back(std::move(item));
  return size_of(items) - 1;
}

}  // namespace stance::detail
