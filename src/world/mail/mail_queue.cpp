#include "world/mail/mail_queue.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace stance::detail {
namespace {

// Cancelled letters and idle entries are dropped only once they outnumber this plus the live mail, so each costs O(1).
constexpr std::uint64_t tolerated_garbage = 4096;

}  // namespace

Word MailQueue::store_payload(const Payload& payload) {
  if (tables_.free_payloads.empty()) {
    tables_.payloads.emplace_back(payload);
    tables_.free_payloads.reserve(std::bit_ceil(tables_.payloads.size()));  // so that `discard` never allocates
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

void MailQueue::post_anywhere(Letter letter, std::int64_t delay) {
  letter.generation = 0;
  if (!tables_.cancellable->empty() && tables_.cancellable->contains(events_of(letter).set())) add_to_index(letter);
  tables_.pending += letter.weight;
  if (delay <= 0) return pool_.push(delay == postponed_wait ? postponed_ : due_, letter);
  if (delay < horizon) return wheel_.push(slot_of(tables_.now + delay), letter);
  tables_.distant.push_back({tables_.now + delay, tables_.distant_sent++, letter});
  std::push_heap(tables_.distant.begin(), tables_.distant.end(), DistantLetter::is_later);
}

void MailQueue::post_to_others(Letter letter, std::span<const Word> readers, std::int64_t delay) {
  const bool needs_no_timer_or_index = delay == 0 && tables_.cancellable->empty();
  for (const Word reader : readers) {
    if (reader == letter.sender.number) continue;
    letter.to = reader;
    if (needs_no_timer_or_index) {
      pool_.push(due_, letter);
      ++tables_.pending;
    } else {
      post(letter, delay);
    }
  }
}

// Counts a letter in its entry of the index. A letter that is in no entry has generation 0.
void MailQueue::add_to_index(Letter& letter) {
  CancelEntry& entry = tables_.cancel_index.find_or_add(letter.sender, events_of(letter).set());
  ++entry.letters;
  entry.weight += letter.weight;
  letter.generation = entry.generation;
}

bool MailQueue::is_cancelled(const Letter& letter) const {
  return letter.generation != 0 &&
         letter.generation != tables_.cancel_index.find(letter.sender, events_of(letter).set()).generation;
}

// Takes a letter out of its entry, so that it can no longer be cancelled. Discards it and returns false if it was.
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
  const auto index_if_in_set = [&](Letter& letter) {
    if (events_of(letter).set() == set) add_to_index(letter);
  };
  wheel_.for_each_slot(
      [&](std::size_t /*slot*/, const PooledQueue<Letter>& queue) { queue.for_each(index_if_in_set); });
  for (DistantLetter& entry : tables_.distant) index_if_in_set(entry.letter);
  due_.for_each(index_if_in_set);
  postponed_.for_each(index_if_in_set);
  round_.for_each([&](Letter& letter) {
    if (letter.weight > 0 && letter.is_to_sender()) index_if_in_set(letter);
  });
}

void MailQueue::advance() {
  due_.append(postponed_);
  wheel_.take(slot_of(++tables_.now), due_);
  // A distant letter joins its slot before any later letter can be sent to that slot, which keeps the order of sending.
  for (auto& heap = tables_.distant; !heap.empty() && heap.front().due - tables_.now < horizon; heap.pop_back()) {
    std::pop_heap(heap.begin(), heap.end(), DistantLetter::is_later);
    wheel_.push(slot_of(heap.back().due), heap.back().letter);
  }
  if (tables_.cancel_index.size() <= tolerated_garbage + 2 * tables_.live_entries + tables_.pending) return;
  // An entry must outlast its cancelled letters, so they go first. This could not be done during a round.
  drop_cancelled_letters();
  tables_.cancel_index.drop_idle();
  tables_.live_entries = tables_.cancel_index.size();
}

const Letter* MailQueue::postpone() {
  pool_.filter(due_, [&](Letter& letter) { return !is_cancelled(letter) || remove_from_index(letter); });
  const Letter* first = due_.empty() ? nullptr : &due_.front();
  postponed_.append(due_);
  return first;
}

template <class Keep>
void MailQueue::filter(Keep keep) {
  wheel_.for_each_slot([&](std::size_t slot, const PooledQueue<Letter>& /*queue*/) { wheel_.filter(slot, keep); });
  std::erase_if(tables_.distant, [&](DistantLetter& entry) { return !keep(entry.letter); });
  std::make_heap(tables_.distant.begin(), tables_.distant.end(), DistantLetter::is_later);
  pool_.filter(due_, keep);
  pool_.filter(postponed_, keep);
  tables_.cancelled = 0;
}

void MailQueue::drop_cancelled_letters() {
  filter([&](Letter& letter) { return !is_cancelled(letter) || remove_from_index(letter); });
}

void MailQueue::clear() {
  filter([&](Letter& letter) {
    if (remove_from_index(letter)) discard(letter);
    return false;
  });
  tables_.pending = 0;
}

void MailQueue::drop_letters_to(const Group& agents) {
  filter([&](Letter& letter) {
    if (!is_cancelled(letter) && (letter.to_group != 0 || !agents.contains({letter.to}))) return true;
    if (!remove_from_index(letter)) return false;
    tables_.pending -= letter.weight;
    discard(letter);
    return false;
  });
}

void MailQueue::drop_unused_names() {
  const bool has_many_cancellable = tables_.cancellable->size() > tolerated_garbage + 2 * tables_.pending;
  if (!has_many_cancellable && !tables_.event_table.has_grown(tables_.pending)) return;
  drop_cancelled_letters();
  std::vector<bool> is_in_use(tables_.event_table.end());
  std::unordered_set<std::uint64_t> sets;
  for_each([&](const Letter& letter, std::int64_t /*wait*/) {
    if (!is_in_use[letter.events]) sets.insert(events_of(letter).set());
    is_in_use[letter.events] = true;
  });
  tables_.event_table.drop_unused(is_in_use);
  if (has_many_cancellable)
    std::erase_if(tables_.cancellable.edit(), [&](std::uint64_t set) { return !sets.contains(set); });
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
  return bytes_of(tables.payloads) + bytes_of(tables.free_payloads) + tables.cancel_index.bytes() + wheel.bytes() +
         bytes_of(tables.distant) + bytes_of(due) + bytes_of(postponed);
}

}  // namespace stance::detail
