// Queues made of reusable 1 KB blocks, so that thousands of queues can grow and shrink without allocating.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/memory.hpp"

namespace stance::detail {

template <class T>
struct QueueBlock {
  static constexpr std::uint32_t capacity = (1024 - 2 * sizeof(std::uint64_t)) / sizeof(T);

  QueueBlock* next = nullptr;
  std::uint32_t size = 0;  // It is set when the block stops being the last of its queue.
  std::array<T, capacity> items;
};

/// A first-in, first-out queue. Its blocks belong to a BlockPool, which also adds and removes its items.
template <class T>
class PooledQueue {
 public:
  bool empty() const { return first_ == nullptr; }
  const T& front() const { return first_->items[0]; }

  /// Moves all of `other` to the end.
  void append(PooledQueue& other) {
    if (other.empty()) return;
    if (!empty()) last_->size = last_size_;
    (empty() ? first_ : last_->next) = other.first_;
    last_ = other.last_;
    last_size_ = other.last_size_;
    other = {};
  }

  void copy_to_end_of(std::vector<T>& items) const {
    for (QueueBlock<T>* block = first_; block != nullptr; block = block->next) {
      if (block->next != nullptr) prefetch_all(*block->next);
      items.insert(items.end(), items_of(block).begin(), items_of(block).end());
    }
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (QueueBlock<T>* block = first_; block != nullptr; block = block->next) {
      for (T& item : items_of(block)) visit(item);
    }
  }

 private:
  template <class>
  friend class BlockPool;

  std::span<T> items_of(QueueBlock<T>* block) const {
    return {block->items.data(), block == last_ ? last_size_ : block->size};
  }

  QueueBlock<T>* first_ = nullptr;
  QueueBlock<T>* last_ = nullptr;
  std::uint32_t last_size_ = 0;  // It is kept here so that a push touches only one cache line of the block.
};

template <class T>
class BlockPool {
 public:
  void push(PooledQueue<T>& queue, const T& item) {
    if (queue.empty() || queue.last_size_ == QueueBlock<T>::capacity) grow(queue);
    queue.last_->items[queue.last_size_++] = item;
  }

  /// Replaces the queue's items, and reuses its blocks.
  void assign(PooledQueue<T>& queue, std::span<const T> items) {
    if (!queue.empty()) queue.last_->next = std::exchange(free_, queue.first_);
    queue = {};
    while (!items.empty()) {
      grow(queue);
      if (free_ != nullptr && items.size() > QueueBlock<T>::capacity) prefetch_all(*free_);
      queue.last_size_ = static_cast<std::uint32_t>(std::min<std::size_t>(items.size(), QueueBlock<T>::capacity));
      std::copy_n(items.begin(), queue.last_size_, queue.last_->items.begin());
      items = items.subspan(queue.last_size_);
    }
  }

  /// Empties the queue, passing one block at a time to `visit`. `visit` may push to any other queue.
  template <class Visit>
  void drain(PooledQueue<T>& queue, Visit visit) {
    while (!queue.empty()) {
      QueueBlock<T>* block = queue.first_;
      if (block->next != nullptr) prefetch_all(*block->next);
      visit(queue.items_of(block));
      queue.first_ = std::exchange(block->next, free_);
      free_ = block;
    }
    queue = {};
  }

  template <class Keep>
  void filter(PooledQueue<T>& queue, Keep keep) {
    PooledQueue<T> old = std::exchange(queue, {});
    drain(old, [&](std::span<T> items) {
      for (T& item : items) {
        if (keep(item)) push(queue, item);
      }
    });
  }

 private:
  void grow(PooledQueue<T>& queue) {
    if (free_ == nullptr) free_ = blocks_.emplace_back(std::make_unique<QueueBlock<T>>()).get();
    PooledQueue<T> fresh;
    fresh.first_ = fresh.last_ = std::exchange(free_, free_->next);
    fresh.last_->next = nullptr;
    queue.append(fresh);
  }

  std::vector<std::unique_ptr<QueueBlock<T>>> blocks_;
  QueueBlock<T>* free_ = nullptr;
};

}  // namespace stance::detail
