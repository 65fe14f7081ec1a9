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
  if (ledger_.free_enclosures.empty()) {
    ledger_.enclosures.push_back(payload);
    ledger_.free_enclosures.reserve(std::bit_ceil(ledger_.enclosures.size()));  // so that no later sweep allocates
    return static_cast<Word>(ledger_.enclosures.size() - 1);
  }
  const Word number = ledger_.free_enclosures.back();
  ledger_.free_enclosures.pop_back();
  ledger_.enclosures[number] = payload;
  return number;
}

void PostOffice::discard(const Letter& letter) {
  if (static_cast<Type>(letter.type) == Type::object) ledger_.free_enclosures.push_back(letter.value);
}

void PostOffice::post(Letter letter, std::int64_t delay) {
  admit(letter);
  if (delay > 0) return wheel_.add(letter, delay);
  pool_.push(delay == left_over ? postponed_ : due_, letter);
}

void PostOffice::admit(Letter& letter) {
  letter.epoch = 0;
  if (!ledger_.cancellable->empty() && ledger_.cancellable->contains(signal(letter).set())) open(letter);
  ledger_.pending += letter.weight;
}

// Enters a letter in its account. One with no account has epoch 0.
void PostOffice::open(Letter& letter) {
  Account& entry = ledger_.accounts.open(letter.sender, signal(letter).set());
  ++entry.letters;
  entry.weight += letter.weight;
  letter.epoch = entry.epoch;
}

bool PostOffice::is_void(const Letter& letter) const {
  return letter.epoch != 0 && letter.epoch != ledger_.accounts.find(letter.sender, signal(letter).set()).epoch;
}

// Takes a letter out of its account, and so out of `cancel`'s reach. False if it is void, and is gone.
bool PostOffice::close(Letter& letter) {
  if (letter.epoch == 0) return true;
  Account& entry = ledger_.accounts.find(letter.sender, signal(letter).set());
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
  if (!ledger_.cancellable->contains(set)) make_cancellable(set);
  Account& entry = ledger_.accounts.find(sender, set);
  if (entry.letters == 0) return;
  ledger_.pending -= entry.weight;
  ledger_.voided += entry.letters;
  entry = {set, sender, std::max(entry.epoch + 1, 1U)};
  if (ledger_.voided > tolerated_waste + ledger_.pending) drop_void_letters();
}

void PostOffice::make_cancellable(std::uint64_t set) {
  ledger_.cancellable.edit().insert(set);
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
  if (ledger_.accounts.size() > tolerated_waste + 2 * ledger_.busy_accounts + ledger_.pending) drop_idle_accounts();
}

// From a round under way, a sender can withdraw only its mail to itself.
void PostOffice::begin_round() {
  round_.append(due_);
  if (ledger_.cancellable->empty()) return;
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
  ledger_.voided = 0;
}

// An account must outlast its void letters, so this cannot run during a round.
void PostOffice::drop_idle_accounts() {
  drop_void_letters();
  ledger_.accounts.drop_idle();
  ledger_.busy_accounts = ledger_.accounts.size();
}

void PostOffice::capture(Image& image) const {
  image.ledger = ledger_;
  wheel_.capture(image.wheel);
  image.due.clear();
  due_.copy_to_end_of(image.due);
  image.postponed.clear();
  postponed_.copy_to_end_of(image.postponed);
}

void PostOffice::restore(const Image& image) {
  ledger_ = image.ledger;
  wheel_.restore(image.wheel);
  pool_.assign(due_, image.due);
  pool_.assign(postponed_, image.postponed);
}

std::size_t PostOffice::Image::bytes() const {
  return bytes_of(ledger.enclosures) + bytes_of(ledger.free_enclosures) + ledger.accounts.bytes() + wheel.soon.bytes() +
         bytes_of(wheel.distant) + bytes_of(due) + bytes_of(postponed);
}

}  // namespace stance::detail
