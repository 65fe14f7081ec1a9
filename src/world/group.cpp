#include "world/group.hpp"

#include <algorithm>

namespace stance::detail {

namespace {

// The bits of `count` ids from `number` on, which must lie in one word.
std::uint64_t bits_of(std::uint32_t number, std::uint32_t count) {
  return ~std::uint64_t{0} >> (64 - count) << number % 64;
}

}  // namespace

// Most groups have no gap among their latest blocks, so the first guess is usually right.
std::size_t Group::place(std::uint32_t number) const {
  const std::vector<Block>& blocks = *blocks_;
  if (blocks.empty() || number > blocks.back().number) return blocks.size();
  const std::size_t from_end = blocks.back().number - number;
  if (from_end < blocks.size() && blocks[blocks.size() - 1 - from_end].number == number)
    return blocks.size() - 1 - from_end;
  const auto is_before = [&](const Block& block) { return block.number < number; };
  return static_cast<std::size_t>(std::partition_point(blocks.begin(), blocks.end(), is_before) - blocks.begin());
}

Range Group::run_from(std::uint32_t number) const {
  for (std::size_t index = place(number / block_ids); index < blocks_->size(); ++index) {
    const Block& block = (*blocks_)[index];
    for (std::uint32_t offset = block.number == number / block_ids ? number % block_ids : 0; offset < block_ids;
         offset += 64 - offset % 64) {
      const std::uint64_t bits = block.bits[offset / 64] >> offset % 64;
      if (bits == 0) continue;
      const int gap = std::countr_zero(bits);
      return {block.number * block_ids + offset + static_cast<std::uint32_t>(gap),
              static_cast<std::uint32_t>(std::countr_one(bits >> gap))};
    }
  }
  return {};
}

bool Group::contains(AgentId first, std::uint32_t count) const {
  for (std::uint64_t number = first.number; number < std::uint64_t{first.number} + count;) {
    const Range run = run_from(static_cast<std::uint32_t>(number));
    if (run.empty() || run.first != number) return false;
    number += run.count;
  }
  return true;
}

std::uint32_t Group::count_in(Range ids) const {
  std::uint32_t count = 0;
  for (Range run = run_from(ids.first); !run.empty() && run.first < ids.end(); run = run_from(run.end()))
    count += std::min(run.end(), ids.end()) - run.first;
  return count;
}

void Group::add(AgentId first, std::uint32_t count) {
  if (count == 0) return;
  std::vector<Block>& blocks = blocks_.edit();
  ++edits_;
  ++additions_;
  size_ += count;
  for (std::uint32_t number = first.number; count > 0;) {
    auto block = blocks.begin() + static_cast<std::ptrdiff_t>(place(number / block_ids));
    if (block == blocks.end() || block->number != number / block_ids)
      block = blocks.insert(block, {number / block_ids});
    const std::uint32_t here = std::min(count, 64 - number % 64);
    block->bits[number % block_ids / 64] |= bits_of(number, here);
    number += here;
    count -= here;
  }
}

bool Group::remove(AgentId id) {
  const std::size_t index = place(id.number / block_ids);
  const std::uint32_t word = id.number % block_ids / 64;
  const std::uint64_t bit = bits_of(id.number, 1);
  if (index == blocks_->size() || (*blocks_)[index].number != id.number / block_ids ||
      ((*blocks_)[index].bits[word] & bit) == 0)
    return false;
  std::vector<Block>& blocks = blocks_.edit();
  ++edits_;
  --size_;
  if ((blocks[index].bits[word] &= ~bit) == 0 && blocks[index].bits == Block{}.bits)
    blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(index));
  return true;
}

template <class Visit>
void Group::for_each_word_without(const Group& others, Visit visit) const {
  for (const Block& block : *blocks_) {
    const Block* other = others.find(block.number);
    for (std::uint32_t word = 0; word < block.bits.size(); ++word)
      visit(block.number * block_ids + word * 64, block.bits[word] & ~(other == nullptr ? 0 : other->bits[word]));
  }
}

std::uint32_t Group::count_without(const Group& others) const {
  if (others.size() == 0) return size_;
  int count = 0;
  for_each_word_without(others, [&](std::uint32_t /*first*/, std::uint64_t bits) { count += std::popcount(bits); });
  return static_cast<std::uint32_t>(count);
}

void Group::list_without(const Group& others, std::vector<std::uint32_t>& ids) const {
  ids.resize(size_);
  std::size_t count = 0;
  for_each_word_without(others, [&](std::uint32_t first, std::uint64_t bits) {
    for (; bits != 0; bits &= bits - 1) ids[count++] = first + static_cast<std::uint32_t>(std::countr_zero(bits));
  });
  ids.resize(count);
}

std::vector<Range> Group::runs() const {
  std::vector<Range> runs;
  for (Range run = run_from(1); !run.empty(); run = run_from(run.end())) {
    if (!runs.empty() && runs.back().end() == run.first) {
      runs.back().count += run.count;
    } else {
      runs.push_back(run);
    }
  }
  return runs;
}

}  // namespace stance::detail
