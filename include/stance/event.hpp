// Names, events, and sets of events.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <version>

#include "stance/detail/hash.hpp"
#include "stance/result.hpp"

namespace stance {

class Name;

namespace detail {
constexpr std::uint64_t key_of(const Name& name);
/// Returns the name's text, or an empty view if the name was made from a number.
constexpr std::string_view text_of(const Name& name);
}  // namespace detail

/// The name of a state, a variable or an event, with its hash. The case of ASCII letters is ignored. The number 3, an
/// enum whose value is 3, and the text "3" are all the same name. Like a string_view, a Name does not own its text.
/// Stance copies any text that it needs to keep.
class Name {
 public:
  constexpr Name() = default;
  constexpr Name(std::string_view text) : key_(detail::hash_name(text)), text_(text) {}
  STANCE_INLINE_FOR_LITERALS constexpr Name(const char* text) : key_(detail::hash_maybe_literal(text)), text_(text) {}
  Name(const std::string& text) : Name(std::string_view{text}) {}

  template <detail::Numbered Number>
  constexpr Name(Number number)
      : key_(detail::hash_number(static_cast<std::int64_t>(number))), number_(static_cast<std::int64_t>(number)) {}

  /// Returns the text that the name was made from, or its number in digits.
  std::string name() const;

  friend constexpr bool operator==(const Name& a, const Name& b) { return a.key_ == b.key_; }

 private:
  friend class Event;
  friend constexpr std::uint64_t detail::key_of(const Name& name);
  friend constexpr std::string_view detail::text_of(const Name& name);

  std::uint64_t key_ = 0;
  std::string_view text_;  // null if the name was made from a number
  std::int64_t number_ = 0;
};

namespace detail {
constexpr std::uint64_t key_of(const Name& name) { return name.key_; }
constexpr std::string_view text_of(const Name& name) { return name.text_; }
}  // namespace detail

/// The name of an event. It means the same event in every chart.
class Event : public Name {
 public:
  using Name::Name;

  /// Returns whether this event is `other` or lies under it, as `Hit.fire` lies under `Hit`.
  constexpr bool is(const Event& other) const {
    bool found = key_ == other.key_;
    detail::for_each_parent_key(text_, [&](std::uint64_t key) { found = found || key == other.key_; });
    return found;
  }
};

/// The events that one message carries, such as `{Key::down, Key::attack}`. A single event converts to a set.
class EventSet {
 public:
  static constexpr std::size_t capacity = 16;

  constexpr EventSet() = default;
  constexpr EventSet(std::initializer_list<Event> events) {
    for (const Event& event : events) add(event);
  }
  /// This lets a game send the events of a Message on.
  constexpr EventSet(std::span<const Event> events) {
    for (const Event& event : events) add(event);
  }
  template <class T>
  requires std::is_convertible_v<const T&, Event>
  constexpr EventSet(const T& event) : events_{Event(event)}, size_(1) {}

  /// Adds an event, unless the set already has it. Asserts if the set would have more than `capacity` events.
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
#ifndef __cpp_lib_ranges
  /// Without ranges, as in libc++ 14, std::span cannot make this conversion itself.
  constexpr operator std::span<const Event>() const { return {begin(), size_}; }
#endif

 private:
  std::array<Event, capacity> events_{};
  std::size_t size_ = 0;
};

}  // namespace stance
