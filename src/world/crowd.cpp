#include "world/crowd.hpp"

#include <algorithm>

namespace stance::detail {

void Crowd::reserve(std::size_t rows) {
  if (rows <= stride_) return;
  // An odd number of cache lines apart, columns do not fight over the same sets of the cache.
  constexpr std::size_t line = 16;
  const std::size_t stride = rows < 4 * line ? rows : ((rows + line - 1) / line | 1U) * line;
  std::vector<Word> words(stride * program_->words);
  for (std::size_t slot = 0; slot < program_->words; ++slot) {
    std::copy_n(words_.data() + slot * stride_, size(), words.data() + slot * stride);
  }
  words_ = std::move(words);
  stride_ = stride;
  ids_.reserve(stride);
}

std::uint32_t Crowd::add(AgentId id) {
  if (size() == stride_) reserve(stride_ + stride_ / 2 + 1);
  ids_.push_back(id);
  return size() - 1;
}

}  // namespace stance::detail
