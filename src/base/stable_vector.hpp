// A list whose items keep their addresses as it grows. It is quicker to index and to copy than a std::deque.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace stance::detail {

template <class T>
class StableVector {
  using Items = std::vector<std::unique_ptr<T>>;

 public:
  using value_type = T;

  template <class Item>
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = Item*;
    using reference = Item&;

    Item& operator*() const { return **place; }
    Iterator& operator++() {
      ++place;
      return *this;
    }
    friend bool operator==(Iterator, Iterator) = default;

    const std::unique_ptr<T>* place;
  };

  StableVector() = default;
  StableVector(const StableVector& other) { *this = other; }
  ~StableVector() = default;

  /// It assigns to the items that are there already, so they keep their addresses and reuse their memory.
  StableVector& operator=(const StableVector& other) {
    if (this == &other) return *this;
    if (size() > other.size()) items_.resize(other.size());
    for (std::size_t index = 0; index < size(); ++index) (*this)[index] = other[index];
    while (size() < other.size()) emplace_back(other[size()]);
    return *this;
  }

  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  T& operator[](std::size_t index) { return *items_[index]; }
  const T& operator[](std::size_t index) const { return *items_[index]; }

  Iterator<T> begin() { return {items_.data()}; }
  Iterator<T> end() { return {items_.data() + size()}; }
  Iterator<const T> begin() const { return {items_.data()}; }
  Iterator<const T> end() const { return {items_.data() + size()}; }

  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    return *items_.emplace_back(std::make_unique<T>(std::forward<Arguments>(arguments)...));
  }

 private:
  Items items_;
};

}  // namespace stance::detail
