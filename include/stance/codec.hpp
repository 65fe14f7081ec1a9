// `Codec`, which tells Stance how to write the game's own structs into a save.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "stance/message.hpp"

namespace stance {

/// Lists the fields of a type, so that it can be saved. Specialise it for each payload type and each `Locals` type that
/// a save may hold. The specialisation must come before the type is used in a chart:
///
///     template <>
///     struct stance::Codec<Aim> {
///       static constexpr std::string_view name = "Aim";
///       static void fields(stance::Fields& field, Aim& aim) {
///         field("angle", aim.angle);
///         field("shots", aim.shots);
///       }
///     };
///
/// A save identifies types and fields by these names, so you may later add, remove and reorder fields. The Codec of an
/// enum needs only `name`. Fixed-width integers, bool, float, double and AgentId need no Codec.
template <class T>
struct Codec {};

namespace detail {

enum class FieldKind : std::uint8_t { integer, natural, real, boolean, agent };

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T> || std::is_same_v<T, float> || std::is_same_v<T, double> ||
    std::is_same_v<T, AgentId>;

template <Scalar T>
constexpr FieldKind field_kind() {
  if constexpr (std::is_enum_v<T>) return field_kind<std::underlying_type_t<T>>();
  if (std::is_same_v<T, bool>) return FieldKind::boolean;
  if (std::is_same_v<T, AgentId>) return FieldKind::agent;
  if (std::is_floating_point_v<T>) return FieldKind::real;
  // A plain char is signed on some platforms and unsigned on others, so it is always saved as unsigned.
  return std::is_signed_v<T> && !std::is_same_v<T, char> ? FieldKind::integer : FieldKind::natural;
}

/// Returns the name under which T is saved, or an empty view if T has no such name.
template <class T>
constexpr std::string_view codec_name() {
  if constexpr (requires { Codec<T>::name; }) return Codec<T>::name;
  if (std::is_same_v<T, bool>) return "bool";
  if (std::is_same_v<T, char>) return "char";
  if (std::is_same_v<T, float>) return "float";
  if (std::is_same_v<T, double>) return "double";
  if (std::is_same_v<T, AgentId>) return "agent";
  if (std::is_same_v<T, std::int8_t>) return "int8";
  if (std::is_same_v<T, std::int16_t>) return "int16";
  if (std::is_same_v<T, std::int32_t>) return "int32";
  if (std::is_same_v<T, std::int64_t>) return "int64";
  if (std::is_same_v<T, std::uint8_t>) return "uint8";
  if (std::is_same_v<T, std::uint16_t>) return "uint16";
  if (std::is_same_v<T, std::uint32_t>) return "uint32";
  return std::is_same_v<T, std::uint64_t> ? "uint64" : "";
}

}  // namespace detail

/// The object that `Codec::fields` calls with each member of a struct. It is valid only during that call.
class Fields {
 public:
  /// Declares one field. `member` is a number, a bool, an enum, an AgentId, a struct that has a Codec, or an array of
  /// one of these.
  template <class T>
  void operator()(std::string_view name, T& member) {
    const std::size_t outer = descend(name);
    if constexpr (detail::Scalar<T>) {
      add(&member, sizeof member, detail::field_kind<T>());
    } else if constexpr (requires { Codec<T>::fields(*this, member); }) {
      Codec<T>::fields(*this, member);
    } else if constexpr (std::is_array_v<T> || requires { std::tuple_size<T>::value, member.begin(); }) {
      int index = 0;
      for (auto& item : member) (*this)(Name{index++}.name(), item);
    } else {
      static_assert(detail::Scalar<T>, "this type needs a stance::Codec with a function 'fields'");
    }
    ascend(outer);
  }

 private:
  friend struct detail::StructLayout;
  template <class T>
  friend void detail::describe_fields(Fields& fields);

  explicit Fields(detail::StructLayout& layout) : layout_(layout) {}

  void begin(detail::TypeId type, std::string_view name, const void* object, std::size_t size);
  std::size_t descend(std::string_view name);
  void ascend(std::size_t length);
  void add(const void* member, std::size_t size, detail::FieldKind kind);

  detail::StructLayout& layout_;
  const void* object_ = nullptr;
  std::string path_;
};

namespace detail {

using Describe = void (*)(Fields&);

template <class T>
void describe_fields(Fields& fields) {
  T fresh = [] {
    if constexpr (requires { T{}; }) {
      return T{};
    } else {
      return std::bit_cast<T>(std::array<std::byte, sizeof(T)>{});
    }
  }();
  fields.begin(type_id<T>(), codec_name<T>(), &fresh, sizeof fresh);
  if constexpr (!codec_name<T>().empty() && !std::is_empty_v<T>) fields({}, fresh);
}

template <class T>
constexpr Describe describe_payload() {
  static_assert(!codec_name<T>().empty(), "a payload that is saved needs a stance::Codec with a 'name'");
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= Payload::capacity, "this type cannot be a payload");
  return &describe_fields<T>;
}

}  // namespace detail

/// Lists the payload types that a save may hold. Put it in the `payloads` option of a World or a Machine, as in
/// `stance::codecs<Hit, Loot>`.
template <class... Types>
inline constexpr std::array<detail::Describe, sizeof...(Types)> codecs{detail::describe_payload<Types>()...};

using Codecs = std::span<const detail::Describe>;

}  // namespace stance
