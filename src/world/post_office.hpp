// Keeps a world's undelivered mail.
#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "step/signal_table.hpp"
#include "world/letters.hpp"
#include "world/timing_wheel.hpp"

namespace stance::detail {

/// `cancel` does not search the mail. Each sender has an *account* for each set of events that anyone has ever
/// cancelled; a letter notes the account's epoch, and cancelling starts a new one, which makes the older letters void.
class PostOffice {
 public:
  PostOffice() = default;
  PostOffice(const PostOffice&) = delete;
  PostOffice& operator=(const PostOffice&) = delete;
  ~PostOffice() = default;

  SignalTable& signals() { return signals_; }
  const Signal& signal(const Letter& letter) const { return signals_[letter.signal]; }

  /// Keeps a payload for a letter of Type::object, which holds the returned number as its value.
  Word enclose(const Payload& payload);
  const Payload& enclosure(const Letter& letter) const { return enclosures_[letter.value]; }

  std::uint64_t pending() const { return pending_; }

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
        pending_ -= letter.weight;
        const Letter taken = letter;
        letter.weight = 0;  // it stays in the round until its block is done with
        deliver(taken) ? discard(taken) : hold_over(taken);
      }
    });
  }

  /// Leaves what is still due for the next tick. Returns the first such letter, if there is one.
  const Letter* postpone();

 private:
  struct Account {
    std::uint32_t epoch = 0;
    std::uint32_t letters = 0;
    std::uint64_t weight = 0;
  };

  using AccountKey = std::pair<std::uint32_t, std::uint64_t>;  // sender and set
  struct AccountHash {
    std::size_t operator()(const AccountKey& key) const { return static_cast<std::size_t>(key.first + key.second); }
  };

  Account& account(const Letter& letter) { return accounts_[{letter.sender.number, signal(letter).set()}]; }
  void admit(Letter& letter);
  void discard(const Letter& letter);
  void hold_over(Letter letter);
  void open(Letter& letter);
  bool is_void(const Letter& letter);
  bool close(Letter& letter);
  void make_cancellable(std::uint64_t set);
  void begin_round();
  void drop_void_letters();
  void drop_idle_accounts();

  SignalTable signals_;
  std::deque<Payload> enclosures_;  // one must stay put while it is delivered
  std::vector<Word> free_enclosures_;

  LetterPool pool_;
  TimingWheel wheel_{pool_};
  LetterQueue round_;
  LetterQueue due_;
  LetterQueue postponed_;
  std::uint64_t pending_ = 0;

  std::unordered_set<std::uint64_t> cancellable_;
  std::unordered_map<AccountKey, Account, AccountHash> accounts_;
  std::uint64_t voided_ = 0;       // since void letters were last dropped
  std::size_t busy_accounts_ = 0;  // when idle ones were last dropped
};

}  // namespace stance::detail
