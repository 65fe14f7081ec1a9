// A set of agents, kept as one bit for each id. Only the blocks of ids that have a member take memory.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <stance/message.hpp>
#include <vector>

#include "base/copy_on_write.hpp"
#include "base/range.hpp"

namespace stance::detail {

class Group {
 public:
  static constexpr std::uint32_t block_ids = 512;

  std::uint32_t size() const { return size_; }
  /// It grows with every change.
  std::uint64_t edits() const { return edits_; }
  /// It grows whenever members are added.
  std::uint64_t additions() const { return additions_; }

  bool contains(AgentId id) const {
    const Block* block = find(id.number / block_ids);
    return block != nullptr && (block->bits[id.number % block_ids / 64] >> id.number % 64 & 1U) != 0;
  }
  bool contains(AgentId first, std::uint32_t count) const;
  /// How many of these ids are members.
  std::uint32_t count_in(Range ids) const;
  /// Whether the block of ids with this number has a member.
  bool has_block(std::uint32_t number) const { return find(number) != nullptr; }
  std::size_t block_count() const { return blocks_->size(); }

  /// The earliest member, or `none`.
  AgentId first() const { return {run_from(1).first}; }

  /// Adds `count` agents from `first` on, none of which is a member.
  void add(AgentId first, std::uint32_t count);
  /// Returns false if the agent is not a member.
  bool remove(AgentId id);

  /// These two are about the members that are not in `others`.
  std::uint32_t count_without(const Group& others) const;
  void list_without(const Group& others, std::vector<std::uint32_t>& ids) const;

  /// The members, as the longest possible runs of consecutive ids.
  std::vector<Range> runs() const;

  /// Visits the members in the order of spawning, for as long as `visit` returns true. `visit` may change the group. An
  /// agent is then visited if it is a member when its turn comes.
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_from({1}, visit);
  }

  template <class Visit>
  void for_each_from(AgentId first, Visit visit) const {
    for (std::uint32_t number = first.number; number != 0;) {
      const Range run = run_from(number);
      const std::uint64_t edits = edits_;
      for (number = run.first; number < run.end() && edits == edits_; ++number) {
        if (!visit(AgentId{number})) return;
      }
    }
  }

 private:
  struct Block {
    std::uint32_t number = 0;
    std::array<std::uint64_t, block_ids / 64> bits{};
  };

  /// The index of the first block that has at least this number.
  std::size_t place(std::uint32_t number) const;
  const Block* find(std::uint32_t number) const {
    const std::size_t index = place(number);
    return index < blocks_->size() && (*blocks_)[index].number == number ? &(*blocks_)[index] : nullptr;
  }

  /// The next members from `number` on that are consecutive and lie in one word of bits. It is {0, 0} if there are
  /// none.
  Range run_from(std::uint32_t number) const;

  template <class Visit>
  void for_each_word_without(const Group& others, Visit visit) const;

  CopyOnWrite<std::vector<Block>> blocks_;  // in ascending order. None is empty.
  std::uint32_t size_ = 0;
  std::uint64_t edits_ = 0;
  std::uint64_t additions_ = 0;
};

}  // namespace stance::detail
