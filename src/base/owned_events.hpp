// The events of one message, with their own copy of the text and with the hashes that matching needs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stance/detail/words.hpp"
#include "stance/event.hpp"

namespace stance::detail {

/// Returns a hash that is equal for the same events in the same order.
std::uint64_t sequence_key(std::span<const Event> events);
/// Returns a hash that is equal for the same events in any order. `cancel` compares these.
std::uint64_t set_key(std::span<const Event> events);

/// The text keeps its address when the object is moved. If there are several events and the last starts with
/// `label_mark`, that one is a *label*. No recipient sees a label, and `cancel` compares only the label.
class OwnedEvents {
 public:
  static constexpr char label_mark = '#';

  OwnedEvents() = default;
  explicit OwnedEvents(std::span<const Event> events) { assign(events); }
  OwnedEvents(const OwnedEvents& other) : OwnedEvents(other.with_label()) {}
  OwnedEvents(OwnedEvents&&) = default;
  OwnedEvents& operator=(const OwnedEvents&) = delete;
  OwnedEvents& operator=(OwnedEvents&&) = default;
  ~OwnedEvents() = default;

  /// Replaces the events, reusing the memory.
  void assign(std::span<const Event> events);
  /// Sets memory aside for a usual message.
  void reserve() {
    text_.reserve(16 * EventSet::capacity);
    events_.reserve(EventSet::capacity);
    keys_.reserve(2 * EventSet::capacity);
  }

  std::span<const Event> events() const { return {events_.data(), visible_}; }
  std::span<const Event> with_label() const { return events_; }
  /// Returns the hashes that a rule can match: those of the events, and of their parents, such as `Hit` for `Hit.fire`.
  std::span<const std::uint64_t> keys() const { return keys_; }
  std::uint64_t sequence() const { return sequence_; }
  std::uint64_t set() const { return set_; }

 private:
  std::vector<char> text_;
  std::vector<Event> events_;
  std::size_t visible_ = 0;
  std::vector<std::uint64_t> keys_;
  std::uint64_t sequence_ = 0;
  std::uint64_t set_ = 0;
};

/// Returns text such as "Down+Attack".
std::string to_text(std::span<const Event> events);

}  // namespace stance::detail
