// Identifies a C++ type without RTTI, also across shared libraries and DLLs.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "stance/detail/hash.hpp"

namespace stance::detail {

/// Within one program or shared library, the address of this variable identifies the type T. It is not const, so that
/// no linker merges two of them.
template <class T>
inline char type_tag = 0;

/// Each program and each shared library has its own copy of this variable.
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
__attribute__((visibility("hidden")))
#endif
inline char library_tag = 0;

/// A shared library may have its own copy of each `type_tag`. So types from two libraries are compared by name.
struct TypeId {
  const void* tag = nullptr;  // null for no type
  const void* library = nullptr;
  std::uint64_t name = 0;  // the hash of the type's name, or 0 if no other library can name the type

  explicit constexpr operator bool() const { return tag != nullptr; }
  friend constexpr bool operator==(const TypeId& a, const TypeId& b) {
    return a.tag == b.tag || (a.library != b.library && a.name == b.name && a.name != 0);
  }
};

/// Hashes the name of the type in the signature of `signature_with`. GCC and Clang give the same result.
constexpr std::uint64_t hash_type_name(std::string_view signature) {
  if (const std::size_t start = signature.find("T = "); start != std::string_view::npos) signature.remove_prefix(start);
  std::uint64_t hash = empty_hash;
  for (const char letter : signature) {
    if (letter == '{' || letter == '`') return 0;  // The type is in an unnamed namespace.
    if (letter != ' ') hash = extend_hash(hash, letter) + (letter == fold(letter) ? 0 : 1);
  }
  return signature.find("(anonymous") == std::string_view::npos ? hash : 0;
}

template <class T>
constexpr const char* signature_with() {
#if defined(_MSC_VER) && !defined(__clang__)
  return __FUNCSIG__;
#else
  return __PRETTY_FUNCTION__;
#endif
}

template <class T>
constexpr TypeId type_id() {
  // Compilers spell integer types differently, as in "long" and "long int".
  if constexpr (std::is_integral_v<T> && !std::is_const_v<T>) {
    if (sizeof(T) > 1) return {&type_tag<T>, &library_tag, 2 * sizeof(T) + (std::is_signed_v<T> ? 1 : 0)};
  }
  constexpr std::uint64_t name = hash_type_name(signature_with<T>());
  return {&type_tag<T>, &library_tag, name};
}

}  // namespace stance::detail
