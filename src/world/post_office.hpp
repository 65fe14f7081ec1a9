// Keeps a world's undelivered mail.
#pragma once

#include <cstdint>
#include <deque>
#include <unordered_set>
#include <vector>

#include "runtime/event_table.hpp"
#include "runtime/execution_context.hpp"
#include "world/accounts.hpp"
#include "world/letters.hpp"
#include "world/timing_wheel.hpp"

namespace stance::detail {

/// The part of a post office that copies as it is.
struct Ledger {
  SignalTable signals;
  std::deque<Payload> enclosures;  // one must stay put while it is delivered
  std::vector<Word> free_enclosures;
  std::uint64_t pending = 0;
  Shared<std::unordered_set<std::uint64_t>> cancellable;
  Accounts accounts;
  std::uint64_t voided = 0;       // since void letters were last dropped
  std::size_t busy_accounts = 0;  // when idle ones were last dropped
};

/// The wait of a letter that was due on this tick, but has been left for the next.
inline constexpr std::int64_t left_over = -1;

/// `cancel` does not search the mail. Each sender has an *account* for each set of events that anyone has ever
/// cancelled; a letter notes the account's epoch, and cancelling starts a new one, which makes the older letters void.
class PostOffice {
 public:
  struct Image {
    Ledger ledger;
    TimingWheel::Image wheel;
    std::vector<Letter> due;
    std::vector<Letter> postponed;

    std::size_t bytes() const;
  };

  PostOffice() = default;
  PostOffice(const PostOffice&) = delete;
  PostOffice& operator=(const PostOffice&) = delete;
  ~PostOffice() = default;

  SignalTable& signals() { return ledger_.signals; }
  const SignalTable& signals() const { return ledger_.signals; }
  const Signal& signal(const Letter& letter) const { return ledger_.signals[letter.signal]; }

  /// Keeps a payload for a letter of Type::object, which holds the returned number as its value.
  Word enclose(const Payload& payload);
  /// The letter as its recipient gets it.
  Arrival arrival(const Letter& letter) const {
    const Signal& carried = signal(letter);
    const auto type = static_cast<Type>(letter.type);
    const Payload* payload = type == Type::object ? &ledger_.enclosures[letter.value] : nullptr;
    return {carried.events(), carried.keys(), letter.sender, type, letter.value, payload, true};
  }

  /// The same with its label, to be saved.
  Arrival contents(const Letter& letter) const {
    Arrival whole = arrival(letter);
    whole.events = signal(letter).with_label();
    return whole;
  }

  std::uint64_t pending() const { return ledger_.pending; }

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
        if (letter.epoch != 0 && !close(letter)) continue;
        ledger_.pending -= letter.weight;
        const Letter taken = letter;
        letter.weight = 0;  // it stays in the round until its block is done with
        deliver(taken) ? discard(taken) : post(taken, left_over);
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
      if (!is_void(letter)) visit(letter, wait);
    };
    due_.for_each([&](const Letter& letter) { visit_live(letter, 0); });
    postponed_.for_each([&](const Letter& letter) { visit_live(letter, left_over); });
    wheel_.for_each_in_order(visit_live);
  }

  // Not during a round.
  void capture(Image& image) const;
  void restore(const Image& image);

 private:
  void admit(Letter& letter);
  void discard(const Letter& letter);

  void open(Letter& letter);
  bool is_void(const Letter& letter) const;
  bool close(Letter& letter);
  void make_cancellable(std::uint64_t set);
  void begin_round();
  void drop_void_letters();
  void drop_idle_accounts();

  Ledger ledger_;
  LetterPool pool_;
  TimingWheel wheel_{pool_};
  LetterQueue round_;
  LetterQueue due_;
  LetterQueue postponed_;
};

}  // namespace stance::detail
