// What passes between agents.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "stance/event.hpp"

namespace stance {

/// An agent of a World. Ids count up from 1 in the order of spawning and are never reused, so an old id never means
/// a newcomer. The default is `none`.
struct AgentId {
  std::uint32_t number = 0;

  explicit constexpr operator bool() const { return number != 0; }
  friend constexpr bool operator==(AgentId, AgentId) = default;
};

class Payload;

namespace detail {

/// The types of the chart language. Lists of options follow, numbered by each chart.
enum class Type : std::uint32_t { unknown, integer, real, boolean, agent, text, object, first_options };

/// Stands for a type by its address. It is writable so that no linker folds two of them into one.
template <class T>
inline char type_tag = 0;

/// How a payload of type T is stored.
template <class T>
using Stored = std::conditional_t<std::is_floating_point_v<T>, float, T>;

/// As a struct's first member, it refuses values that are given without their members' names.
struct ByName {
  ByName() = default;
  template <class T>
  ByName(const T& /*value*/) {
    static_assert(sizeof(T) == 0, "name the clause, as in {.after = 1.5} or {.with = 12}");
  }
};

/// Out of line, since a game built with -ffast-math would round it differently.
double divide(double dividend, double divisor);

/// What a Payload holds.
struct PayloadData {
  const void* type = nullptr;  // the address of its type_tag; null if the payload is empty
  std::int32_t whole = 0;      // an integer or enum of any type, as a sheet reads it
  std::array<std::byte, 64> bytes{};
};

inline const PayloadData& data_of(const Payload& payload);
inline Payload make_payload(const PayloadData& data);

}  // namespace detail

/// What a message carries beside its events: an integer, an enum, a float, a bool or an AgentId, which sheets read as
/// `value`, or any other small trivially copyable object. A double becomes a float.
class Payload {
 public:
  static constexpr std::size_t capacity = sizeof(detail::PayloadData::bytes);  ///< In bytes.

  Payload() = default;

  template <class T>
  Payload(const T& value) : data_{&detail::type_tag<detail::Stored<T>>} {
    static_assert(std::is_trivially_copyable_v<T>, "a payload must be trivially copyable");
    static_assert(!std::is_array_v<T> && !std::is_same_v<T, std::string_view>,
                  "a payload outlives the call, so it cannot borrow text or an array; put a std::array in it");
    static_assert(sizeof(T) <= capacity, "a payload holds at most 64 bytes");
    const detail::Stored<T>& stored =
        static_cast<std::conditional_t<std::is_floating_point_v<T>, float, const T&>>(value);
    std::memcpy(data_.bytes.data(), static_cast<const void*>(&stored), sizeof stored);
    if constexpr (detail::Numbered<T>) data_.whole = static_cast<std::int32_t>(value);
  }

  /// The content, or nothing if it has another type.
  template <class T>
  std::optional<T> get() const {
    if (data_.type != &detail::type_tag<detail::Stored<T>>) return std::nullopt;
    std::array<std::byte, sizeof(detail::Stored<T>)> bytes;
    std::memcpy(bytes.data(), data_.bytes.data(), bytes.size());
    return std::bit_cast<detail::Stored<T>>(bytes);
  }

 private:
  friend const detail::PayloadData& detail::data_of(const Payload& payload);
  friend Payload detail::make_payload(const detail::PayloadData& data);

  detail::PayloadData data_;
};

inline const detail::PayloadData& detail::data_of(const Payload& payload) { return payload.data_; }

inline Payload detail::make_payload(const PayloadData& data) {
  Payload payload;
  payload.data_ = data;
  return payload;
}

/// A message as it arrives. It is a view, valid until the hook or observer that was handed it returns.
class Message {
 public:
  Message(std::span<const Event> events, AgentId sender, const Payload& payload)
      : events_(events), sender_(sender), payload_(&payload) {}

  std::span<const Event> events() const { return events_; }

  /// Whether it carries this event or one under it.
  bool has(const Event& event) const;

  /// None for the game's own events.
  AgentId sender() const { return sender_; }

  const Payload& payload() const { return *payload_; }

  /// The payload, or nothing if it has another type.
  template <class T>
  std::optional<T> get() const {
    return payload_->get<T>();
  }

 private:
  std::span<const Event> events_;
  AgentId sender_;
  const Payload* payload_;
};

/// Whom mail is for: an id, or the name of an agent or a group, such as "all". It borrows its text.
struct Recipient {
  constexpr Recipient(AgentId agent) : id(agent) {}
  template <class Text>
  requires std::is_convertible_v<const Text&, std::string_view>
  constexpr Recipient(const Text& text) : name(text) {}

  AgentId id;
  std::string_view name;
};

/// A length of time, from a number of seconds or from a std::chrono duration.
struct Seconds {
  constexpr Seconds(double seconds = 0) : count(seconds) {}
  template <class Duration, class Period = typename Duration::period>
  constexpr Seconds(Duration duration) : count(static_cast<double>(duration.count()) * Period::num) {
    count = std::is_constant_evaluated() ? count / Period::den : detail::divide(count, Period::den);
  }

  double count;  ///< Of seconds.
};

/// The clauses of `send`, such as `{.after = 1.5, .with = 12}`.
struct SendOptions {
  detail::ByName by_name_{};
  Seconds after{};  ///< Rounded up to whole ticks.
  Payload with{};
  AgentId from{};  ///< The sender, for the game to speak for an agent. A hook always sends as its own agent.
};

}  // namespace stance
