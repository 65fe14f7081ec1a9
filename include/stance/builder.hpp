// `Builder`, which makes a chart from C++ code, from a sheet, or from both.
#pragma once

#include <utility>
#include <vector>

#include "stance/chart.hpp"
#include "stance/detail/bind.hpp"
#include "stance/draft.hpp"
#include "stance/result.hpp"
#include "stance/state.hpp"

namespace stance {

/// Collects the parts of a chart, in any order. It copies everything that it is given, and `build` checks the parts and
/// compiles them. Use a Builder from one thread.
///
/// A `Text` is what a sheet's cell would hold. You may also pass a number, an enum or, for a set of events, `{A, B}`. A
/// hook is a lambda, function or member function that takes a `Context<Owner>&` or an `Owner&`.
template <class Owner = void>
class Builder {
  using Text = detail::Text;

 public:
  /// The hooks of a state, for a state that does not need a class of its own.
  struct Hooks {
    detail::Hook<Owner, detail::Use::action> enter{};
    detail::Hook<Owner, detail::Use::update> update{};  ///< This hook may also take `float dt`.
    detail::Hook<Owner, detail::Use::action> exit{};
    /// This hook also takes a `const Message&`, and returns true if it has handled the message.
    detail::Hook<Owner, detail::Use::message> on_message{};
  };

  /// A row of the rules table. `when` is the `if` column and `action` is the `do` column. Each of those two may be text
  /// or a hook.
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
  /// Starts from the draft's chart of this name. You may leave out the name if the draft has only one chart.
  explicit Builder(const Draft& draft, const Text& name = {}) : core_(draft, name, owner_type) {}

  /// Gives the chart a name of its own, in place of its sheet's. Use it when you build several charts from one sheet,
  /// so that saves, reloads and the agents table can tell them apart.
  Builder& named(const Text& name) {
    core_.named(name);
    return *this;
  }

  /// Adds a state of class S, which is constructed from `arguments`. `path` is either the full path of a new state, or
  /// the name of a state in the sheet. A state from the sheet then has both this code and its rows.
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

  /// Each of these three functions gives a state that `kind`, and adds the state if it is new.
  Builder& initial(const Text& path) { return kind(path, "initial"); }
  Builder& parallel(const Text& path) { return kind(path, "parallel"); }
  Builder& final(const Text& path) { return kind(path, "final"); }

  /// Uses another chart on a state, as `use` does in a `kind` cell. On "*" this chart inherits from it, and on any
  /// other state it is a part. `with` changes its constants, as in "SPEED = 2, RANGE = 5". This one names a sheet of
  /// the draft.
  Builder& use(const Text& state, const Text& chart, const Text& with = {}) {
    core_.use(state, chart, with);
    return *this;
  }

  /// These two use a chart from C++, with its hooks, bindings, calls and functions. Its owner must be this chart's, or
  /// a base class of it. It also stands for its name in every `use` of the sheets. A Builder need not build on its own,
  /// so it may rely on names that this chart declares.
  template <class Base>
  Builder& use(const Text& state, const Builder<Base>& chart, const Text& with = {}) {
    core_.use(state, chart.core_, with, detail::upcast<Owner, Base>());
    return *this;
  }

  template <class Base>
  Builder& use(const Text& state, const Chart<Base>& chart, const Text& with = {}) {
    core_.use(state, *chart.program_, with, detail::upcast<Owner, Base>());
    return *this;
  }

  /// Adds a row after the sheet's rows. If the row's state has been added already or is in the sheet, the end of its
  /// path is enough to name it.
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
  /// Adds a row to the events table. The event's `value` has the type T. If T is a struct that has a Codec, the event
  /// has its fields. If the sheet lists that event already, `build` checks that the two agree.
  template <class T = int>
  Builder& event(const Text& name) {
    if constexpr (requires { &Codec<T>::fields; }) {
      core_.event(name, detail::layout_of<T>());
    } else {
      core_.event(name, detail::native_type<T>().type);
    }
    return *this;
  }
  /// Adds a row to the conditions table.
  Builder& condition(const Text& name, const EventSet& events) {
    core_.condition(name, events);
    return *this;
  }
  /// Lets expressions name an agent that is not in any agents table. The name means `none` while the world has no such
  /// agent.
  Builder& agent(const Text& name) {
    core_.agent_or_group(name, false);
    return *this;
  }
  /// Lets the chart name a group that is not in any agents table.
  Builder& group(const Text& name) {
    core_.agent_or_group(name, true);
    return *this;
  }

  /// Binds a variable of the chart to data in the owner. `accessor` is a member, a getter, or a function that takes the
  /// owner. If it gives a reference, the chart may write the variable, and any `start` in the sheet is written to it
  /// when an agent starts.
  template <class Accessor>
  Builder& bind(const Text& variable, Accessor accessor) noexcept {
    static_assert(has_owner, "only a Builder with an owner can bind variables");
    constexpr bool fits = std::is_invocable_v<const Accessor&, std::add_lvalue_reference_t<Owner>>;
    static_assert(fits || !has_owner, "bind takes a member, a getter or a function of the owner");
    if constexpr (fits) detail::bind<Owner>(core_, variable, std::move(accessor));
    return *this;
  }

  /// Lets the chart call a C++ function by this name. `callable` is a member function, or takes
  /// `(Owner&, arguments...)` or `(Context<Owner>&, arguments...)`. In a chart with no owner it takes
  /// `(AgentId, arguments...)`, and runs at the end of the step.
  template <class Function>
  Builder& call(const Text& name, Function callable) noexcept {
    detail::bind_call<Owner>(core_, name, std::move(callable));
    return *this;
  }

  /// Lets expressions ask the game. It replaces each formula of this name, which must have the same types, or else
  /// declares one. `callable` takes what a `call` takes, except text, and returns a number, a bool or an AgentId.
  ///
  /// It is called on the thread that steps, whenever an expression needs it, and so any number of times in a tick. It
  /// should change nothing. A replay stays true only if it depends on nothing but its arguments, the world, and game
  /// state that the replay also restores.
  template <class Function>
  Builder& function(const Text& name, Function callable) noexcept {
    detail::bind_function<Owner>(core_, name, std::move(callable));
    return *this;
  }

  /// Compiles the chart, and returns either the chart or every error. Each call, and each name in an expression, must
  /// have been declared or bound.
  Result<Chart<Owner>> build() const {
    std::vector<Diagnostic> diagnostics;
    std::shared_ptr<const detail::Program> program = core_.build(diagnostics);
    if (program == nullptr) return Result<Chart<Owner>>{std::move(diagnostics)};
    if constexpr (has_owner) detail::prepare_machines(program);
    return Result<Chart<Owner>>{Chart<Owner>{std::move(program)}, std::move(diagnostics)};
  }

 private:
  template <class>
  friend class Builder;

  static constexpr bool has_owner = !std::is_void_v<Owner>;
  static constexpr detail::TypeId owner_type = has_owner ? detail::type_id<Owner>() : detail::TypeId{};

  Builder& kind(const Text& path, const char* word) {
    core_.state(path, word);
    return *this;
  }

  detail::BuilderCore core_;
};

}  // namespace stance
