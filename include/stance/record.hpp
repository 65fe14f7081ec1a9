// What the game can see of running agents: their values, the records of what they do, and their status.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "stance/detail/x11.hpp"
#include "stance/message.hpp"
#include "stance/result.hpp"

namespace stance {

/// The value of a variable, or an argument of a call. An option's name and quoted text are views into their chart.
using Value = std::variant<std::int32_t, float, bool, AgentId, std::string_view>;

namespace detail {

template <class T>
inline constexpr bool is_value =
    std::is_same_v<T, std::int32_t> || std::is_floating_point_v<T> || std::is_same_v<T, bool> ||
    std::is_same_v<T, AgentId> || std::is_same_v<T, std::string_view>;

/// Whether `get` reads an option as its name or as its number.
enum class OptionAs : std::uint8_t { name, number };

template <class T>
inline constexpr OptionAs option_as = Numbered<T> ? OptionAs::number : OptionAs::name;

template <class T>
std::optional<T> value_as(const std::optional<Value>& value) {
  static_assert(is_value<T> || std::is_enum_v<T>,
                "get reads an int, a float, a bool, an AgentId, an enum or, for an option's name, a std::string_view");
  if constexpr (std::is_enum_v<T>) {
    if (const std::optional<std::int32_t> number = value_as<std::int32_t>(value)) return static_cast<T>(*number);
  } else if constexpr (is_value<T>) {
    if (const auto* held = value ? std::get_if<Stored<T>>(&*value) : nullptr) return *held;
  }
  return std::nullopt;
}

template <class T>
Value value_of(const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<float>(value);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<std::int32_t>(value);
  } else if constexpr (std::is_convertible_v<const T&, Value>) {
    return value;
  } else {
    static_assert(is_value<T>, "set takes an int, a float, a bool, an AgentId, an enum or the name of an option");
    return {};
  }
}

}  // namespace detail

/// One thing that an agent did. The views in it are valid until the observer returns. An observer should ignore any
/// types of record that it does not know.
struct Record {
  enum class Type {
    enter,    ///< `state` has become active. Its `enter` rows run next.
    exit,     ///< `state` is being exited. Its `exit` rows run next.
    change,   ///< A region has moved from `previous` to a different `state`.
    say,      ///< The agent said `text`.
    call,     ///< The agent called `name` with `args`.
    receive,  ///< `message` has arrived by mail, and is handled next.
    spawn,    ///< The agent has been added, because `by` asked. `name` is its chart. It enters its states next.
    remove,   ///< The agent is removed next. It has exited its states, unless they were skipped.
  };

  Type type = Type::enter;
  std::int64_t tick = 0;
  AgentId agent{};
  std::string_view state{};     ///< The full path of a state.
  std::string_view previous{};  ///< The full path of a state.
  std::string_view text{};
  std::string_view name{};
  std::span<const Value> args{};
  const Message* message = nullptr;
  AgentId by{};  ///< It is `none` for the game and for the agents table.
};

using Observer = std::function<void(const Record&)>;

/// Identifies an observer, so that you can remove it.
enum class ObserverId : std::uint64_t {};

/// Receives errors and warnings at run time, such as that an agent never settles. If the options give no Reporter, they
/// go to standard error.
using Reporter = std::function<void(const Diagnostic&)>;

class GamePointer;

namespace detail {
bool have_same_game(const GamePointer& a, const GamePointer& b);
}  // namespace detail

/// A pointer to any object of the game, which hooks can get from `Context::game`. It does not own the object.
class GamePointer {
 public:
  GamePointer() = default;
  template <class Game>
  GamePointer(Game* game) : type_(detail::type_id<Game>()), game_(game) {}

  explicit operator bool() const { return game_ != nullptr; }

  /// Returns the object, or null if the object does not have exactly this type.
  template <class Game>
  Game* get() const {
    const bool matches = type_ == detail::type_id<Game>() || type_ == detail::type_id<std::remove_const_t<Game>>();
    return matches ? static_cast<Game*>(const_cast<void*>(game_)) : nullptr;
  }

 private:
  friend bool detail::have_same_game(const GamePointer& a, const GamePointer& b);

  detail::TypeId type_;
  const void* game_ = nullptr;
};

/// Says which of the states that were last active inside a state are restored by `resume`.
enum class History : std::uint8_t {
  deep,     ///< All of them.
  shallow,  ///< Only the direct child, which then enters its own starting states.
};

/// Says whether states run their `exit` hooks and rows when a removal or a reload ends them.
enum class Exits : std::uint8_t { skip, run };

/// Says whether an agent is running, and if not, why not.
enum class Status : std::uint8_t {
  absent,    ///< The agent has not started yet, or has been removed.
  running,   ///< The agent gets ticks and mail.
  finished,  ///< The agent has reached a top-level final state.
  stopped,   ///< The agent never settled, and was stopped with an error.
};

}  // namespace stance
