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

// For each agent, all states in which it stays are suspects at first. A suspect is cleared if it leads to a state that
// is none, or that has been cleared.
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
  std::vector<bool> is_suspect(states);
  std::vector<std::uint32_t> cleared;
  const auto clear = [&](std::uint32_t state) {
    if (!is_suspect[state]) return;
    is_suspect[state] = false;
    cleared.push_back(state);
  };
  for (const auto& [agent, suspects] : staying_states_) {
    for (const std::uint32_t state : suspects) is_suspect[state] = true;
    for (const std::uint32_t state : suspects) {
      for_each_successor(state, [&](std::uint32_t successor) {
        if (successor >= states || !is_suspect[successor]) clear(state);
      });
    }
    while (!cleared.empty()) {
      const std::uint32_t state = cleared.back();
      cleared.pop_back();
      for (std::size_t edge = first_predecessors[state]; edge < first_predecessors[state + 1]; ++edge)
        clear(predecessors[edge]);
    }
    const auto first =
        std::find_if(suspects.begin(), suspects.end(), [&](std::uint32_t state) { return is_suspect[state]; });
    if (first == suspects.end()) continue;
    if (!earliest || *first < earliest->state) earliest = DeadEnd{*first, {}};
    if (*first == earliest->state) earliest->agents.push_back({agent});
    for (const std::uint32_t state : suspects) is_suspect[state] = false;
  }
  return earliest;
}

}  // namespace stance::detail
