// Makes charts from code, from a sheet, or from both.
#pragma once

#include <utility>
#include <vector>

#include "stance/chart.hpp"
#include "stance/detail/bind.hpp"
#include "stance/draft.hpp"
#include "stance/result.hpp"
#include "stance/state.hpp"

namespace stance {

/// Collects a chart's parts in any order, copying all that it is given; `build` checks them. Use it from one thread.
///
/// A `Text` is what a sheet's cell would hold. It may also be written as a number, an enum or, for events, `{A, B}`.
/// A hook is a lambda, function or member that takes a `Context<Owner>&` or an `Owner&`.
template <class Owner = void>
class Builder {
  using Text = detail::Text;

 public:
  /// The short form of a state.
  struct Hooks {
    detail::Hook<Owner, detail::Use::action> enter{};
    detail::Hook<Owner, detail::Use::update> update{};  ///< It may also take `float dt`.
    detail::Hook<Owner, detail::Use::action> exit{};
    detail::Hook<Owner, detail::Use::message> on_message{};  ///< It also takes `const Message&`, and returns a bool.
  };

  /// A row of the rules table. `when` is its `if` and `action` its `do`; each is text or a hook.
  struct Rule {
    Text state{};
    Text on{};
    Text condition{};
    detail::Hook<Owner, detail::Use::guard, true> when{};
    detail::Hook<Owner, detail::Use::action, true> action{};
    Text to{};
  };

  /// A row of the variables table.
  struct Variable {
    Text name{};
    Text type{};
    Text start{};
  };

  /// Starts an empty chart.
  explicit Builder(const Text& name) : core_(name, owner_type) {}
  /// Starts from the chart of this name in a draft. The name may be left out if the draft has only one.
  explicit Builder(const Draft& draft, const Text& name = {}) : core_(draft, name, owner_type) {}

  /// Adds a state of class S, made from `arguments`. `path` is the full path of a new state, or the name of one of the
  /// sheet's, which then has both code and rows.
  template <class S, class... Arguments>
  Builder& state(const Text& path,
                 Arguments&&... arguments) noexcept(std::is_nothrow_constructible_v<S, Arguments...>) {
    static_assert(has_owner, "an agent with no owner runs no C++ but calls: give the Builder an owner");
    if constexpr (has_owner) core_.state(path, detail::hooks_of<Owner, S>(std::forward<Arguments>(arguments)...));
    return *this;
  }
  Builder& state(const Text& path, const Hooks& hooks = {}) {
    core_.state(path, hooks.enter.cell, hooks.update.cell, hooks.exit.cell, hooks.on_message.cell);
    return *this;
  }

  /// Gives hooks to the global state, `*`.
  template <class S, class... Arguments>
  Builder& global(Arguments&&... arguments) {
    return state<S>("*", std::forward<Arguments>(arguments)...);
  }
  Builder& global(const Hooks& hooks) { return state("*", hooks); }

  /// Each gives a state a `kind`, and adds the state if it is new.
  Builder& initial(const Text& path) { return kind(path, "initial"); }
  Builder& parallel(const Text& path) { return kind(path, "parallel"); }
  Builder& final(const Text& path) { return kind(path, "final"); }

  /// Adds a row after the sheet's. Its state may be the end of the path of one that was added or is in the sheet.
  Builder& rule(const Rule& rule) {
    core_.rule(rule.state, rule.on, rule.when.cell, rule.action.cell, rule.to, rule.condition);
    return *this;
  }

  Builder& variable(const Variable& variable) {
    core_.variable(variable.name, variable.type, variable.start);
    return *this;
  }
  Builder& constant(const Text& name, const Text& value) {
    core_.constant(name, value);
    return *this;
  }
  /// Adds a row to the events table: `value` has the type T.
  template <class T = int>
  Builder& event(const Text& name) {
    core_.event(name, detail::native_type<T>().type);
    return *this;
  }
  /// Adds a row to the conditions table.
  Builder& condition(const Text& name, const EventSet& events) {
    core_.condition(name, events);
    return *this;
  }
  /// Lets expressions name an agent that is in no agents table. It is `none` while the world has no such agent.
  Builder& agent(const Text& name) {
    core_.cast(name, false);
    return *this;
  }
  /// Lets `send` name a group that is in no agents table.
  Builder& group(const Text& name) {
    core_.cast(name, true);
    return *this;
  }

  /// Keeps a variable in the owner. `accessor` is a member, a getter or a function of the owner; if it gives a
  /// reference, the chart may write it, and a `start` that the sheet gives is written when an agent starts.
  template <class Accessor>
  Builder& bind(const Text& variable, Accessor accessor) noexcept {
    static_assert(has_owner, "only a Builder with an owner can bind variables");
    constexpr bool fits = std::is_invocable_v<const Accessor&, std::add_lvalue_reference_t<Owner>>;
    static_assert(fits || !has_owner, "bind takes a member, a getter or a function of the owner");
    if constexpr (fits) detail::bind<Owner>(core_, variable, std::move(accessor));
    return *this;
  }

  /// Binds a call to a member function, or to a function of `(Owner&, arguments...)` or `(Context<Owner>&,
  /// arguments...)`. With no owner it takes `(AgentId, arguments...)`, and runs at the end of the step.
  template <class Function>
  Builder& call(const Text& name, Function function) noexcept {
    detail::bind_call<Owner>(core_, name, std::move(function));
    return *this;
  }

  /// The chart, or every error. Each call and each name in an expression must be declared or bound.
  Result<Chart<Owner>> build() const {
    std::vector<Diagnostic> diagnostics;
    std::shared_ptr<const detail::Program> program = core_.build(diagnostics);
    if (program == nullptr) return Result<Chart<Owner>>{std::move(diagnostics)};
    return Result<Chart<Owner>>{Chart<Owner>{std::move(program)}, std::move(diagnostics)};
  }

 private:
  static constexpr bool has_owner = !std::is_void_v<Owner>;
  static constexpr const void* owner_type = has_owner ? &detail::type_tag<Owner> : nullptr;

  Builder& kind(const Text& path, const char* word) {
    core_.state(path, word);
    return *this;
  }

  detail::BuilderCore core_;
};

}  // namespace stance
