// The agents of one chart. Those with no owner are stored in columns, one for each word of an agent's data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "step/agent.hpp"

namespace stance::detail {

class Crowd {
 public:
  Crowd(std::shared_ptr<const Program> program, std::vector<Word> constants)
      : program_(std::move(program)), constants_(std::move(constants)) {}

  const Program& program() const { return *program_; }
  std::uint32_t size() const { return size_of(ids_); }

  void reserve(std::size_t rows);
  /// Adds a row of zeros, and returns its number.
  std::uint32_t add(AgentId id, void* owner);
  /// Fills the gap with the last row, and returns the id of that row's agent.
  AgentId remove(std::uint32_t row);

  /// Valid until the next `add`, `remove` or `reserve`.
  Agent agent(std::uint32_t row, Status* status) {
    if (!program_->has_owner)
      return {program_.get(), constants_.data(), words_.data() + row, capacity_, status, ids_[row]};
    Word* words = words_.data() + std::size_t{row} * program_->words;
    return {program_.get(), constants_.data(), words, 1, status, ids_[row], owners_[row]};
  }

 private:
  std::shared_ptr<const Program> program_;
  std::vector<Word> constants_;
  std::vector<AgentId> ids_;
  std::vector<Word> words_;
  std::vector<void*> owners_;
  std::size_t capacity_ = 0;
};

}  // namespace stance::detail
