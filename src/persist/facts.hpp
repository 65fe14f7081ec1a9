// Describes a world or a machine as a sorted list of facts, so that a desync can be traced to one agent and one
// variable.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "persist/run.hpp"
#include "stance/replay.hpp"

namespace stance::detail {

/// One value of an agent, or of the whole world. Its *topic* says which: the number of a text in a FactCollector.
struct Fact {
  std::uint64_t key = 0;  // The high half is the agent's id, or 0 for the world. The low half is the topic.
  Word value = 0;

  static std::uint64_t key_of(AgentId agent, std::uint32_t topic) { return std::uint64_t{agent.number} << 32U | topic; }
  AgentId agent() const { return {static_cast<std::uint32_t>(key >> 32U)}; }
  std::uint32_t topic() const { return static_cast<std::uint32_t>(key); }
};

/// Facts are sorted by key.
using Facts = std::vector<Fact>;

/// Visits each key whose value differs, with its fact from each list. A list that lacks the key gives null.
template <class Visit>
void for_each_difference(const Facts& before, const Facts& after, Visit visit) {
  auto old = before.begin();
  for (const Fact& fact : after) {
    for (; old != before.end() && old->key < fact.key; ++old) visit(&*old, nullptr);
    const Fact* same = old != before.end() && old->key == fact.key ? &*old++ : nullptr;
    if (same == nullptr || same->value != fact.value) visit(same, &fact);
  }
  for (; old != before.end(); ++old) visit(&*old, nullptr);
}

/// Collects facts, and numbers the texts that they use. A topic's text is a variable's name, or a phrase in
/// parentheses.
class FactCollector {
 public:
  Facts collect(Run& run);
  /// Describes the most telling difference between the run and `expected`. The run's hash must have differed.
  Divergence explain(const Facts& expected, Run& run);

  std::uint32_t number(std::string_view text);
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::string describe(const Fact* expected, const Fact* actual, Run& run) const;

  std::vector<std::string> texts_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

/// Makes a Divergence on the run's present tick, whose message starts with that tick.
Divergence divergence_in(Run& run, const std::string& message);

}  // namespace stance::detail
