// A fixed hash table from the hash of a name to a number, for look-ups that a game makes on every tick.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/range.hpp"

namespace stance::detail {

/// It uses open addressing and is at most a quarter full, so most look-ups take one multiplication and one comparison.
class KeyTable {
 public:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t number = missing;
  };

  /// No two entries may have the same key.
  explicit KeyTable(std::span<const Entry> entries = {})
      : slots_(std::bit_ceil(4 * entries.size() + 2)),
        shift_(64 - std::countr_zero(slots_.size())),
        mask_(slots_.size() - 1) {
    for (const Entry& entry : entries) slots_[place(entry.key)] = entry;
  }

  /// Returns `missing` if the key is not in the table.
  std::uint32_t find(std::uint64_t key) const { return slots_[place(key)].number; }

 private:
  std::size_t place(std::uint64_t key) const {
    auto index = static_cast<std::size_t>(key * 0x9E3779B97F4A7C15 >> shift_);
    while (slots_[index].key != key && slots_[index].number != missing) index = (index + 1) & mask_;
    return index;
  }

  std::vector<Entry> slots_;
  int shift_;
  std::size_t mask_;
};

}  // namespace stance::detail
