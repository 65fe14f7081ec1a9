// Letters that wait for a later tick.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "world/letters.hpp"
#include "world/wheel.hpp"

namespace stance::detail {

/// A wheel, and a heap for the rare letter that waits beyond its horizon.
class TimingWheel {
  struct Distant {
    std::int64_t due;
    std::uint64_t order;
    Letter letter;
  };

 public:
  struct Image {
    Wheel<Letter>::Image soon;
    std::vector<Distant> distant;
    std::int64_t now = 0;
    std::uint64_t sent = 0;
  };

  explicit TimingWheel(LetterPool& pool) : soon_(pool) {}

  /// `delay` is at least 1.
  void add(const Letter& letter, std::int64_t delay) {
    if (delay < horizon) return soon_.push(slot_of(now_ + delay), letter);
    distant_.push_back({now_ + delay, sent_++, letter});
    std::push_heap(distant_.begin(), distant_.end(), later);
  }

  /// Moves on a tick, and appends the letters that fall due, in the order of sending.
  void advance(LetterQueue& due) {
    soon_.take(slot_of(++now_), due);
    // These join their slot before any nearer letter can be sent to it.
    while (!distant_.empty() && distant_.front().due - now_ < horizon) {
      std::pop_heap(distant_.begin(), distant_.end(), later);
      soon_.push(slot_of(distant_.back().due), distant_.back().letter);
      distant_.pop_back();
    }
  }

  template <class Keep>
  void filter(Keep keep) {
    soon_.for_each_slot([&](std::size_t slot, const LetterQueue& /*queue*/) { soon_.filter(slot, keep); });
    std::erase_if(distant_, [&](Distant& entry) { return !keep(entry.letter); });
    std::make_heap(distant_.begin(), distant_.end(), later);
  }

  template <class Visit>
  void for_each(Visit visit) {
    soon_.for_each_slot([&](std::size_t /*slot*/, const LetterQueue& queue) { queue.for_each(visit); });
    for (Distant& entry : distant_) visit(entry.letter);
  }

  /// Visits each letter, with the ticks that it has yet to wait, in the order of delivery.
  template <class Visit>
  void for_each_in_order(Visit visit) const {
    for (const bool wrapped : {false, true}) {
      soon_.for_each_slot([&](std::size_t slot, const LetterQueue& queue) {
        if ((slot < slot_of(now_)) != wrapped) return;
        const std::int64_t wait = static_cast<std::int64_t>(slot) - now_ % horizon + (wrapped ? horizon : 0);
        queue.for_each([&](const Letter& letter) { visit(letter, wait); });
      });
    }
    std::vector<Distant> sorted = distant_;
    std::sort(sorted.rbegin(), sorted.rend(), later);
    for (const Distant& entry : sorted) visit(entry.letter, entry.due - now_);
  }

  void capture(Image& image) const {
    soon_.capture(image.soon);
    std::tie(image.distant, image.now, image.sent) = std::tie(distant_, now_, sent_);
  }

  void restore(const Image& image) {
    soon_.restore(image.soon);
    std::tie(distant_, now_, sent_) = std::tie(image.distant, image.now, image.sent);
  }

 private:
  static bool later(const Distant& a, const Distant& b) { return std::tie(a.due, a.order) > std::tie(b.due, b.order); }

  Wheel<Letter> soon_;
  std::vector<Distant> distant_;
  std::int64_t now_ = 0;
  std::uint64_t sent_ = 0;
};

}  // namespace stance::detail
