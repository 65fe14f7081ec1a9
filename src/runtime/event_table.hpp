// Numbers the sets of events that letters carry, so that a letter need not hold their text.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/copy_on_write.hpp"
#include "base/name_table.hpp"
#include "base/owned_events.hpp"
#include "ir/program.hpp"

namespace stance::detail {

class EventTable {
 public:
  /// Stores the spelling of each event that has none yet. An event always prints in its first spelling.
  void add_spellings(const std::vector<std::string>& events);
  /// The same for a chart's events. Once a chart has exact names, every event stays as it is sent.
  void add_chart(const Program& program);
  void add_table(const EventTable& other);
  const std::vector<std::string>& spellings() const { return entries_->spellings.names(); }

  /// Finds the set, or adds it, and returns its number. `sequence` is the events' sequence_key.
  std::uint32_t number(std::span<const Event> events, std::uint64_t sequence) {
    if (keeps_case_) sequence = case_sensitive_key(events);
    if (latest_number_ == missing || latest_sequence_ != sequence) look_up(events, sequence);
    return latest_number_;
  }
  /// The reference stays valid as the table grows.
  const OwnedEvents& operator[](std::uint32_t number) const { return *entries_->sets[number]; }

 private:
  static std::uint64_t case_sensitive_key(std::span<const Event> events);
  void add_spelling(std::string_view event);
  void look_up(std::span<const Event> events, std::uint64_t sequence);

  struct Entries {
    NameTable<bool> spellings;
    std::vector<std::shared_ptr<const OwnedEvents>> sets;
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  };

  CopyOnWrite<Entries> entries_;
  bool keeps_case_ = false;
  std::uint64_t latest_sequence_ = 0;  // a crowd tends to send the same letter many times over
  std::uint32_t latest_number_ = missing;
};

}  // namespace stance::detail
