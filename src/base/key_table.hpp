// A fixed hash table from the hash of a name to a number, for look-ups that a game makes on every tick.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/range.hpp"
#include "stance/detail/native.hpp"

namespace stance::detail {

static_assert(KeyEntry::unused == missing);

/// It uses open addressing and is at most a quarter full, so most look-ups take one multiplication and one comparison.
class KeyTable {
 public:
  using Entry = KeyEntry;

  /// No two entries may have the same key.
  explicit KeyTable(std::span<const Entry> entries = {})
      : slots_(std::bit_ceil(4 * entries.size() + 2)),
        shift_(static_cast<std::uint64_t>(64 - std::countr_zero(slots_.size()))),
        mask_(slots_.size() - 1) {
    for (const Entry& entry : entries) slots_[place(entry.key)] = entry;
  }

  /// Returns `missing` if the key is not in the table.
  std::uint32_t find(std::uint64_t key) const { return slots_[place(key)].number; }
  KeyPlaces places() const { return {slots_.data(), shift_}; }

 private:
  std::size_t place(std::uint64_t key) const {
    std::size_t index = places().first_place(key);
    while (slots_[index].key != key && slots_[index].number != missing) index = (index + 1) & mask_;
    return index;
  }

  std::vector<Entry> slots_;
  std::uint64_t shift_;
  std::size_t mask_;
};

}  // namespace stance::detail
