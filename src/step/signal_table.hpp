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
  std::uint32_t number(std::span<const Event> events, std::uint64_t sequence);
  /// It stays put as the table grows.
  const Signal& operator[](std::uint32_t number) const { return *signals_[number]; }

 private:
  NameTable<bool> spellings_;
  std::vector<std::shared_ptr<const Signal>> signals_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

}  // namespace stance::detail
