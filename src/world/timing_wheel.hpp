// A timing wheel: a ring of queues, with one *slot* for each of the next few thousand ticks.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "world/pooled_queue.hpp"

namespace stance::detail {

/// The number of slots, and so the number of ticks that a wheel reaches ahead.
inline constexpr std::int64_t horizon = 4096;

constexpr std::size_t slot_of(std::int64_t tick) { return static_cast<std::size_t>(tick & (horizon - 1)); }

template <class T>
class TimingWheel {
 public:
  /// The wheel's items, packed into one array.
  struct Snapshot {
    struct Run {
      std::uint32_t slot;
      std::uint32_t count;
    };

    std::vector<Run> runs;
    std::vector<T> items;

    std::size_t bytes() const { return bytes_of(runs) + bytes_of(items); }
  };

  explicit TimingWheel(BlockPool<T>& pool) : pool_(pool) {}

  void push(std::size_t slot, const T& item) { pool_.push(use(slot), item); }

  /// Moves a slot's items to the end of `queue`.
  void take(std::size_t slot, PooledQueue<T>& queue) {
    if (!is_used(slot)) return;
    queue.append(slots_[slot]);
    used_[slot / 64] &= ~bit_of(slot);
  }

  template <class Visit>
  void for_each(std::size_t slot, Visit visit) const {
    if (is_used(slot)) slots_[slot].for_each(visit);
  }

  template <class Keep>
  void filter(std::size_t slot, Keep keep) {
    if (!is_used(slot)) return;
    pool_.filter(slots_[slot], keep);
    if (slots_[slot].empty()) used_[slot / 64] &= ~bit_of(slot);
  }

  /// Visits the number and the queue of each slot that is not empty, in the order of the numbers.
  template <class Visit>
  void for_each_slot(Visit visit) const {
    for (std::size_t word = 0; word < used_.size() && !slots_.empty(); ++word) {
      for (std::uint64_t bits = used_[word]; bits != 0; bits &= bits - 1) {
        const std::size_t slot = word * 64 + static_cast<std::size_t>(std::countr_zero(bits));
        visit(slot, slots_[slot]);
      }
    }
  }

  void capture(Snapshot& snapshot) const {
    snapshot.runs.clear();
    snapshot.items.clear();
    for_each_slot([&](std::size_t slot, const PooledQueue<T>& queue) {
      const std::size_t first = snapshot.items.size();
      queue.copy_to_end_of(snapshot.items);
      snapshot.runs.push_back(
          {static_cast<std::uint32_t>(slot), static_cast<std::uint32_t>(snapshot.items.size() - first)});
    });
  }

  void restore(const Snapshot& snapshot) {
    if (slots_.empty() && snapshot.runs.empty()) return;
    const auto before = std::exchange(used_, {});
    const T* next = snapshot.items.data();
    for (const auto [slot, count] : snapshot.runs) {
      pool_.assign(use(slot), {next, count});
      next += count;
    }
    for (std::size_t word = 0; word < used_.size(); ++word) {
      for (std::uint64_t bits = before[word] & ~used_[word]; bits != 0; bits &= bits - 1) {
        pool_.assign(slots_[word * 64 + static_cast<std::size_t>(std::countr_zero(bits))], {});
      }
    }
  }

 private:
  static std::uint64_t bit_of(std::size_t slot) { return std::uint64_t{1} << slot % 64; }
  bool is_used(std::size_t slot) const { return (used_[slot / 64] & bit_of(slot)) != 0; }

  PooledQueue<T>& use(std::size_t slot) {
    if (slots_.empty()) slots_.resize(horizon);
    if (!is_used(slot)) used_[slot / 64] |= bit_of(slot);
    return slots_[slot];
  }

  BlockPool<T>& pool_;
  std::vector<PooledQueue<T>> slots_;  // empty until the first push
  std::array<std::uint64_t, horizon / 64> used_{};
};

}  // namespace stance::detail
