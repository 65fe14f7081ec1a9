// Wraps the game's states, lambdas and members as Natives.
#pragma once

#include <bit>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

#include "stance/detail/builder_core.hpp"
#include "stance/state.hpp"

namespace stance::detail {

template <class>
inline constexpr bool never_true = false;

template <class T>
const T& object_as(const void* object) {
  return *static_cast<const T*>(object);
}

template <class Owner>
Owner& owner_as(void* owner) {
  return *static_cast<Owner*>(owner);
}

// Lambdas, functions and members as hooks.

/// Calls `function` with the context or the owner, whichever it takes, and with `extra` if it takes that too.
template <class Owner, class Function, class... Extra>
decltype(auto) apply(const Function& function, Context<Owner>& context, const Extra&... extra) {
  if constexpr (std::is_invocable_v<const Function&, Context<Owner>&, const Extra&...>) {
    return function(context, extra...);
  } else if constexpr (std::is_invocable_v<const Function&, Owner&, const Extra&...>) {
    return std::invoke(function, context.owner(), extra...);
  } else if constexpr (sizeof...(Extra) > 0) {
    return detail::apply(function, context);
  } else {
    static_assert(never_true<Function>,
                  "a hook or call first takes Context<Owner>& or Owner&, and is not a mutable lambda");
  }
}

enum class Use { action, guard, update, message };

template <class Owner, Use use, class Function>
std::uint32_t run_function(const void* object, const Frame& frame, void* owner) {
  const auto& function = object_as<Function>(object);
  Context<Owner> context{frame, owner_as<Owner>(owner)};
  if constexpr (use == Use::guard) {
    constexpr bool returns_bool = std::is_constructible_v<bool, decltype(detail::apply(function, context))>;
    static_assert(returns_bool, "a rule's 'when' returns a bool");
    if constexpr (returns_bool) return detail::apply(function, context) ? 1 : 0;
  } else if constexpr (use == Use::message) {
    constexpr bool returns_bool = std::is_same_v<decltype(detail::apply(function, context, *context.message())), bool>;
    static_assert(returns_bool, "on_message returns a bool: whether it handled the message");
    if constexpr (returns_bool) return detail::apply(function, context, *context.message()) ? 1 : 0;
  } else if constexpr (use == Use::update) {
    detail::apply(function, context, frame.dt);
  } else {
    detail::apply(function, context);
  }
  return 0;
}

/// A hook of a state, or the `when` or `action` of a rule, which may also be text.
template <class Owner, Use use, bool may_be_text = false>
struct Hook {
  Hook() = default;

  template <class T, std::enable_if_t<Textual<T> && may_be_text, int> = 0>
  Hook(const T& source, Line line = Line::here()) noexcept : cell(source, line) {}

  template <class Function, std::enable_if_t<!Textual<Function>, int> = 0>
  Hook(Function function, Line line = Line::here()) noexcept
      : cell(detail::erase_type(new Function(std::move(function))), &run_function<Owner, use, Function>, line) {
    static_assert(!std::is_void_v<Owner>, "an agent with no owner runs no C++ but calls: give the Builder an owner");
  }

  Text cell;
};

// State classes. A hook that is not overridden gets no rule; a public one is called directly.

template <class S>
using BaseState = State<typename S::Owner, typename S::Locals>;

template <class Member, class S>
concept Inherited =
    std::is_same_v<Member, decltype(&BaseState<S>::enter)> || std::is_same_v<Member, decltype(&BaseState<S>::update)> ||
    std::is_same_v<Member, decltype(&BaseState<S>::on_message)>;

/// All classes that derive from one State share these functions, so a chart with many states compiles quickly.
template <class Owner, class Base>
struct VirtualHooks {
  using Locals = typename Base::Locals;

  static std::uint32_t enter(const void* object, const Frame& frame, void* owner) {
    if constexpr (!std::is_void_v<Locals>) ::new (frame.locals) Locals{};
    typename Base::Context context{frame, owner_as<Owner>(owner)};
    object_as<Base>(object).enter(context);
    return 0;
  }

  static std::uint32_t update(const void* object, const Frame& frame, void* owner) {
    typename Base::Context context{frame, owner_as<Owner>(owner)};
    object_as<Base>(object).update(context, frame.dt);
    return 0;
  }

  static std::uint32_t exit(const void* object, const Frame& frame, void* owner) {
    typename Base::Context context{frame, owner_as<Owner>(owner)};
    object_as<Base>(object).exit(context);
    return 0;
  }

  static std::uint32_t on_message(const void* object, const Frame& frame, void* owner) {
    typename Base::Context context{frame, owner_as<Owner>(owner)};
    return object_as<Base>(object).on_message(context, *context.message()) ? 1 : 0;
  }
};

template <class Owner, class S>
struct StateAdapter {
  using Locals = typename S::Locals;
  using Base = BaseState<S>;
  using Virtual = VirtualHooks<Owner, Base>;

  static std::uint32_t update(const void* object, const Frame& frame, void* owner) {
    typename Base::Context context{frame, owner_as<Owner>(owner)};
    static_cast<const S&>(object_as<Base>(object)).S::update(context, frame.dt);
    return 0;
  }

  static std::uint32_t enter(const void* object, const Frame& frame, void* owner) {
    if constexpr (!std::is_void_v<Locals>) ::new (frame.locals) Locals{};
    typename Base::Context context{frame, owner_as<Owner>(owner)};
    static_cast<const S&>(object_as<Base>(object)).S::enter(context);
    return 0;
  }

  static std::uint32_t exit(const void* object, const Frame& frame, void* owner) {
    typename Base::Context context{frame, owner_as<Owner>(owner)};
    static_cast<const S&>(object_as<Base>(object)).S::exit(context);
    return 0;
  }

  static constexpr bool can_downcast = requires(const Base& base) { static_cast<const S&>(base); };

  static StateClass hooks(const Base* state) {
    StateClass hooks{detail::erase_type(state), type_id<S>()};
    if constexpr (!std::is_void_v<Locals>) {
      static_assert(std::is_trivially_copyable_v<Locals> && alignof(Locals) <= 16,
                    "Locals must be trivially copyable, and aligned to at most 16 bytes");
      hooks.locals = &describe_fields<Locals>;
    }
    if constexpr (!std::is_void_v<Locals> || !requires { requires Inherited<decltype(&S::enter), S>; }) {
      if constexpr (can_downcast && requires { &S::enter; }) {
        hooks.enter = &enter;
      } else {
        hooks.enter = &Virtual::enter;
      }
    }
    if constexpr (!requires { requires Inherited<decltype(&S::update), S>; }) {
      if constexpr (can_downcast && requires { &S::update; }) {
        hooks.update = &update;
      } else {
        hooks.update = &Virtual::update;
      }
    }
    if constexpr (!requires { requires Inherited<decltype(&S::exit), S>; }) {
      if constexpr (can_downcast && requires { &S::exit; }) {
        hooks.exit = &exit;
      } else {
        hooks.exit = &Virtual::exit;
      }
    }
    if constexpr (!requires { requires Inherited<decltype(&S::on_message), S>; }) {
      hooks.on_message = &Virtual::on_message;
    }
    return hooks;
  }
};

template <class Signature, class Class>
void declared_as(Signature Class::*);

/// Whether a public member has the name of a hook but not its signature, so that it would never be called.
template <class S, class C = typename BaseState<S>::Context>
inline constexpr bool hides_a_hook =
    (
        requires { &S::enter; } && !requires { declared_as<void(C&) const>(&S::enter); }) ||
    (
        requires { &S::update; } && !requires { declared_as<void(C&, float) const>(&S::update); }) ||
    (
        requires { &S::exit; } && !requires { declared_as<void(C&) const>(&S::exit); }) ||
    (
        requires { &S::on_message; } && !requires { declared_as<bool(C&, const Message&) const>(&S::on_message); });

template <class Owner, class S, class... Arguments>
StateClass hooks_of(Arguments&&... arguments) {
  if constexpr (!requires {
                  requires std::is_convertible_v < S*, BaseState<S>
                  * > ;
                }) {
    static_assert(never_true<S>, "a state class derives publicly from stance::State<Owner>");
  } else if constexpr (!std::is_convertible_v<Owner*, typename S::Owner*>) {
    static_assert(never_true<S>,
                  "this state is written for another owner: the Builder's must be the same, or derive from it");
  } else if constexpr (hides_a_hook<S>) {
    static_assert(never_true<S>, "a hook of this state would never run: declare each as in State, 'const override'");
  } else {
    return StateAdapter<Owner, S>::hooks(new S(std::forward<Arguments>(arguments)...));
  }
  return {};
}

}  // namespace stance::detail
