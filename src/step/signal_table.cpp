#include "step/signal_table.hpp"

namespace stance::detail {

void SignalTable::learn_spellings(const std::vector<std::string>& events) {
  for (const std::string& event : events) spellings_.add(event, true);
}

void SignalTable::look_up(std::span<const Event> events, std::uint64_t sequence) {
  const auto [entry, is_new] = numbers_.try_emplace(sequence, static_cast<std::uint32_t>(signals_.size()));
  if (is_new) {
    for (const Event& event : events) spellings_.add(event.name(), true);
    std::vector<Event> spelt;
    for (const Event& event : events) spelt.emplace_back(spellings_.spelling(event.name()));
    signals_.push_back(std::make_shared<Signal>(spelt));
  }
  latest_number_ = entry->second;
  latest_ = signals_[latest_number_].get();
}

}  // namespace stance::detail
