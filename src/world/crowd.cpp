#include "world/crowd.hpp"

#include <algorithm>

namespace stance::detail {

template <class T>
void Crowd::widen(CacheAlignedVector<T>& items, std::size_t slots, std::size_t capacity) const {
  CacheAlignedVector<T> wider(capacity * slots);
  if (program_->has_owner) {
    std::copy(items.begin(), items.end(), wider.begin());
  } else {
    for (std::size_t slot = 0; slot < slots; ++slot)
      std::copy_n(items.data() + slot * capacity_, size_, wider.data() + slot * capacity);
  }
  items = std::move(wider);
}

void Crowd::reserve(std::size_t rows) {
  if (rows <= capacity_) return;
  // Columns start an odd number of cache lines apart, so that they map to different sets of the cache.
  constexpr std::size_t line = cache_line / sizeof(Word);
  const std::size_t capacity = program_->has_owner ? rows : ((rows + line - 1) / line | 1U) * line;
  widen(ids_, 1, capacity);
  widen(words_, program_->schema.words, capacity);
  widen(wides_, program_->schema.wides, capacity);
  capacity_ = capacity;
}

std::uint32_t Crowd::add(AgentId id, void* owner) {
  if (size_ == capacity_) reserve(capacity_ + capacity_ / 2 + 1);
  ids_[size_] = id;
  if (program_->has_owner) owners_.push_back(owner);
  return size_++;
}

AgentId Crowd::remove(std::uint32_t row) {
  const Agent gap = agent(row, nullptr);
  const Agent last = agent(--size_, nullptr);
  for (Slot slot = 0; slot < program_->schema.words; ++slot) {
    gap[slot] = last[slot];
    last[slot] = 0;
  }
  for (Slot slot = 0; slot < program_->schema.wides; ++slot) {
    gap.wide(slot) = last.wide(slot);
    last.wide(slot) = 0;
  }
  ids_[row] = last.id;
  if (program_->has_owner) {
    owners_[row] = last.owner;
    owners_.pop_back();
  }
  return last.id;
}

}  // namespace stance::detail
