// A world as a sorted list of small facts, so that two runs can be told apart by agent and variable.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "stance/replay.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {

struct Fact {
  std::uint64_t key = 0;  // its agent, or 0 for the whole world, above its topic
  Word value = 0;

  static std::uint64_t key_of(AgentId agent, std::uint32_t topic) { return std::uint64_t{agent.number} << 32U | topic; }
  AgentId agent() const { return {static_cast<std::uint32_t>(key >> 32U)}; }
  std::uint32_t topic() const { return static_cast<std::uint32_t>(key); }
};

/// In the order of their keys.
using Facts = std::vector<Fact>;

/// Visits each key whose value differs, with the fact of each side; null where a side has none.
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

/// Gathers facts, and numbers the texts that they use: a topic is a variable's name, or a phrase in brackets.
class FactCollector {
 public:
  Facts collect(WorldRuntime& world);
  /// How the world differs from what was `expected` of it. They must differ.
  Divergence explain(const Facts& expected, WorldRuntime& world);

  std::uint32_t number(std::string_view text);
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  void explain(const Fact* expected, const Fact* actual, WorldRuntime& world, Divergence& divergence) const;

  std::vector<std::string> texts_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

}  // namespace stance::detail
