// Numbers the sets of events that letters carry, so that a letter need not hold their text.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "chart/name_table.hpp"
#include "chart/signal.hpp"

namespace stance::detail {

class SignalTable {
 public:
  /// Settles how these events print, where that is not settled already.
  void learn_spellings(const std::vector<std::string>& events);

  /// `sequence` is the events' sequence_key.
  std::uint32_t number(std::span<const Event> events, std::uint64_t sequence) {
    if (latest_ == nullptr || latest_->sequence() != sequence) look_up(events, sequence);
    return latest_number_;
  }
  /// It stays put as the table grows.
  const Signal& operator[](std::uint32_t number) const { return *signals_[number]; }

 private:
  void look_up(std::span<const Event> events, std::uint64_t sequence);

  NameTable<bool> spellings_;
  std::vector<std::shared_ptr<const Signal>> signals_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  const Signal* latest_ = nullptr;  // a crowd tends to send the same letter many times over
  std::uint32_t latest_number_ = 0;
};

}  // namespace stance::detail
