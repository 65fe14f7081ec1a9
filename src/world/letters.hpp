// Letters, and queues of them in pooled blocks.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "chart/code.hpp"

namespace stance::detail {

struct Letter {
  static constexpr std::uint32_t max_signal = (1U << 28U) - 1;

  std::uint32_t to;  // an agent's id, or a group's number
  AgentId sender;
  Word value;
  std::uint32_t weight;  // how many letters it counts as
  std::uint32_t epoch;   // see PostOffice
  std::uint32_t signal : 28;
  std::uint32_t type : 3;
  std::uint32_t to_group : 1;
};

struct LetterBlock {
  static constexpr std::uint32_t capacity = 42;  // which makes a block 1 KB

  LetterBlock* next = nullptr;
  std::uint32_t size = 0;
  std::array<Letter, capacity> letters;
};

/// First in, first out. Its blocks belong to a LetterPool.
struct LetterQueue {
  LetterBlock* first = nullptr;
  LetterBlock* last = nullptr;

  bool empty() const { return first == nullptr; }

  /// Moves all of `other` to the end.
  void append(LetterQueue& other) {
    if (other.empty()) return;
    (empty() ? first : last->next) = other.first;
    last = other.last;
    other = {};
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (LetterBlock* block = first; block != nullptr; block = block->next) {
      for (std::uint32_t index = 0; index < block->size; ++index) visit(block->letters[index]);
    }
  }
};

class LetterPool {
 public:
  void push(LetterQueue& queue, const Letter& letter) {
    if (queue.empty() || queue.last->size == LetterBlock::capacity) grow(queue);
    queue.last->letters[queue.last->size++] = letter;
  }

  /// Empties the queue through `visit`, which may push to any other queue.
  template <class Visit>
  void drain(LetterQueue& queue, Visit visit) {
    while (!queue.empty()) {
      LetterBlock* block = queue.first;
      for (std::uint32_t index = 0; index < block->size; ++index) visit(block->letters[index]);
      queue.first = std::exchange(block->next, free_);
      free_ = block;
    }
    queue.last = nullptr;
  }

  template <class Keep>
  void filter(LetterQueue& queue, Keep keep) {
    LetterQueue old = std::exchange(queue, {});
    drain(old, [&](Letter& letter) {
      if (keep(letter)) push(queue, letter);
    });
  }

 private:
  void grow(LetterQueue& queue) {
    if (free_ == nullptr) free_ = blocks_.emplace_back(std::make_unique<LetterBlock>()).get();
    LetterBlock* block = std::exchange(free_, free_->next);
    block->next = nullptr;
    block->size = 0;
    LetterQueue one{block, block};
    queue.append(one);
  }

  std::vector<std::unique_ptr<LetterBlock>> blocks_;
  LetterBlock* free_ = nullptr;
};

}  // namespace stance::detail
