#include "runtime/event_table.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace stance::detail {

void EventTable::declare(std::string_view event) {
  add_spelling(event);
  if (!entries_->declared.contains(event)) entries_.edit().declared.add(event, true);
}

void EventTable::add_chart(const Program& program) {
  for (const std::string& event : program.code.events.names()) declare(event);
  keeps_case_ = keeps_case_ || program.has_exact_names;
}

void EventTable::add_table(const EventTable& other) {
  for (const std::string& event : other.entries_->declared.names()) declare(event);
  keeps_case_ = keeps_case_ || other.keeps_case_;
}

void EventTable::add_spellings(const std::vector<std::string>& events) {
  for (const std::string& event : events) add_spelling(event);
  added_ += size_of(events);
}

std::uint64_t EventTable::case_sensitive_key(std::span<const Event> events) {
  std::uint64_t key = 0;
  for (const Event& event : events)
    key = mix(key + (text_of(event).empty() ? key_of(event) : hash_exactly(text_of(event))));
  return key;
}

void EventTable::add_spelling(std::string_view event) {
  if (!entries_->spellings.contains(event)) entries_.edit().spellings.add(event, true);
}

void EventTable::look_up(std::span<const Event> events, std::uint64_t sequence) {
  if (const auto known = entries_->numbers.find(sequence); known != entries_->numbers.end()) {
    latest_number_ = known->second;
  } else {
    for (const Event& event : events) add_spelling(event.name());
    Entries& entries = entries_.edit();
    std::vector<Event> spelt;
    for (const Event& event : events)
      spelt.push_back(keeps_case_ ? event : Event{entries.spellings.spelling(event.name())});
    if (entries.free_numbers.empty()) entries.free_numbers.push_back(append(entries.sets, {}));
    entries.numbers[sequence] = latest_number_ = entries.free_numbers.back();
    entries.free_numbers.pop_back();
    entries.sets[latest_number_] = std::make_shared<OwnedEvents>(spelt);
    if (!is_declared(*entries.sets[latest_number_])) ++added_;
  }
  latest_sequence_ = sequence;
}

bool EventTable::is_declared(const OwnedEvents& set) const {
  const std::span<const Event> events = set.with_label();
  return std::all_of(events.begin(), events.end(), [&](const Event& event) {
    return entries_->declared.place(key_of(event)) != NameTable<bool>::absent;
  });
}

void EventTable::drop_unused(const std::vector<bool>& is_in_use) {
  Entries& entries = entries_.edit();
  std::unordered_set<std::uint64_t> used_keys;
  entries.free_numbers.clear();
  for (std::uint32_t number = 0; number < entries.sets.size(); ++number) {
    std::shared_ptr<const OwnedEvents>& set = entries.sets[number];
    if (is_in_use[number]) {
      for (const Event& event : set->with_label()) used_keys.insert(key_of(event));
    } else if (set == nullptr || !is_declared(*set)) {
      set.reset();
      entries.free_numbers.push_back(number);
    }
  }
  std::erase_if(entries.numbers, [&](const auto& entry) { return entries.sets[entry.second] == nullptr; });
  const NameTable<bool> spellings = std::exchange(entries.spellings, {});
  for (const std::string& event : spellings.names()) {
    if (entries.declared.contains(event) || used_keys.contains(hash_name(event))) entries.spellings.add(event, true);
  }
  added_ = 0;
  latest_number_ = missing;
}

}  // namespace stance::detail
