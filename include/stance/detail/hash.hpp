// The hash of names, which never changes: 64-bit FNV-1a over the text, with ASCII letters in lower case.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace stance::detail {

template <class T>
concept Numbered = std::is_enum_v<T> ||(std::is_integral_v<T> && !std::is_same_v<T, bool>);

inline constexpr std::uint64_t empty_hash = 0xCBF29CE484222325;

constexpr char fold(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }

constexpr std::uint64_t extend_hash(std::uint64_t hash, char letter) {
  return (hash ^ static_cast<unsigned char>(fold(letter))) * 0x100000001B3;
}

constexpr std::uint64_t hash_name(std::string_view name) {
  std::uint64_t hash = empty_hash;
  for (const char letter : name) hash = extend_hash(hash, letter);
  return hash;
}

// GCC works out the hash of a literal, as in `go("Bank")`, only if it is told to inline the loop and to unroll it.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#define STANCE_INLINE_FOR_LITERALS [[gnu::always_inline]]
STANCE_INLINE_FOR_LITERALS constexpr std::uint64_t hash_maybe_literal(const char* name) {
  if (std::is_constant_evaluated()) return hash_name(name);
  const std::size_t size = __builtin_strlen(name);
  if (!__builtin_constant_p(size)) return hash_name({name, size});
  std::uint64_t hash = empty_hash;
#pragma GCC unroll 32
  for (std::size_t index = 0; index < size; ++index) hash = extend_hash(hash, name[index]);
  return hash;
}
#else
#define STANCE_INLINE_FOR_LITERALS
constexpr std::uint64_t hash_maybe_literal(const char* name) { return hash_name(name); }
#endif

/// The hash of the number's decimal digits.
constexpr std::uint64_t hash_number(std::int64_t number) {
  std::uint64_t hash = number < 0 ? extend_hash(empty_hash, '-') : empty_hash;
  const std::uint64_t size = number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
  if (size < 10) return extend_hash(hash, static_cast<char>('0' + size));
  std::uint64_t unit = 10;
  while (size / unit >= 10) unit *= 10;
  for (; unit > 0; unit /= 10) hash = extend_hash(hash, static_cast<char>('0' + size / unit % 10));
  return hash;
}

/// Visits the hashes of `Hit` and `Hit.fire` for `Hit.fire.blue`.
template <class Visit>
constexpr void for_each_parent_key(std::string_view name, Visit visit) {
  std::uint64_t hash = empty_hash;
  for (const char letter : name) {
    if (letter == '.') visit(hash);
    hash = extend_hash(hash, letter);
  }
}

}  // namespace stance::detail
