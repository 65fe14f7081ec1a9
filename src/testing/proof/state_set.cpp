#include "testing/proof/state_set.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "stance/detail/words.hpp"

namespace stance::detail {
namespace {

constexpr std::uint64_t number_bits = 0xFFFFFFFF;

// No result depends on this hash, so it may differ between platforms.
std::uint64_t hash_state(std::string_view state) {
  std::uint64_t hash = state.size();
  std::size_t next = 0;
  for (std::uint64_t part = 0; next + sizeof part <= state.size(); next += sizeof part) {
    std::memcpy(&part, &state[next], sizeof part);
    hash = mix(hash + part);
  }
  std::uint64_t rest = 0;
  for (; next < state.size(); ++next) rest = rest << 8U | static_cast<unsigned char>(state[next]);
  return mix(hash ^ mix(rest + 1)) & ~number_bits;
}

}  // namespace

// While the table grows, the old one and the new one of twice its size exist together.
std::size_t StateSet::bytes() const {
  return block_bytes_ + states_.size() * sizeof(std::string_view) + 3 * table_.size() * sizeof(std::uint64_t);
}

std::uint32_t StateSet::find(std::string_view state) {
  hash_ = hash_state(state);
  const std::size_t mask = table_.size() - 1;
  for (free_entry_ = (hash_ >> 32U) & mask; table_[free_entry_] != 0; free_entry_ = (free_entry_ + 1) & mask) {
    const std::uint64_t entry = table_[free_entry_];
    const auto number = static_cast<std::uint32_t>((entry & number_bits) - 1);
    if ((entry & ~number_bits) == hash_ && states_[number] == state) return number;
  }
  return size();
}

void StateSet::add(std::string_view state) {
  constexpr std::size_t block_size = std::size_t{1} << 16;
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < state.size()) {
    blocks_.emplace_back().reserve(std::max(block_size, state.size()));
    block_bytes_ += blocks_.back().capacity();
  }
  std::string& block = blocks_.back();
  block += state;
  states_.push_back(std::string_view{block}.substr(block.size() - state.size()));
  table_[free_entry_] = hash_ | states_.size();
  if (2 * states_.size() > table_.size()) grow_table();
}

void StateSet::grow_table() {
  const std::size_t mask = 2 * table_.size() - 1;
  for (const std::uint64_t entry : std::exchange(table_, std::vector<std::uint64_t>(mask + 1))) {
    if (entry == 0) continue;
    std::size_t place = (entry >> 32U) & mask;
    while (table_[place] != 0) place = (place + 1) & mask;
    table_[place] = entry;
  }
}

}  // namespace stance::detail
