// Tools for memory: prefetching, measuring containers, and allocating on cache lines.
#pragma once

#include <cstddef>
#include <new>
#include <span>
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

/// For a loop that stores at each index. On many processors, a load waits until the addresses of all earlier stores are
/// known. So this reads four indices before it visits any of them.
template <class Index, class Visit>
void for_each_index(std::span<const Index> indices, Visit visit) {
  std::size_t next = 0;
  for (; next + 4 <= indices.size(); next += 4) {
    const std::size_t first = indices[next];
    const std::size_t second = indices[next + 1];
    const std::size_t third = indices[next + 2];
    const std::size_t fourth = indices[next + 3];
    visit(first);
    visit(second);
    visit(third);
    visit(fourth);
  }
  for (; next < indices.size(); ++next) visit(std::size_t{indices[next]});
}

template <class Items>
std::size_t bytes_of(const Items& items) {
  return items.size() * sizeof(typename Items::value_type);
}

/// Allocates on a cache line. Release it with the aligned `operator delete`.
void* allocate_columns(std::size_t bytes);

template <class T>
struct CacheAlignedAllocator {
  using value_type = T;

  CacheAlignedAllocator() = default;
  template <class Other>
  explicit CacheAlignedAllocator(const CacheAlignedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_columns(count * sizeof(T))); }
  void deallocate(T* items, std::size_t /*count*/) { ::operator delete (items, std::align_val_t{cache_line}); }
  friend bool operator==(CacheAlignedAllocator, CacheAlignedAllocator) = default;
};

template <class T>
using CacheAlignedVector = std::vector<T, CacheAlignedAllocator<T>>;

}  // namespace stance::detail
