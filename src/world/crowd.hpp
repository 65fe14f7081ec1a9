// A *crowd* stores the agents of one chart, one in each row. Agents with no owner have a column for each slot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/memory.hpp"
#include "runtime/agent.hpp"
#include "stance/detail/any_owner.hpp"
#include "world/crowd_clocks.hpp"

namespace stance::detail {

/// Each column starts on a cache line, and can be read to the end of its last cache line.
class Crowd {
 public:
  Crowd(std::shared_ptr<const Program> program, std::vector<Word> constants)
      : program_(std::move(program)),
        constants_(std::move(constants)),
        clocks_(program_->changes_clock_in_tick && !program_->ticks_in_order) {}

  const Program& program() const { return *program_; }
  const std::shared_ptr<const Program>& shared_program() const { return program_; }
  std::uint32_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  /// The capacity that it takes when a row is added and it is full.
  std::size_t next_capacity() const { return capacity_ + capacity_ / 2 + 1; }
  /// The memory that a copy takes.
  std::size_t bytes() const;

  AnyOwner owner(std::uint32_t row) const;
  void set_owner(std::uint32_t row, const AnyOwner& owner);

  void reserve(std::size_t rows);
  /// Adds a row of zeros and empty lists, and returns its number.
  std::uint32_t add(AgentId id, const AnyOwner& owner, const AgentClock& clock);

  /// Adds copies of a row, with consecutive ids. They must fit the capacity, and have no owner, lists or kept
  /// messages.
  void add_copies(std::uint32_t row, Range ids);
  /// Removes a row by moving the last row into it, and returns the id of the last row's agent.
  AgentId remove(std::uint32_t row);

  // These are valid until the next `add`, `remove` or `reserve`.
  std::span<AgentId> ids() { return {ids_.data(), size_}; }
  /// Only a chart with no owner has columns.
  std::span<Word> column(Slot slot) { return {words_.data() + slot * capacity_, size_}; }
  CrowdClocks& clocks() { return clocks_; }
  /// By row. It is empty until an agent defers a message, unless the chart has rows that defer.
  std::span<KeptMessages> kept() { return kept_; }
  void make_room_for_kept() { kept_.resize(size_); }
  /// Returns false, and does nothing, if any agent keeps a message.
  bool release_kept_if_empty();

  /// Where the columns start. Unlike `agent`, it reads nothing of row 0, which another thread may be moving.
  Agent origin() {
    return {{program_.get(), words_.data(), capacity_, lists_.data()},
            constants_.data(),
            wides_.data(),
            nullptr,
            {},
            nullptr,
            clocks_.of(0),
            kept_of(0)};
  }

  Agent agent(std::size_t row, Status* status) {
    const Program* program = program_.get();
    if (!program->has_owner)
      return {{program, &words_[row], capacity_, lists_.data()},
              constants_.data(),
              &wides_[row],
              status,
              ids_[row],
              nullptr,
              clocks_.of(row),
              kept_of(row)};
    const Schema& schema = program->schema;
    void* owner = owners_[row] == nullptr && !handles_.empty() ? &handles_[row] : owners_[row];
    return {{program, &words_[row * schema.words], 1, lists_.data()},
            constants_.data(),
            &wides_[row * schema.wides],
            status,
            ids_[row],
            owner,
            clocks_.of(row),
            kept_of(row)};
  }

 private:
  KeptMessages* kept_of(std::size_t row) { return kept_.empty() ? nullptr : &kept_[row]; }

  template <class T>
  void widen(CacheAlignedVector<T>& items, std::size_t slots, std::size_t capacity) const;

  std::shared_ptr<const Program> program_;
  std::vector<Word> constants_;
  CrowdClocks clocks_;
  std::vector<KeptMessages> kept_;
  CacheAlignedVector<AgentId> ids_;
  CacheAlignedVector<Word> words_;
  CacheAlignedVector<Wide> wides_;
  std::vector<void*> owners_;              // null where the owner is in `handles_`
  std::vector<AnyOwner::Handle> handles_;  // empty until an owner is given by value
  std::vector<std::vector<Word>> lists_;
  std::vector<Word> free_lists_;
  std::uint32_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace stance::detail
