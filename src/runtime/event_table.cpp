#include "runtime/event_table.hpp"

namespace stance::detail {

void EventTable::add_spellings(const std::vector<std::string>& events) {
  for (const std::string& event : events) add_spelling(event);
}

void EventTable::add_chart(const Program& program) {
  add_spellings(program.code.events.names());
  keeps_case_ = keeps_case_ || program.has_exact_names;
}

void EventTable::add_table(const EventTable& other) {
  add_spellings(other.spellings());
  keeps_case_ = keeps_case_ || other.keeps_case_;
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
    entries.numbers[sequence] = latest_number_ = static_cast<std::uint32_t>(entries.sets.size());
    entries.sets.push_back(std::make_shared<OwnedEvents>(spelt));
  }
  latest_sequence_ = sequence;
}

}  // namespace stance::detail
