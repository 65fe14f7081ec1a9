// Letters that wait for a later tick.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "ir/code.hpp"
#include "world/timing_wheel.hpp"

namespace stance::detail {

/// A message while it waits. It is small, since a world may hold millions.
struct Letter {
  static Letter make(std::uint32_t to, bool to_group, AgentId sender, std::uint32_t events, Type type, Word value) {
    return {to, sender, value, 1, 0, events & 0xFFFFFFFU, static_cast<std::uint32_t>(type) & 7U, to_group};
  }

  std::uint32_t to;  // an agent's id, or a group's number
  AgentId sender;
  Word value;
  std::uint32_t weight;       // how many letters it counts as: one for each member of a group
  std::uint32_t generation;   // see MailQueue
  std::uint32_t events : 28;  // in the event table
  std::uint32_t type : 3;
  std::uint32_t to_group : 1;
};

using LetterQueue = PooledQueue<Letter>;
using LetterPool = BlockPool<Letter>;

/// A wheel, and a heap for the rare letter that waits beyond its horizon.
class LetterWheel {
  struct Distant {
    std::int64_t due;
    std::uint64_t order;
    Letter letter;
  };

 public:
  struct Snapshot {
    TimingWheel<Letter>::Snapshot soon;
    std::vector<Distant> distant;
    std::int64_t now = 0;
    std::uint64_t sent = 0;
  };

  explicit LetterWheel(LetterPool& pool) : soon_(pool) {}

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

  void capture(Snapshot& snapshot) const {
    soon_.capture(snapshot.soon);
    std::tie(snapshot.distant, snapshot.now, snapshot.sent) = std::tie(distant_, now_, sent_);
  }

  void restore(const Snapshot& snapshot) {
    soon_.restore(snapshot.soon);
    std::tie(distant_, now_, sent_) = std::tie(snapshot.distant, snapshot.now, snapshot.sent);
  }

 private:
  static bool later(const Distant& a, const Distant& b) { return std::tie(a.due, a.order) > std::tie(b.due, b.order); }

  TimingWheel<Letter> soon_;
  std::vector<Distant> distant_;
  std::int64_t now_ = 0;
  std::uint64_t sent_ = 0;
};

}  // namespace stance::detail
