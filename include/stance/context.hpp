// `Context`, through which a hook reads its agent's data and acts.
#pragma once

#include <cstdint>
#include <new>
#include <optional>
#include <string_view>

#include "stance/detail/native.hpp"
#include "stance/message.hpp"
#include "stance/record.hpp"

namespace stance {

template <class Owner = void, class Locals = void>
class Context;

/// The part of a context that does not depend on the owner. A context is valid until the hook that received it returns.
template <>
class Context<void, void> {
 public:
  explicit Context(const detail::Frame& frame) : frame_(frame) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  /// These three functions request a change of state. The first request in an `update` or `on_message` hook counts as
  /// the state's chosen row, and takes effect when the hook returns. Any other request waits until the agent settles.
  /// Names are looked up as in a `to` cell. For an unknown name, the function reports an error, changes nothing and
  /// returns false.
  bool go(const Name& state) const { return frame_.try_to_go(detail::key_of(state)) || request(frame_, Name{state}); }
  bool resume(const Name& state, History history = History::deep) const;
  void back() const;

  bool in(const Name& state) const;
  /// Returns the path of the innermost active state in this state's region. It does not look inside parallel states.
  std::string_view current() const;
  /// Returns the path that `back` would return to, or an empty view if there is none.
  std::string_view previous() const;

  AgentId self() const;
  /// Returns the length of this tick on the agent's own clock, in seconds.
  float dt() const { return frame_.dt; }
  /// Returns the seconds since this state was entered.
  float elapsed() const;
  /// Returns the message that is being handled, or null if there is none. The `exit` and `enter` hooks that a message
  /// causes can see it too.
  const Message* message() const;

  /// Sends a line of text to the observers, as `say` does in a sheet.
  void say(std::string_view text) const;
  /// Queues an event for this agent, which handles it when it next settles.
  void raise(const EventSet& events, const Payload& with = {}) const;
  void send(const Recipient& to, const EventSet& events, const SendOptions& options = {}) const;
  /// Withdraws this agent's undelivered letters that carry exactly these events.
  void cancel(const EventSet& events) const;

  /// Keeps the message that is being handled, for this time or for ever. In `on_message` that counts as handling it.
  /// After each change of state it is offered again, until a hook or a row takes it. Returns false if there is no
  /// message, or if it is `done`.
  bool defer(std::optional<Seconds> time = {}) const;

  /// Makes this agent miss its next ticks, as `freeze` does in a sheet.
  void freeze(Seconds time) const;
  /// Sets how fast this agent's time passes from the next tick on, as `timescale` does in a sheet.
  void set_timescale(double scale) const;

  /// These three functions use the agent's own random stream, like the functions of the same names in a sheet.
  bool chance(double odds) const;
  std::int32_t random(std::int32_t low, std::int32_t high) const;
  float random(double low, double high) const;

  /// Reads a variable or constant of the chart. Returns nullopt if there is none with this name and type. To read an
  /// option, ask for a string_view to get its name, or for an enum or an int to get its number, counted from 0.
  template <class T>
  std::optional<T> get(const Name& variable) const {
    return detail::value_as<T>(read(variable, detail::option_as<T>));
  }
  /// Sets a variable. If the chart has no such variable, or the variable cannot hold this value, it reports an error
  /// and returns false.
  template <class T>
  bool set(const Name& variable, const T& value) const {
    return write(variable, detail::value_of(value));
  }

  /// Returns the `game` object from the machine's or world's options. Asserts if there is none of this type.
  template <class Game>
  Game& game() const {
    Game* found = game_pointer().get<Game>();
    detail::require(found != nullptr, "Context::game: the options hold no game of this type");
    return *found;
  }

 private:
  // It takes the frame and a copy of the name, so that the usual case of `go` puts neither object in memory.
  static bool request(const detail::Frame& frame, const Name& state, std::optional<History> history = {});
  std::optional<Value> read(const Name& variable, detail::OptionAs option_as) const;
  bool write(const Name& variable, const Value& value) const;
  const GamePointer& game_pointer() const;

  const detail::Frame& frame_;
};

template <class Owner>
class Context<Owner, void> : public Context<> {
 public:
  Context(const detail::Frame& frame, Owner& owner) : Context<>(frame), owner_(owner) {}

  Owner& owner() const { return owner_; }

 private:
  Owner& owner_;
};

template <class Owner, class Locals>
class Context : public Context<Owner> {
 public:
  Context(const detail::Frame& frame, Owner& owner) : Context<Owner>(frame, owner), locals_(frame.locals) {}

  /// Returns this agent's own data for this state. The data is made anew each time that the state is entered.
  Locals& locals() const { return *std::launder(static_cast<Locals*>(locals_)); }

 private:
  void* locals_;
};

}  // namespace stance
