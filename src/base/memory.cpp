#include "base/memory.hpp"

#include <memory>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace stance::detail {

void* allocate_columns(std::size_t bytes) {
  void* const memory = ::operator new (bytes, std::align_val_t{cache_line});
#if defined(MADV_HUGEPAGE)
  // Mail and alarms reach rows all over a large crowd. With small pages, each would also miss the cache of addresses.
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (void* first = memory; std::align(huge_page, huge_page, first, bytes) != nullptr)
    madvise(first, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace stance::detail
