// Tools for memory: prefetching, measuring containers, and allocating on cache lines.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace stance::detail {

inline constexpr std::size_t cache_line = 64;

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  // Without this line, GCC finds that a function which only prefetches has no effect, and removes the calls to it.
  __asm__ volatile("");
#endif
}

template <class T>
void prefetch_all(const T& object) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&object);
  for (std::size_t at = 0; at < sizeof object; at += cache_line) prefetch(bytes + at);
}

template <class Items>
std::size_t bytes_of(const Items& items) {
  return items.size() * sizeof(typename Items::value_type);
}

template <class T>
struct CacheAlignedAllocator {
  using value_type = T;

  CacheAlignedAllocator() = default;
  template <class Other>
  explicit CacheAlignedAllocator(const CacheAlignedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new (count * sizeof(T), std::align_val_t{cache_line}));
  }
  void deallocate(T* items, std::size_t /*count*/) { ::operator delete (items, std::align_val_t{cache_line}); }
  friend bool operator==(CacheAlignedAllocator, CacheAlignedAllocator) = default;
};

template <class T>
using CacheAlignedVector = std::vector<T, CacheAlignedAllocator<T>>;

}  // namespace stance::detail
