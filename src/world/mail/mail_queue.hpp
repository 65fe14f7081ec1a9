// Keeps a world's undelivered mail.
#pragma once

#include <cstdint>
#include <deque>
#include <unordered_set>
#include <vector>

#include "runtime/commands.hpp"
#include "runtime/event_table.hpp"
#include "world/mail/cancel_index.hpp"
#include "world/mail/letter_wheel.hpp"

namespace stance::detail {

/// The part of a post office that copies as it is.
struct MailTables {
  EventTable event_table;
  std::deque<Payload> payloads;  // one must stay put while it is delivered
  std::vector<Word> free_payloads;
  std::uint64_t pending = 0;
  CopyOnWrite<std::unordered_set<std::uint64_t>> cancellable;
  CancelIndex cancel_index;
  std::uint64_t cancelled = 0;   // since void letters were last dropped
  std::size_t live_entries = 0;  // when idle ones were last dropped
};

/// The wait of a letter that was due on this tick, but has been left for the next.
inline constexpr std::int64_t postponed_wait = -1;

/// `cancel` does not search the mail. Each sender has an *entry* for each set of events that anyone has ever
/// cancelled; a letter notes the entry's generation, and cancelling starts a new one, which makes the older letters
/// void.
class MailQueue {
 public:
  struct Snapshot {
    MailTables tables;
    LetterWheel::Snapshot wheel;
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

  void post(Letter letter, std::int64_t delay);
  void cancel(AgentId sender, std::uint64_t set);

  /// Moves on a tick.
  void advance();
  bool has_due_mail() const { return !due_.empty(); }

  /// Hands over the letters that are due now. Those that `deliver` posts with no delay form the next round. If it
  /// returns false, the letter waits for the next tick. `expect` is shown each letter and some that follow it.
  template <class Expect, class Deliver>
  void run_round(Expect expect, Deliver deliver) {
    begin_round();
    pool_.drain(round_, [&](std::span<Letter> letters) {
      for (std::size_t index = 0; index < letters.size(); ++index) {
        expect(letters, index);
        Letter& letter = letters[index];
        if (letter.generation != 0 && !remove_from_index(letter)) continue;
        tables_.pending -= letter.weight;
        const Letter taken = letter;
        letter.weight = 0;  // it stays in the round until its block is done with
        deliver(taken) ? discard(taken) : post(taken, postponed_wait);
      }
    });
  }

  /// Leaves what is still due for the next tick. Returns the first such letter, if there is one.
  const Letter* postpone();

  /// Visits each live letter, with the ticks that it has yet to wait, in the order of delivery. Posting them so makes
  /// an equal post office.
  template <class Visit>
  void for_each(Visit visit) const {
    const auto visit_live = [&](const Letter& letter, std::int64_t wait) {
      if (!is_cancelled(letter)) visit(letter, wait);
    };
    due_.for_each([&](const Letter& letter) { visit_live(letter, 0); });
    postponed_.for_each([&](const Letter& letter) { visit_live(letter, postponed_wait); });
    wheel_.for_each_in_order(visit_live);
  }

  // Not during a round.
  void capture(Snapshot& snapshot) const;
  void restore(const Snapshot& snapshot);

 private:
  void count_in(Letter& letter);
  void discard(const Letter& letter);

  const OwnedEvents& events_of(const Letter& letter) const { return tables_.event_table[letter.events]; }
  void add_to_index(Letter& letter);
  bool is_cancelled(const Letter& letter) const;
  bool remove_from_index(Letter& letter);
  void make_cancellable(std::uint64_t set);
  void begin_round();
  void drop_cancelled_letters();
  void drop_idle_entries();

  MailTables tables_;
  LetterPool pool_;
  LetterWheel wheel_{pool_};
  LetterQueue round_;
  LetterQueue due_;
  LetterQueue postponed_;
};

}  // namespace stance::detail
