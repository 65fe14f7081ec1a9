// Agent ids, and the messages that agents send to each other.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "stance/detail/type_id.hpp"
#include "stance/event.hpp"

namespace stance {

/// Identifies an agent of a World. Ids count up from 1 in the order of spawning. They are not reused, unless the world
/// is restored to an earlier moment. The default id is `none`, which means no agent.
struct AgentId {
  std::uint32_t number = 0;

  explicit constexpr operator bool() const { return number != 0; }
  friend constexpr bool operator==(AgentId, AgentId) = default;
};

class Fields;
class Payload;
template <class T>
struct Codec;

namespace detail {

struct StructLayout;
template <class T>
void describe_fields(Fields& fields);
std::shared_ptr<const StructLayout> make_layout(void (*describe)(Fields&));

/// The layout that T's Codec describes.
template <class T>
const StructLayout& layout_of() {
  static const std::shared_ptr<const StructLayout> layout = make_layout(&describe_fields<T>);
  return *layout;
}

/// If the payload has the fields of an event, and they match the struct's, it writes that struct to `object`.
bool read_fields(const Payload& payload, const StructLayout& layout, std::byte* object);

/// The types of the chart language. Each chart numbers its own lists of options from `first_options` on.
enum class Type : std::uint32_t { unknown, integer, real, boolean, agent, text, object, first_options };

/// The type in which a payload of type T is stored.
template <class T>
using Stored = std::conditional_t<std::is_floating_point_v<T>, float, T>;

/// Put this first in a struct to make it a compile error to initialise the struct without naming its members.
struct ByName {
  ByName() = default;
  template <class T>
  ByName(const T& /*value*/) {
    static_assert(sizeof(T) == 0, "name the clause, as in {.after = 1.5} or {.with = 12}");
  }
};

/// This is not inline, because a game that is built with -ffast-math would round the result differently.
double divide(double dividend, double divisor);

/// The contents of a Payload.
struct PayloadData {
  TypeId type{};           // false if the payload is empty
  std::int32_t whole = 0;  // the value that a sheet reads, if the payload is an integer or an enum
  std::array<std::byte, 64> bytes{};
  const StructLayout& (*layout)() = nullptr;  // for a struct that has a Codec
};

inline const PayloadData& data_of(const Payload& payload);
inline Payload make_payload(const PayloadData& data);

}  // namespace detail

/// The value that a message carries with its events. Sheets can read an integer, an enum, a float, a bool or an AgentId
/// as `value`. C++ may also send any other small, trivially copyable object. A double is stored as a float. A struct
/// that has a Codec stands for the fields of an event, if they have the same names and types.
class Payload {
 public:
  static constexpr std::size_t capacity = sizeof(detail::PayloadData::bytes);  ///< The largest size, in bytes.

  Payload() = default;

  template <class T>
  Payload(const T& value) : data_{detail::type_id<detail::Stored<T>>()} {
    static_assert(std::is_trivially_copyable_v<T>, "a payload must be trivially copyable");
    static_assert(!std::is_array_v<T> && !std::is_same_v<T, std::string_view>,
                  "a payload outlives the call, so it cannot borrow text or an array; put a std::array in it");
    static_assert(sizeof(T) <= capacity, "a payload holds at most 64 bytes");
    const detail::Stored<T>& stored =
        static_cast<std::conditional_t<std::is_floating_point_v<T>, float, const T&>>(value);
    std::memcpy(data_.bytes.data(), static_cast<const void*>(&stored), sizeof stored);
    if constexpr (detail::Numbered<T>) data_.whole = static_cast<std::int32_t>(value);
    if constexpr (requires { &Codec<T>::fields; }) data_.layout = &detail::layout_of<T>;
  }

  /// Returns the value, or nullopt if it has another type.
  template <class T>
  std::optional<T> get() const {
    std::array<std::byte, sizeof(detail::Stored<T>)> bytes;
    if (data_.type != detail::type_id<detail::Stored<T>>()) {
      if constexpr (requires { &Codec<T>::fields; }) {
        if (detail::read_fields(*this, detail::layout_of<T>(), bytes.data())) return std::bit_cast<T>(bytes);
      }
      return std::nullopt;
    }
    std::memcpy(bytes.data(), data_.bytes.data(), bytes.size());
    return std::bit_cast<detail::Stored<T>>(bytes);
  }

 private:
  friend const detail::PayloadData& detail::data_of(const Payload& payload);
  friend Payload detail::make_payload(const detail::PayloadData& data);

  detail::PayloadData data_;
};

namespace detail {
inline const PayloadData& data_of(const Payload& payload) { return payload.data_; }

inline Payload make_payload(const PayloadData& data) {
  Payload payload;
  payload.data_ = data;
  return payload;
}
}  // namespace detail

/// A message that has arrived. It is a view, and is valid until the hook or observer that received it returns.
class Message {
 public:
  Message(std::span<const Event> events, AgentId sender, const Payload& payload)
      : events_(events), sender_(sender), payload_(&payload) {}

  std::span<const Event> events() const { return events_; }

  /// Returns whether the message carries this event, or an event under it.
  bool has(const Event& event) const;

  /// Returns the agent that sent the message, or `none` if the game sent it.
  AgentId sender() const { return sender_; }

  const Payload& payload() const { return *payload_; }

  /// Returns the payload, or nullopt if it has another type.
  template <class T>
  std::optional<T> get() const {
    return payload_->get<T>();
  }

 private:
  std::span<const Event> events_;
  AgentId sender_;
  const Payload* payload_;
};

/// The address of a letter: an agent's id, or the name of an agent or a group, such as "all". It does not own its text.
struct Recipient {
  constexpr Recipient(AgentId agent) : id(agent) {}
  template <class Text>
  requires std::is_convertible_v<const Text&, std::string_view>
  constexpr Recipient(const Text& text) : name(text) {}

  AgentId id;
  std::string_view name;
};

/// A length of time. It converts from a number of seconds or from a std::chrono duration.
struct Seconds {
  constexpr Seconds(double seconds = 0) : count(seconds) {}
  template <class Duration, class Period = typename Duration::period>
  constexpr Seconds(Duration duration) : count(static_cast<double>(duration.count()) * Period::num) {
    count = std::is_constant_evaluated() ? count / Period::den : detail::divide(count, Period::den);
  }

  double count;  ///< The number of seconds.
};

/// The optional parts of a `send`, such as `{.after = 1.5, .with = 12}`.
struct SendOptions {
  detail::ByName by_name_{};
  Seconds after{};  ///< The delay, which is rounded up to whole ticks.
  Payload with{};
  AgentId from{};  ///< Lets the game send as if it were this agent. A hook always sends as its own agent.
};

}  // namespace stance
