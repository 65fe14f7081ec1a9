#include "runtime/event_table.hpp"

namespace stance::detail {

void SignalTable::learn_spellings(const std::vector<std::string>& events) {
  for (const std::string& event : events) learn_spelling(event);
}

void SignalTable::learn(const Program& program) {
  learn_spellings(program.code.events.names());
  keeps_case_ = keeps_case_ || program.is_statechart;
}

void SignalTable::learn(const SignalTable& other) {
  learn_spellings(other.spellings());
  keeps_case_ = keeps_case_ || other.keeps_case_;
}

std::uint64_t SignalTable::spelt_sequence(std::span<const Event> events) {
  std::uint64_t key = 0;
  for (const Event& event : events)
    key = mix(key + (text_of(event).empty() ? key_of(event) : hash_exactly(text_of(event))));
  return key;
}

void SignalTable::learn_spelling(std::string_view event) {
  if (!entries_->spellings.contains(event)) entries_.edit().spellings.add(event, true);
}

void SignalTable::look_up(std::span<const Event> events, std::uint64_t sequence) {
  if (const auto known = entries_->numbers.find(sequence); known != entries_->numbers.end()) {
    latest_number_ = known->second;
  } else {
    for (const Event& event : events) learn_spelling(event.name());
    Entries& entries = entries_.edit();
    std::vector<Event> spelt;
    for (const Event& event : events)
      spelt.push_back(keeps_case_ ? event : Event{entries.spellings.spelling(event.name())});
    entries.numbers[sequence] = latest_number_ = static_cast<std::uint32_t>(entries.signals.size());
    entries.signals.push_back(std::make_shared<Signal>(spelt));
  }
  latest_sequence_ = sequence;
}

}  // namespace stance::detail
