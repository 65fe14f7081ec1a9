// The agents of one chart, stored in columns: one for each word of an agent's data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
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
  std::uint32_t add(AgentId id);

  /// Valid until the next `add` or `reserve`.
  Agent agent(std::uint32_t row, Status* status) {
    return {program_.get(), constants_.data(), words_.data() + row, stride_, status, ids_[row]};
  }

 private:
  std::shared_ptr<const Program> program_;
  std::vector<Word> constants_;
  std::vector<AgentId> ids_;
  std::vector<Word> words_;
  std::size_t stride_ = 0;
};

}  // namespace stance::detail
