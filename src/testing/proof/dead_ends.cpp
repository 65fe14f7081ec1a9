#include "testing/proof/dead_ends.hpp"

#include <algorithm>
#include <numeric>

namespace stance::detail {

void DeadEndFinder::add_state(std::span<const std::uint32_t> successors, std::span<const AgentId> staying) {
  const auto state = static_cast<std::uint32_t>(first_successors_.size() - 1);
  for (const AgentId agent : staying) staying_states_[agent.number].push_back(state);
  stays_ += staying.size();
  if (!staying.empty()) successors_.insert(successors_.end(), successors.begin(), successors.end());
  first_successors_.push_back(successors_.size());
}

std::size_t DeadEndFinder::bytes() const {
  return 2 * (successors_.size() + stays_) * sizeof(std::uint32_t) + 3 * first_successors_.size() * sizeof(std::size_t);
}

// For each agent, every state in which it stays starts as a candidate for a dead end. A candidate is ruled out if one
// of its successors is not a candidate. That is repeated for its predecessors, and the candidates that remain are dead
// ends.
std::optional<DeadEnd> DeadEndFinder::find() const {
  const std::size_t states = first_successors_.size() - 1;
  const auto for_each_successor = [&](std::uint32_t state, auto visit) {
    for (std::size_t edge = first_successors_[state]; edge < first_successors_[state + 1]; ++edge)
      visit(successors_[edge]);
  };
  std::vector<std::size_t> first_predecessors(states + 1);
  for (const std::uint32_t successor : successors_) {
    if (successor < states) ++first_predecessors[successor];
  }
  std::partial_sum(first_predecessors.begin(), first_predecessors.end(), first_predecessors.begin());
  std::vector<std::uint32_t> predecessors(first_predecessors.back());
  for (std::uint32_t state = 0; state < states; ++state) {
    for_each_successor(state, [&](std::uint32_t successor) {
      if (successor < states) predecessors[--first_predecessors[successor]] = state;
    });
  }

  std::optional<DeadEnd> earliest;
  std::vector<bool> is_candidate(states);
  std::vector<std::uint32_t> ruled_out;
  const auto rule_out = [&](std::uint32_t state) {
    if (!is_candidate[state]) return;
    is_candidate[state] = false;
    ruled_out.push_back(state);
  };
  for (const auto& [agent, candidates] : staying_states_) {
    for (const std::uint32_t state : candidates) is_candidate[state] = true;
    for (const std::uint32_t state : candidates) {
      for_each_successor(state, [&](std::uint32_t successor) {
        if (successor >= states || !is_candidate[successor]) rule_out(state);
      });
    }
    while (!ruled_out.empty()) {
      const std::uint32_t state = ruled_out.back();
      ruled_out.pop_back();
      for (std::size_t edge = first_predecessors[state]; edge < first_predecessors[state + 1]; ++edge)
        rule_out(predecessors[edge]);
    }
    const auto first =
        std::find_if(candidates.begin(), candidates.end(), [&](std::uint32_t state) { return is_candidate[state]; });
    if (first == candidates.end()) continue;
    if (!earliest || *first < earliest->state) earliest = DeadEnd{*first, {}};
    if (*first == earliest->state) earliest->agents.push_back({agent});
    for (const std::uint32_t state : candidates) is_candidate[state] = false;
  }
  return earliest;
}

}  // namespace stance::detail
