// Numbers the sets of events that letters carry, so that a letter need not hold their text.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "chart/name_table.hpp"
#include "chart/shared.hpp"
#include "chart/signal.hpp"

namespace stance::detail {

class SignalTable {
 public:
  /// Settles how these events print, where that is not settled already.
  void learn_spellings(const std::vector<std::string>& events);
  void learn_spelling(std::string_view event);
  const std::vector<std::string>& spellings() const { return entries_->spellings.names(); }

  /// `sequence` is the events' sequence_key.
  std::uint32_t number(std::span<const Event> events, std::uint64_t sequence) {
    if (latest_ == nullptr || latest_->sequence() != sequence) look_up(events, sequence);
    return latest_number_;
  }
  /// It stays put as the table grows.
  const Signal& operator[](std::uint32_t number) const { return *entries_->signals[number]; }

 private:
  void look_up(std::span<const Event> events, std::uint64_t sequence);

  struct Entries {
    NameTable<bool> spellings;
    std::vector<std::shared_ptr<const Signal>> signals;
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  };

  Shared<Entries> entries_;
  const Signal* latest_ = nullptr;  // a crowd tends to send the same letter many times over
  std::uint32_t latest_number_ = 0;
};

}  // namespace stance::detail
