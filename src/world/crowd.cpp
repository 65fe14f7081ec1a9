#include "world/crowd.hpp"

#include <algorithm>

namespace stance::detail {

void Crowd::reserve(std::size_t rows) {
  if (rows <= capacity_) return;
  // An odd number of cache lines apart, columns do not fight over the same sets of the cache.
  constexpr std::size_t line = 16;
  const std::size_t capacity = rows < 4 * line ? rows : ((rows + line - 1) / line | 1U) * line;
  std::vector<Word> words(capacity * program_->words);
  if (program_->has_owner) {
    std::copy(words_.begin(), words_.end(), words.begin());
  } else {
    for (std::size_t slot = 0; slot < program_->words; ++slot) {
      std::copy_n(words_.data() + slot * capacity_, size(), words.data() + slot * capacity);
    }
  }
  words_ = std::move(words);
  capacity_ = capacity;
  ids_.reserve(capacity);
}

std::uint32_t Crowd::add(AgentId id, void* owner) {
  if (size() == capacity_) reserve(capacity_ + capacity_ / 2 + 1);
  ids_.push_back(id);
  if (program_->has_owner) owners_.push_back(owner);
  return size() - 1;
}

AgentId Crowd::remove(std::uint32_t row) {
  const Agent gap = agent(row, nullptr);
  const Agent last = agent(size() - 1, nullptr);
  for (Slot slot = 0; slot < program_->words; ++slot) {
    gap[slot] = last[slot];
    last[slot] = 0;
  }
  ids_[row] = last.id;
  ids_.pop_back();
  if (program_->has_owner) {
    owners_[row] = last.owner;
    owners_.pop_back();
  }
  return last.id;
}

}  // namespace stance::detail
