// The names of things that happen, alone and in sets.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "stance/detail/hash.hpp"
#include "stance/result.hpp"

namespace stance {

/// An event, the same in every chart. Text ignores ASCII case; the number 3, an enum of value 3 and "3" are one event.
/// Like a string_view, an Event borrows its text. Stance copies what it keeps.
class Event {
 public:
  constexpr Event() = default;
  constexpr Event(std::string_view name) : key_(detail::hash_name(name)), text_(name) {}
  constexpr Event(const char* name) : Event(std::string_view{name}) {}
  Event(const std::string& name) : Event(std::string_view{name}) {}

  template <detail::Numbered Number>
  constexpr Event(Number number)
      : key_(detail::hash_number(static_cast<std::int64_t>(number))), number_(static_cast<std::int64_t>(number)) {}

  /// The text it was made from, or its number in digits.
  std::string name() const;

  /// Whether this is `other` or lies under it, as `Hit.fire` lies under `Hit`.
  constexpr bool is(const Event& other) const {
    bool found = key_ == other.key_;
    detail::for_each_parent_key(text_, [&](std::uint64_t key) { found = found || key == other.key_; });
    return found;
  }

  friend constexpr bool operator==(const Event& a, const Event& b) { return a.key_ == b.key_; }

 private:
  friend struct detail::Access;

  std::uint64_t key_ = 0;
  std::string_view text_;
  std::int64_t number_ = 0;
};

/// The events that one message carries, such as `{Key::down, Key::attack}`. One event converts to a set.
class EventSet {
 public:
  static constexpr std::size_t capacity = 16;

  constexpr EventSet() = default;
  constexpr EventSet(std::initializer_list<Event> events) {
    for (const Event& event : events) add(event);
  }
  template <class T>
  requires std::is_convertible_v<const T&, Event>
  constexpr EventSet(const T& event) : events_{Event(event)}, size_(1) {}

  /// Adds an event that is not in the set yet. Asserts past `capacity`.
  constexpr void add(const Event& event) {
    for (const Event& present : *this) {
      if (present == event) return;
    }
    if (size_ == capacity) detail::fail("an EventSet holds at most 16 events");
    events_[size_++] = event;
  }

  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const Event* begin() const { return events_.data(); }
  constexpr const Event* end() const { return events_.data() + size_; }

 private:
  std::array<Event, capacity> events_{};
  std::size_t size_ = 0;
};

}  // namespace stance
