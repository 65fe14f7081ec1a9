// Converts values between the chart language and the game's variables and functions.
#pragma once

#include <bit>
#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>

#include "stance/detail/adapt.hpp"

namespace stance::detail {

template <class T>
constexpr NativeType native_type() {
  if constexpr (std::is_same_v<T, bool>) {
    return {Type::boolean};
  } else if constexpr (Numbered<T>) {
    return {Type::integer, std::is_enum_v<T>};
  } else if constexpr (std::is_floating_point_v<T>) {
    return {Type::real};
  } else if constexpr (std::is_same_v<T, AgentId>) {
    return {Type::agent};
  } else {
    static_assert(Textual<T>, "a chart knows integers, enums, floating point, bool, AgentId and, in calls, text");
    return {Type::text};
  }
}

/// Converts between integers and enums, and notes in the frame if that changes the number.
template <class To, class From>
To convert_integer(From from, const Frame& frame) {
  const auto is_positive = []<class T>(T number) { return number > T{}; };
  const auto to = static_cast<To>(from);
  if (static_cast<From>(to) != from || is_positive(to) != is_positive(from)) frame.is_cut = true;
  return to;
}

template <class T>
std::uint32_t to_word(const T& value, const Frame& frame) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  } else if constexpr (std::is_same_v<T, AgentId>) {
    return value.number;
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? 1 : 0;
  } else {
    return static_cast<std::uint32_t>(convert_integer<std::int32_t>(value, frame));
  }
}

/// Converts the word that the frame holds.
template <class T>
T from_word(const Frame& frame) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<float>(frame.word);
  } else if constexpr (std::is_same_v<T, AgentId>) {
    return {frame.word};
  } else if constexpr (std::is_same_v<T, bool>) {
    return frame.word != 0;
  } else {
    return convert_integer<T>(static_cast<std::int32_t>(frame.word), frame);
  }
}

/// Where a member lies in its owner, so that a Machine can use it without a call. It is -1 for any other accessor.
template <class Owner, class T, class Accessor>
std::ptrdiff_t offset_of_member([[maybe_unused]] const Accessor& accessor) {
  if constexpr (std::is_class_v<Owner> && (std::is_same_v<T, std::int32_t> || std::is_same_v<T, float> ||
                                           std::is_same_v<T, AgentId> || std::is_same_v<T, bool>)) {
    // In the Itanium ABI and in Microsoft's, a pointer to a data member of this size is its offset.
#if defined(__GXX_ABI_VERSION) && !defined(_MSC_VER)
    using Offset = std::ptrdiff_t;
#elif defined(_MSC_VER)
    using Offset = int;
#else
    using Offset = char;
#endif
    if constexpr (std::is_convertible_v<Accessor, T Owner::*> && sizeof(T Owner::*) == sizeof(Offset) &&
                  sizeof(bool) == 1)
      return std::bit_cast<Offset>(static_cast<T Owner::*>(accessor));
  }
  return -1;
}

template <class Owner, class Accessor>
void bind(BuilderCore& builder, const Text& name, Accessor accessor) {
  using Given = std::invoke_result_t<const Accessor&, Owner&>;
  using T = std::remove_cvref_t<Given>;
  static_assert(native_type<T>().type != Type::text, "a variable cannot hold text; bind an enum to a list of options");
  const Native::Run load = [](const void* object, const Frame& frame, void* owner) {
    return to_word<T>(std::invoke(object_as<Accessor>(object), owner_as<Owner>(owner)), frame);
  };
  Native::Run store = nullptr;
  if constexpr (std::is_same_v<Given, T&>) {
    store = [](const void* object, const Frame& frame, void* owner) -> std::uint32_t {
      std::invoke(object_as<Accessor>(object), owner_as<Owner>(owner)) = from_word<T>(frame);
      return 0;
    };
  }
  const std::ptrdiff_t offset = offset_of_member<Owner, T>(accessor);
  builder.bind(name, native_type<T>(), detail::erase_type(new Accessor(std::move(accessor))), load, store, offset);
}

// The compiler has checked each argument against its parameter.
template <class T>
T argument(const Frame& frame, std::size_t index) {
  const Value& value = frame.args[index];
  if constexpr (std::is_same_v<T, const char*>) {
    return std::get_if<std::string_view>(&value)->data();  // The view is of a whole std::string, so it ends in 0.
  } else if constexpr (Textual<T>) {
    return T{*std::get_if<std::string_view>(&value)};
  } else if constexpr (Numbered<T>) {
    return convert_integer<T>(*std::get_if<std::int32_t>(&value), frame);
  } else {
    return *std::get_if<Stored<T>>(&value);
  }
}

/// The parameters of a call after its first, which is the owner, the context or an ownerless agent's id.
template <class... Parameter>
struct Parameters {
  template <class Owner, class Function>
  static void bind(BuilderCore& builder, const Text& name, Function function) {
    const Native::Run run = [](const void* object, const Frame& frame, void* owner) -> std::uint32_t {
      static_cast<void>(
          invoke<Owner>(object_as<Function>(object), frame, owner, std::index_sequence_for<Parameter...>{}));
      return 0;
    };
    builder.call(name, {native_type<Parameter>()...}, detail::erase_type(new Function(std::move(function))), run);
  }

  template <class Owner, class Function>
  static void bind_function(BuilderCore& builder, const Text& name, Function function) {
    using Given = decltype(invoke<Owner>(function, std::declval<const Frame&>(), nullptr,
                                         std::index_sequence_for<Parameter...>{}));
    using T = std::remove_cvref_t<Given>;
    constexpr bool gives_value = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, AgentId>;
    static_assert(gives_value || !can_invoke<Owner, Function>(),  // `invoke` has reported that.
                  "a function returns a number, a bool or an AgentId; for an action, use call");
    static_assert(((native_type<Parameter>().type != Type::text) && ...), "a function cannot take text");
    if constexpr (gives_value) {
      const Native::Run run = [](const void* object, const Frame& frame, void* owner) {
        return to_word<T>(
            invoke<Owner>(object_as<Function>(object), frame, owner, std::index_sequence_for<Parameter...>{}), frame);
      };
      builder.function(name, {native_type<Parameter>()...}, native_type<T>(),
                       detail::erase_type(new Function(std::move(function))), run);
    }
  }

  template <class Owner, class Function>
  static constexpr bool can_invoke() {
    if constexpr (std::is_void_v<Owner>) {
      return std::is_invocable_v<const Function&, AgentId, Parameter...>;
    } else {
      return std::is_invocable_v<const Function&, Context<Owner>&, const Parameter&...> ||
             std::is_invocable_v<const Function&, Owner&, const Parameter&...>;
    }
  }

  template <class Owner, class Function, std::size_t... index>
  static decltype(auto) invoke(const Function& function, const Frame& frame, [[maybe_unused]] void* owner,
                               std::index_sequence<index...> /*indices*/) {
    if constexpr (std::is_void_v<Owner>) {
      static_assert(can_invoke<Owner, Function>(), "a call from an agent with no owner takes (AgentId, arguments...)");
      if constexpr (can_invoke<Owner, Function>())
        return function(AgentId{frame.word}, argument<Parameter>(frame, index)...);
    } else {
      Context<Owner> context{frame, owner_as<Owner>(owner)};
      return detail::apply(function, context, argument<Parameter>(frame, index)...);
    }
  }
};

template <class R, class First, class... P>
Parameters<std::remove_cvref_t<P>...> parameters_of(R (*)(First, P...));
template <class R, class C, class... P>
Parameters<std::remove_cvref_t<P>...> parameters_of(R (C::*)(P...));
template <class R, class C, class... P>
Parameters<std::remove_cvref_t<P>...> parameters_of(R (C::*)(P...) const);
template <class R, class C, class First, class... P>
Parameters<std::remove_cvref_t<P>...> lambda_parameters(R (C::*)(First, P...) const);
template <class Lambda>
decltype(lambda_parameters(&Lambda::operator())) parameters_of(const Lambda&);

template <class Owner, class Function>
void bind_call(BuilderCore& builder, const Text& name, Function function) {
  if constexpr (requires { parameters_of(function); }) {
    decltype(parameters_of(function))::template bind<Owner>(builder, name, std::move(function));
  } else {
    static_assert(never_true<Function>, "a call takes (Owner&, arguments...), with every type written out, not auto");
  }
}

template <class Owner, class Function>
void bind_function(BuilderCore& builder, const Text& name, Function function) {
  if constexpr (requires { parameters_of(function); }) {
    decltype(parameters_of(function))::template bind_function<Owner>(builder, name, std::move(function));
  } else {
    static_assert(never_true<Function>,
                  "a function takes (Owner&, arguments...), with every type written out, not auto");
  }
}

/// Null if the functions of a chart for `Base` need no other address than those of a chart for `Owner`.
template <class Owner, class Base>
Upcast upcast() {
  if constexpr (std::is_same_v<Owner, Base> || std::is_void_v<Base>) {
    return nullptr;
  } else if constexpr (std::is_convertible_v<Owner*, Base*>) {
    return [](void* owner) -> void* { return static_cast<Base*>(static_cast<Owner*>(owner)); };
  } else {
    static_assert(never_true<Base>, "a used chart is for the Builder's owner, for a base class of it, or for no owner");
    return nullptr;
  }
}

}  // namespace stance::detail
