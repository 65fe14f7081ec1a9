// The owner of an agent in a World, with its type erased.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>

namespace stance::detail {

/// It is either the address of the owner, or a copy of an owner that is a small handle.
struct AnyOwner {
  struct Handle {
    alignas(8) std::array<std::byte, 32> bytes;
  };

  template <class Owner>
  static AnyOwner copy_of(const Owner& owner) {
    constexpr bool is_small = sizeof(Owner) <= sizeof(Handle);
    constexpr bool fits = is_small && std::is_trivially_copyable_v<Owner> && alignof(Owner) <= alignof(Handle);
    static_assert(fits,
                  "a world keeps a copy of a temporary owner, so it must be a trivially copyable handle of at most 32 "
                  "bytes; pass any other owner by reference");
    AnyOwner copy{.is_handle = true};
    if constexpr (fits)
      std::memcpy(copy.handle.bytes.data(), static_cast<const void*>(std::addressof(owner)), sizeof owner);
    return copy;
  }

  /// Null if there is no owner.
  void* get() { return is_handle ? handle.bytes.data() : address; }

  void* address = nullptr;
  bool is_handle = false;
  Handle handle{};
};

}  // namespace stance::detail
