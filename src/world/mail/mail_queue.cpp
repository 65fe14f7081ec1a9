#include "world/mail/mail_queue.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace stance::detail {
namespace {

// Waste is cleared only when it outgrows this and the live mail, so each piece costs a constant.
constexpr std::uint64_t tolerated_garbage = 4096;

bool is_to_itself(const Letter& letter) { return letter.to_group == 0 && letter.to == letter.sender.number; }

}  // namespace

Word MailQueue::store_payload(const Payload& payload) {
  if (tables_.free_payloads.empty()) {
    tables_.payloads.push_back(payload);
    tables_.free_payloads.reserve(std::bit_ceil(tables_.payloads.size()));  // so that no later sweep allocates
    return static_cast<Word>(tables_.payloads.size() - 1);
  }
  const Word number = tables_.free_payloads.back();
  tables_.free_payloads.pop_back();
  tables_.payloads[number] = payload;
  return number;
}

void MailQueue::discard(const Letter& letter) {
  if (static_cast<Type>(letter.type) == Type::object) tables_.free_payloads.push_back(letter.value);
}

void MailQueue::post(Letter letter, std::int64_t delay) {
  count_in(letter);
  if (delay > 0) return wheel_.add(letter, delay);
  pool_.push(delay == postponed_wait ? postponed_ : due_, letter);
}

void MailQueue::count_in(Letter& letter) {
  letter.generation = 0;
  if (!tables_.cancellable->empty() && tables_.cancellable->contains(events_of(letter).set())) add_to_index(letter);
  tables_.pending += letter.weight;
}

// Enters a letter in its entry. One with no entry has generation 0.
void MailQueue::add_to_index(Letter& letter) {
  CancelEntry& entry = tables_.cancel_index.open(letter.sender, events_of(letter).set());
  ++entry.letters;
  entry.weight += letter.weight;
  letter.generation = entry.generation;
}

bool MailQueue::is_cancelled(const Letter& letter) const {
  return letter.generation != 0 &&
         letter.generation != tables_.cancel_index.find(letter.sender, events_of(letter).set()).generation;
}

// Takes a letter out of its entry, and so out of `cancel`'s reach. False if it is void, and is gone.
bool MailQueue::remove_from_index(Letter& letter) {
  if (letter.generation == 0) return true;
  CancelEntry& entry = tables_.cancel_index.find(letter.sender, events_of(letter).set());
  if (letter.generation != entry.generation) {
    discard(letter);
    return false;
  }
  --entry.letters;
  entry.weight -= letter.weight;
  letter.generation = 0;
  return true;
}

void MailQueue::cancel(AgentId sender, std::uint64_t set) {
  if (!tables_.cancellable->contains(set)) make_cancellable(set);
  CancelEntry& entry = tables_.cancel_index.find(sender, set);
  if (entry.letters == 0) return;
  tables_.pending -= entry.weight;
  tables_.cancelled += entry.letters;
  entry = {set, sender, std::max(entry.generation + 1, 1U)};
  if (tables_.cancelled > tolerated_garbage + tables_.pending) drop_cancelled_letters();
}

void MailQueue::make_cancellable(std::uint64_t set) {
  tables_.cancellable.edit().insert(set);
  const auto enter = [&](Letter& letter) {
    if (events_of(letter).set() == set) add_to_index(letter);
  };
  wheel_.for_each(enter);
  due_.for_each(enter);
  postponed_.for_each(enter);
  round_.for_each([&](Letter& letter) {
    if (letter.weight > 0 && is_to_itself(letter)) enter(letter);
  });
}

void MailQueue::advance() {
  due_.append(postponed_);
  wheel_.advance(due_);
  if (tables_.cancel_index.size() > tolerated_garbage + 2 * tables_.live_entries + tables_.pending) drop_idle_entries();
}

// From a round under way, a sender can withdraw only its mail to itself.
void MailQueue::begin_round() {
  round_.append(due_);
  if (tables_.cancellable->empty()) return;
  pool_.filter(round_, [&](Letter& letter) { return is_to_itself(letter) || remove_from_index(letter); });
}

const Letter* MailQueue::postpone() {
  pool_.filter(due_, [&](Letter& letter) { return !is_cancelled(letter) || remove_from_index(letter); });
  const Letter* first = due_.empty() ? nullptr : &due_.front();
  postponed_.append(due_);
  return first;
}

void MailQueue::drop_cancelled_letters() {
  const auto keep = [&](Letter& letter) { return !is_cancelled(letter) || remove_from_index(letter); };
  wheel_.filter(keep);
  pool_.filter(due_, keep);
  pool_.filter(postponed_, keep);
  tables_.cancelled = 0;
}

// An entry must outlast its void letters, so this cannot run during a round.
void MailQueue::drop_idle_entries() {
  drop_cancelled_letters();
  tables_.cancel_index.drop_idle();
  tables_.live_entries = tables_.cancel_index.size();
}

void MailQueue::capture(Snapshot& snapshot) const {
  snapshot.tables = tables_;
  wheel_.capture(snapshot.wheel);
  snapshot.due.clear();
  due_.copy_to_end_of(snapshot.due);
  snapshot.postponed.clear();
  postponed_.copy_to_end_of(snapshot.postponed);
}

void MailQueue::restore(const Snapshot& snapshot) {
  tables_ = snapshot.tables;
  wheel_.restore(snapshot.wheel);
  pool_.assign(due_, snapshot.due);
  pool_.assign(postponed_, snapshot.postponed);
}

std::size_t MailQueue::Snapshot::bytes() const {
  return bytes_of(tables.payloads) + bytes_of(tables.free_payloads) + tables.cancel_index.bytes() + wheel.soon.bytes() +
         bytes_of(wheel.distant) + bytes_of(due) + bytes_of(postponed);
}

}  // namespace stance::detail
