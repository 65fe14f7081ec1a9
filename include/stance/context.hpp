// What a hook can see and do.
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

/// The part of a context that needs no owner. A context is valid until the hook that was handed it returns.
template <>
class Context<void, void> {
 public:
  explicit Context(const detail::Frame& frame) : frame_(frame) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  /// The first of these three in an `update` or `on_message` is the state's chosen row, taken when the hook returns.
  /// Any other waits until the agent settles. Names are looked up as in `to`; an unknown one is reported, changes
  /// nothing and gives false.
  bool go(const Name& state) const;
  bool resume(const Name& state, History history = History::deep) const;
  void back() const;

  bool in(const Name& state) const;
  /// The path of the innermost active state in this state's region, not looking inside parallel states.
  std::string_view current() const;
  /// The path that `back` would return to; empty if there is none.
  std::string_view previous() const;

  AgentId self() const;
  /// The length of this tick, in seconds.
  float dt() const { return frame_.dt; }
  /// Seconds since this state was entered.
  float elapsed() const;
  /// The message being handled, also in the `exit` and `enter` that it causes; otherwise null.
  const Message* message() const;

  /// Tells the observers.
  void say(std::string_view text) const;
  /// An event for this agent, handled when it next settles.
  void raise(const EventSet& events, const Payload& with = {}) const;
  void send(const Recipient& to, const EventSet& events, const SendOptions& options = {}) const;
  /// Withdraws this agent's undelivered mail whose events are exactly these.
  void cancel(const EventSet& events) const;

  /// These draw from the agent's own stream, as the functions of the same names do in a sheet.
  bool chance(double odds) const;
  std::int32_t random(std::int32_t low, std::int32_t high) const;
  float random(double low, double high) const;

  /// A variable or constant of the chart; nothing if it has none of this name and type. An option is read by name as a
  /// string_view, or by number, from 0, as an enum or an int.
  template <class T>
  std::optional<T> get(const Name& variable) const {
    return detail::value_as<T>(read(variable, detail::option_as<T>));
  }
  /// False, and reported, if the chart has no such variable or it cannot take this value.
  template <class T>
  bool set(const Name& variable, const T& value) const {
    return write(variable, detail::value_of(value));
  }

  /// The `game` of the machine's or world's options. Asserts if there is none of this type.
  template <class Game>
  Game& game() const {
    Game* found = game_pointer().get<Game>();
    detail::require(found != nullptr, "Context::game: the options hold no game of this type");
    return *found;
  }

 private:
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

  /// This agent's own data for this state, fresh at each entry.
  Locals& locals() const { return *std::launder(static_cast<Locals*>(locals_)); }

 private:
  void* locals_;
};

}  // namespace stance
