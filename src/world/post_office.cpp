#include "world/post_office.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace stance::detail {
namespace {

// Waste is cleared only when it outgrows this and the live mail, so each piece costs a constant.
constexpr std::uint64_t tolerated_waste = 4096;

bool is_to_itself(const Letter& letter) { return letter.to_group == 0 && letter.to == letter.sender.number; }

}  // namespace

Word PostOffice::enclose(const Payload& payload) {
  if (free_enclosures_.empty()) {
    enclosures_.push_back(payload);
    free_enclosures_.reserve(std::bit_ceil(enclosures_.size()));  // so that no later sweep allocates
    return static_cast<Word>(enclosures_.size() - 1);
  }
  const Word number = free_enclosures_.back();
  free_enclosures_.pop_back();
  enclosures_[number] = payload;
  return number;
}

void PostOffice::discard(const Letter& letter) {
  if (static_cast<Type>(letter.type) == Type::object) free_enclosures_.push_back(letter.value);
}

void PostOffice::post(Letter letter, std::int64_t delay) {
  admit(letter);
  if (delay > 0) return wheel_.add(letter, delay);
  pool_.push(due_, letter);
}

void PostOffice::hold_over(Letter letter) {
  admit(letter);
  pool_.push(postponed_, letter);
}

void PostOffice::admit(Letter& letter) {
  letter.epoch = 0;
  if (!cancellable_.empty() && cancellable_.contains(signal(letter).set())) open(letter);
  pending_ += letter.weight;
}

// Enters a letter in its account. One with no account has epoch 0.
void PostOffice::open(Letter& letter) {
  Account& entry = account(letter);
  entry.epoch = std::max(entry.epoch, 1U);
  ++entry.letters;
  entry.weight += letter.weight;
  letter.epoch = entry.epoch;
}

bool PostOffice::is_void(const Letter& letter) { return letter.epoch != 0 && letter.epoch != account(letter).epoch; }

// Takes a letter out of its account, and so out of `cancel`'s reach. False if it is void, and is gone.
bool PostOffice::close(Letter& letter) {
  if (letter.epoch == 0) return true;
  Account& entry = account(letter);
  if (letter.epoch != entry.epoch) {
    discard(letter);
    return false;
  }
  --entry.letters;
  entry.weight -= letter.weight;
  letter.epoch = 0;
  return true;
}

void PostOffice::cancel(AgentId sender, std::uint64_t set) {
  if (cancellable_.insert(set).second) make_cancellable(set);
  const auto found = accounts_.find({sender.number, set});
  if (found == accounts_.end() || found->second.letters == 0) return;
  Account& entry = found->second;
  pending_ -= entry.weight;
  voided_ += entry.letters;
  entry = {.epoch = entry.epoch + 1};
  if (voided_ > tolerated_waste + pending_) drop_void_letters();
}

void PostOffice::make_cancellable(std::uint64_t set) {
  const auto enter = [&](Letter& letter) {
    if (signal(letter).set() == set) open(letter);
  };
  wheel_.for_each(enter);
  due_.for_each(enter);
  postponed_.for_each(enter);
  round_.for_each([&](Letter& letter) {
    if (letter.weight > 0 && is_to_itself(letter)) enter(letter);
  });
}

void PostOffice::advance() {
  due_.append(postponed_);
  wheel_.advance(due_);
  if (accounts_.size() > tolerated_waste + 2 * busy_accounts_ + pending_) drop_idle_accounts();
}

// From a round under way, a sender can withdraw only its mail to itself.
void PostOffice::begin_round() {
  round_.append(due_);
  if (cancellable_.empty()) return;
  pool_.filter(round_, [&](Letter& letter) { return is_to_itself(letter) || close(letter); });
}

const Letter* PostOffice::postpone() {
  pool_.filter(due_, [&](Letter& letter) { return !is_void(letter) || close(letter); });
  const Letter* first = due_.empty() ? nullptr : &due_.front();
  postponed_.append(due_);
  return first;
}

void PostOffice::drop_void_letters() {
  const auto keep = [&](Letter& letter) { return !is_void(letter) || close(letter); };
  wheel_.filter(keep);
  pool_.filter(due_, keep);
  pool_.filter(postponed_, keep);
  voided_ = 0;
}

// An account must outlast its void letters, so this cannot run during a round.
void PostOffice::drop_idle_accounts() {
  drop_void_letters();
  std::erase_if(accounts_, [](const auto& entry) { return entry.second.letters == 0; });
  busy_accounts_ = accounts_.size();
}

}  // namespace stance::detail
