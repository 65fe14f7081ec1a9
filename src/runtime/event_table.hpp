// Numbers the sets of events that letters carry, so that a letter need not hold their text.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "base/copy_on_write.hpp"
#include "base/limits.hpp"
#include "base/name_table.hpp"
#include "base/owned_events.hpp"
#include "ir/program.hpp"

namespace stance::detail {

/// An event always prints in its first spelling. The events that sheets name are *declared*, and are kept for good.
/// The game may send any number of others, so those are dropped when no letter needs them.
class EventTable {
 public:
  void declare(std::string_view event);
  /// Declares a chart's events. Once a chart has exact names, every event stays as it is sent.
  void add_chart(const Program& program);
  void add_table(const EventTable& other);
  /// Stores the spelling of each event that has none yet.
  void add_spellings(const std::vector<std::string>& events);
  const std::vector<std::string>& spellings() const { return entries_->spellings.names(); }

  /// Finds the set, or adds it, and returns its number. `sequence` is the events' sequence_key.
  std::uint32_t number(std::span<const Event> events, std::uint64_t sequence) {
    if (keeps_case_) sequence = case_sensitive_key(events);
    if (latest_number_ == missing || latest_sequence_ != sequence) look_up(events, sequence);
    return latest_number_;
  }
  /// The reference stays valid as the table grows.
  const OwnedEvents& operator[](std::uint32_t number) const { return *entries_->sets[number]; }
  /// All numbers are below this.
  std::size_t end() const { return entries_->sets.size(); }

  /// Whether so much has been added that `drop_unused` is worth a pass over this many letters.
  bool has_grown(std::uint64_t letters) const { return added_ > limits::unused_event_names + letters / 8; }
  /// Drops the sets and the spellings that are not declared, except those of the sets that are in use.
  void drop_unused(const std::vector<bool>& is_in_use);

 private:
  static std::uint64_t case_sensitive_key(std::span<const Event> events);
  void add_spelling(std::string_view event);
  void look_up(std::span<const Event> events, std::uint64_t sequence);
  bool is_declared(const OwnedEvents& set) const;

  struct Entries {
    NameTable<bool> spellings;
    NameTable<bool> declared;
    std::vector<std::shared_ptr<const OwnedEvents>> sets;  // null where a number is free
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    std::vector<std::uint32_t> free_numbers;
  };

  CopyOnWrite<Entries> entries_;
  std::uint32_t added_ = 0;  // since `drop_unused` last ran, not counting what is declared
  bool keeps_case_ = false;
  std::uint64_t latest_sequence_ = 0;  // a crowd tends to send the same letter many times over
  std::uint32_t latest_number_ = missing;
};

}  // namespace stance::detail
