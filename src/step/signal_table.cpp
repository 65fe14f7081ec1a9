#include "step/signal_table.hpp"

namespace stance::detail {

void SignalTable::learn_spellings(const std::vector<std::string>& events) {
  for (const std::string& event : events) spellings_.add(event, true);
}

std::uint32_t SignalTable::number(std::span<const Event> events, std::uint64_t sequence) {
  const auto [entry, is_new] = numbers_.try_emplace(sequence, static_cast<std::uint32_t>(signals_.size()));
  if (is_new) {
    for (const Event& event : events) spellings_.add(event.name(), true);
    std::vector<Event> spelt;
    for (const Event& event : events) spelt.emplace_back(spellings_.spelling(event.name()));
    signals_.push_back(std::make_shared<Signal>(spelt));
  }
  return entry->second;
}

}  // namespace stance::detail
