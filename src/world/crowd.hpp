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

namespace stance::detail {

/// Each column starts on a cache line, and can be read to the end of its last cache line.
class Crowd {
 public:
  Crowd(std::shared_ptr<const Program> program, std::vector<Word> constants)
      : program_(std::move(program)), constants_(std::move(constants)) {}

  const Program& program() const { return *program_; }
  const std::shared_ptr<const Program>& shared_program() const { return program_; }
  std::uint32_t size() const { return size_; }
  /// The memory that a copy takes.
  std::size_t bytes() const {
    return sizeof(Crowd) + bytes_of(constants_) + bytes_of(ids_) + bytes_of(words_) + bytes_of(wides_) +
           bytes_of(owners_);
  }
  void set_owner(std::uint32_t row, void* owner) { owners_[row] = owner; }

  void reserve(std::size_t rows);
  /// Adds a row of zeros, and returns its number.
  std::uint32_t add(AgentId id, void* owner);
  /// Removes a row by moving the last row into it, and returns the id of the last row's agent.
  AgentId remove(std::uint32_t row);

  // These are valid until the next `add`, `remove` or `reserve`.
  std::span<AgentId> ids() { return {ids_.data(), size_}; }
  /// Only a chart with no owner has columns.
  std::span<Word> column(Slot slot) { return {words_.data() + slot * capacity_, size_}; }

  /// Where the columns start. Unlike `agent`, it reads nothing of row 0, which another thread may be moving.
  Agent origin() { return {{program_.get(), words_.data(), capacity_}, constants_.data(), wides_.data()}; }

  Agent agent(std::size_t row, Status* status) {
    const Program* program = program_.get();
    if (!program->has_owner)
      return {{program, &words_[row], capacity_}, constants_.data(), &wides_[row], status, ids_[row]};
    const Schema& schema = program->schema;
    return {{program, &words_[row * schema.words]},
            constants_.data(),
            &wides_[row * schema.wides],
            status,
            ids_[row],
            owners_[row]};
  }

 private:
  template <class T>
  void widen(CacheAlignedVector<T>& items, std::size_t slots, std::size_t capacity) const;

  std::shared_ptr<const Program> program_;
  std::vector<Word> constants_;
  CacheAlignedVector<AgentId> ids_;
  CacheAlignedVector<Word> words_;
  CacheAlignedVector<Wide> wides_;
  std::vector<void*> owners_;
  std::uint32_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace stance::detail
