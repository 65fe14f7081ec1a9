// Letters that wait for a later tick.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "world/letters.hpp"

namespace stance::detail {

/// A queue for each of the next few thousand ticks, and a heap for the rare letter that waits longer.
class TimingWheel {
 public:
  explicit TimingWheel(LetterPool& pool) : pool_(pool) {}

  /// `delay` is at least 1.
  void add(const Letter& letter, std::int64_t delay) {
    if (delay < horizon) return pool_.push(slot(now_ + delay), letter);
    distant_.push_back({now_ + delay, sent_++, letter});
    std::push_heap(distant_.begin(), distant_.end(), later);
  }

  /// Moves on a tick, and appends the letters that fall due, in the order of sending.
  void advance(LetterQueue& due) {
    due.append(slot(++now_));
    // These join their slot before any nearer letter can be sent to it.
    while (!distant_.empty() && distant_.front().due - now_ < horizon) {
      std::pop_heap(distant_.begin(), distant_.end(), later);
      pool_.push(slot(distant_.back().due), distant_.back().letter);
      distant_.pop_back();
    }
  }

  template <class Keep>
  void filter(Keep keep) {
    for (LetterQueue& queue : slots_) pool_.filter(queue, keep);
    std::erase_if(distant_, [&](Distant& entry) { return !keep(entry.letter); });
    std::make_heap(distant_.begin(), distant_.end(), later);
  }

  template <class Visit>
  void for_each(Visit visit) {
    for (const LetterQueue& queue : slots_) queue.for_each(visit);
    for (Distant& entry : distant_) visit(entry.letter);
  }

 private:
  static constexpr std::int64_t horizon = 4096;

  struct Distant {
    std::int64_t due;
    std::uint64_t order;
    Letter letter;
  };

  static bool later(const Distant& a, const Distant& b) { return std::tie(a.due, a.order) > std::tie(b.due, b.order); }
  LetterQueue& slot(std::int64_t tick) { return slots_[static_cast<std::size_t>(tick % horizon)]; }

  LetterPool& pool_;
  std::vector<LetterQueue> slots_{static_cast<std::size_t>(horizon)};
  std::vector<Distant> distant_;
  std::int64_t now_ = 0;
  std::uint64_t sent_ = 0;
};

}  // namespace stance::detail
