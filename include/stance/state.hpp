// `State`, the base class for states that are written in C++.
#pragma once

#include "stance/context.hpp"
#include "stance/message.hpp"

namespace stance {

/// Derive a state from this class, and override the hooks that you need. All agents share one state object, so the
/// hooks are const. Keep an agent's own data in its `Owner`, or in `Locals`, which must be a trivially copyable struct.
/// Each hook runs before the state's written rows that have the same trigger.
template <class OwnerType, class LocalsType = void>
class State {
 public:
  using Owner = OwnerType;
  using Locals = LocalsType;
  using Context = stance::Context<Owner, Locals>;

  virtual ~State() = default;

  virtual void enter(Context& /*context*/) const {}
  /// Runs on every tick. `dt` is the length of the tick, in seconds.
  virtual void update(Context& /*context*/, float /*dt*/) const {}
  virtual void exit(Context& /*context*/) const {}
  /// Return true if the message is handled. Then the state's rows, its parents and the global state do not get it.
  virtual bool on_message(Context& /*context*/, const Message& /*message*/) const { return false; }
};

}  // namespace stance
