// Keeps a world's undelivered mail.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "base/stable_vector.hpp"
#include "runtime/commands.hpp"
#include "runtime/event_table.hpp"
#include "world/group.hpp"
#include "world/mail/cancel_index.hpp"
#include "world/timing_wheel.hpp"

namespace stance::detail {

/// A message that waits to be delivered. It is small, since a world may hold millions.
struct Letter {
  static Letter make(std::uint32_t to, bool to_group, AgentId sender, std::uint32_t events, Type type, Word value) {
    return {to, sender, value, 1, 0, events & 0xFFFFFFFU, static_cast<std::uint32_t>(type) & 7U, to_group};
  }
  bool is_to_sender() const { return to_group == 0 && to == sender.number; }

  std::uint32_t to;  // an agent's id, or a group's number
  AgentId sender;
  Word value;
  std::uint32_t weight;       // how many letters it counts as: one for each member of a group
  std::uint32_t generation;   // see MailQueue
  std::uint32_t events : 28;  // in the event table
  std::uint32_t type : 3;
  std::uint32_t to_group : 1;
};

/// A letter that waits for longer than the timing wheel reaches. There are few of these.
struct DistantLetter {
  std::int64_t due;
  std::uint64_t order;  // of sending
  Letter letter;

  static bool is_later(const DistantLetter& a, const DistantLetter& b) {
    return std::tie(a.due, a.order) > std::tie(b.due, b.order);
  }
};

/// The parts of a MailQueue that a snapshot copies as they are.
struct MailTables {
  EventTable event_table;
  StableVector<Payload> payloads;  // A payload must keep its address while it is delivered.
  std::vector<Word> free_payloads;
  std::uint64_t pending = 0;
  std::int64_t now = 0;
  std::vector<DistantLetter> distant;  // a heap, with the earliest first
  std::uint64_t distant_sent = 0;
  CopyOnWrite<std::unordered_set<std::uint64_t>> cancellable;
  CancelIndex cancel_index;
  std::uint64_t cancelled = 0;   // letters cancelled since drop_cancelled_letters last ran
  std::size_t live_entries = 0;  // the size of the index when its idle entries were last dropped
};

/// The wait of a letter that was due on this tick, but has been left for the next.
inline constexpr std::int64_t postponed_wait = -1;

/// `cancel` does not search the mail. The CancelIndex has an entry for each sender and each set of events that anyone
/// has ever cancelled. A letter notes its entry's generation. Cancelling starts a new generation, and a letter of an
/// older one is dropped when it is next seen.
class MailQueue {
 public:
  struct Snapshot {
    MailTables tables;
    TimingWheel<Letter>::Snapshot wheel;
    std::vector<Letter> due;
    std::vector<Letter> postponed;

    std::size_t bytes() const;
  };

  MailQueue() = default;
  MailQueue(const MailQueue&) = delete;
  MailQueue& operator=(const MailQueue&) = delete;
  ~MailQueue() = default;

  EventTable& event_table() { return tables_.event_table; }
  const EventTable& event_table() const { return tables_.event_table; }

  /// Keeps a payload for a letter of Type::object, which holds the returned number as its value.
  Word store_payload(const Payload& payload);
  /// The letter as its recipient gets it. A label is for saves only, and the recipient does not see it.
  IncomingMessage open(const Letter& letter, bool with_label = false) const {
    const OwnedEvents& events = events_of(letter);
    const auto type = static_cast<Type>(letter.type);
    const Payload* payload = type == Type::object ? &tables_.payloads[letter.value] : nullptr;
    return {with_label ? events.with_label() : events.events(),
            events.keys(),
            letter.sender,
            type,
            letter.value,
            payload,
            true};
  }

  std::uint64_t pending() const { return tables_.pending; }

  void post(const Letter& letter, std::int64_t delay) {
    if (delay <= 0 || delay >= horizon || letter.generation != 0 || !tables_.cancellable->empty())
      return post_anywhere(letter, delay);
    tables_.pending += letter.weight;
    wheel_.push(slot_of(tables_.now + delay), letter);
  }
  /// Makes a letter of a message from a save.
  Letter make_letter(std::uint32_t to, bool to_group, const IncomingMessage& message) {
    const std::uint32_t events = event_table().number(message.events, sequence_key(message.events));
    const Word value = message.type == Type::object ? store_payload(*message.payload) : message.value;
    return Letter::make(to, to_group, message.sender, events, message.type, value);
  }
  /// Posts a copy of a letter with no payload to each of the readers, except its sender.
  void post_to_others(Letter letter, std::span<const Word> readers, std::int64_t delay);
  void cancel(AgentId sender, std::uint64_t set);
  bool is_cancelled(const Letter& letter) const;

  /// Goes to the next tick, and makes that tick's letters due.
  void advance();
  bool has_due_mail() const { return !due_.empty(); }

  /// Delivers the letters that are due now. Those that `deliver` posts with no delay form the next round. If it returns
  /// false, the letter waits for the next tick. `look_ahead` sees each letter first, with some that follow it.
  template <class Expect, class Deliver>
  void run_round(Expect look_ahead, Deliver deliver) {
    round_.append(due_);
    // Once a round has begun, a sender can cancel only its mail to itself.
    const auto keep = [&](Letter& letter) { return letter.is_to_sender() || remove_from_index(letter); };
    if (!tables_.cancellable->empty()) pool_.filter(round_, keep);
    pool_.drain(round_, [&](std::span<Letter> letters) {
      for (std::size_t index = 0; index < letters.size(); ++index) {
        look_ahead(letters, index);
        Letter& letter = letters[index];
        if (letter.generation != 0 && !remove_from_index(letter)) continue;
        tables_.pending -= letter.weight;
        const Letter taken = letter;
        letter.weight = 0;  // This marks it as delivered, since it stays in the queue until its block is freed.
        deliver(taken) ? discard(taken) : post(taken, postponed_wait);
      }
    });
  }

  /// Leaves what is still due for the next tick. Returns the first such letter, if there is one.
  const Letter* postpone();

  /// Visits each letter that is not cancelled, with the ticks that it has yet to wait, in the order of delivery.
  /// Posting them in that order makes an equal queue.
  template <class Visit>
  void for_each(Visit visit) const {
    const auto visit_live = [&](const Letter& letter, std::int64_t wait) {
      if (!is_cancelled(letter)) visit(letter, wait);
    };
    due_.for_each([&](const Letter& letter) { visit_live(letter, 0); });
    postponed_.for_each([&](const Letter& letter) { visit_live(letter, postponed_wait); });
    const std::int64_t now = tables_.now;
    for (const bool wrapped : {false, true}) {
      wheel_.for_each_slot([&](std::size_t slot, const PooledQueue<Letter>& queue) {
        if ((slot < slot_of(now)) != wrapped) return;
        const std::int64_t wait = static_cast<std::int64_t>(slot) - now % horizon + (wrapped ? horizon : 0);
        queue.for_each([&](const Letter& letter) { visit_live(letter, wait); });
      });
    }
    std::vector<DistantLetter> sorted = tables_.distant;
    std::sort(sorted.rbegin(), sorted.rend(), DistantLetter::is_later);
    for (const DistantLetter& entry : sorted) visit_live(entry.letter, entry.due - now);
  }

  // These five must not be called during a round.

  /// Drops all letters.
  void clear();
  /// Drops the letters that are addressed to one of these agents by its id.
  void drop_letters_to(const Group& agents);
  /// Now and then, it drops the events from C++ that no letter carries any more.
  void drop_unused_names();
  void capture(Snapshot& snapshot) const;
  void restore(const Snapshot& snapshot);

 private:
  void post_anywhere(Letter letter, std::int64_t delay);
  void discard(const Letter& letter);

  const OwnedEvents& events_of(const Letter& letter) const { return tables_.event_table[letter.events]; }
  void add_to_index(Letter& letter);
  bool remove_from_index(Letter& letter);
  void make_cancellable(std::uint64_t set);
  void drop_cancelled_letters();
  template <class Keep>
  void filter(Keep keep);

  MailTables tables_;
  BlockPool<Letter> pool_;
  TimingWheel<Letter> wheel_{pool_};
  PooledQueue<Letter> round_;
  PooledQueue<Letter> due_;
  PooledQueue<Letter> postponed_;
};

}  // namespace stance::detail
