// States written in C++.
#pragma once

#include "stance/context.hpp"
#include "stance/message.hpp"

namespace stance {

/// Override the hooks you need. One object serves every agent, so hooks are const: keep an agent's data in its
/// `Owner`, or in `Locals`, a trivially copyable struct. Each hook is tried before the state's written rows.
template <class OwnerType, class LocalsType = void>
class State {
 public:
  using Owner = OwnerType;
  using Locals = LocalsType;
  using Context = stance::Context<Owner, Locals>;

  virtual ~State() = default;

  virtual void enter(Context& /*context*/) const {}
  /// On every tick, with its length in seconds.
  virtual void update(Context& /*context*/, float /*dt*/) const {}
  virtual void exit(Context& /*context*/) const {}
  /// Return true to keep the message from the state's rows, its parents and the global state.
  virtual bool on_message(Context& /*context*/, const Message& /*message*/) const { return false; }
};

}  // namespace stance
