// What observers are told.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <variant>

#include "stance/message.hpp"
#include "stance/result.hpp"

namespace stance {

/// A variable's value or a call's argument. Options and quoted text are views into their chart.
using Value = std::variant<std::int32_t, float, bool, AgentId, std::string_view>;

/// One thing that an agent did. Its views are valid until the observer returns. Ignore types that you do not know.
struct Record {
  enum class Type {
    enter,    ///< `state` became active; its `enter` rows run next.
    exit,     ///< `state` is being left; its `exit` rows run next.
    change,   ///< A region has moved from `previous` to a different `state`.
    say,      ///< The agent said `text`.
    call,     ///< The agent called `name` with `args`.
    receive,  ///< `message` came by mail, and is handled next.
  };

  Type type = Type::enter;
  std::int64_t tick = 0;
  AgentId agent{};
  std::string_view state{};     ///< A full path.
  std::string_view previous{};  ///< A full path.
  std::string_view text{};
  std::string_view name{};
  std::span<const Value> args{};
  const Message* message = nullptr;
};

using Observer = std::function<void(const Record&)>;

/// Names an observer, to remove it.
enum class ObserverId : std::uint64_t {};

/// Told of trouble at run time, such as an agent that never settles. Where none is given, it goes to standard error.
using Reporter = std::function<void(const Diagnostic&)>;

/// Where an agent is in its life.
enum class Status : std::uint8_t {
  absent,    ///< Not started yet, or removed.
  running,   ///< It takes ticks and mail.
  finished,  ///< It reached a top-level final state.
  stopped,   ///< It never settled, and was stopped with an error.
};

}  // namespace stance
