// A message while it waits.
#pragma once

#include <cstdint>

#include "ir/code.hpp"
#include "world/pooled_queue.hpp"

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

using LetterQueue = PooledQueue<Letter>;
using LetterPool = BlockPool<Letter>;

}  // namespace stance::detail
