// Finds the first state from which a running agent can never change its state again.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "stance/message.hpp"

namespace stance::detail {

struct DeadEnd {
  std::uint32_t state = 0;
  std::vector<AgentId> agents;
};

class DeadEndFinder {
 public:
  /// Add the states in the order of their numbers. `staying` are the agents that are running in this one, and that
  /// change state on no tick that follows it. A state that is never added counts as one in which every agent can
  /// change.
  void add_state(std::span<const std::uint32_t> successors, std::span<const AgentId> staying);
  std::optional<DeadEnd> find() const;
  /// It includes what `find` will need.
  std::size_t bytes() const;

 private:
  // Only a state in which some agent stays has its successors here.
  std::deque<std::uint32_t> successors_;
  std::deque<std::size_t> first_successors_{0};
  std::map<std::uint32_t, std::vector<std::uint32_t>> staying_states_;  // by agent
  std::size_t stays_ = 0;
};

}  // namespace stance::detail
