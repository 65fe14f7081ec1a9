// A set of events, kept ready for matching.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stance/event.hpp"

namespace stance::detail {

/// SplitMix64's output function.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
  return bits ^ bits >> 31U;
}

/// Equal for the same events in the same order.
std::uint64_t sequence_key(std::span<const Event> events);
/// Equal for the same events in any order, as `cancel` compares them.
std::uint64_t set_key(std::span<const Event> events);

/// Owns its events' text, which stays put when the signal moves. After the first, a last event that starts with
/// `label_mark` is a *label*: no recipient sees it, and `cancel` goes by it alone.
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

  /// Reuses the memory that it has.
  void assign(std::span<const Event> events);

  std::span<const Event> events() const { return {events_.data(), visible_}; }
  std::span<const Event> with_label() const { return events_; }
  /// The keys of its events and of every event above them: all that a row may ask for.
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

/// Such as "Down+Attack".
std::string to_text(std::span<const Event> events);

}  // namespace stance::detail
