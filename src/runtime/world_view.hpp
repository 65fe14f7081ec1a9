// What an agent sees of other agents. While agents tick, that is the world as it was when they began.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/agent.hpp"

namespace stance::detail {

/// Reads a property of one agent, as it is now. `states` is working memory.
inline Word read_property(const Agent& agent, const Property& property, std::vector<StateIndex>& states) {
  if (property.kind == Property::Kind::alive) return agent.running() ? 1 : 0;
  if (property.kind == Property::Kind::variable) {
    const SlotInfo* variable = agent.program->find_variable(property);
    return variable == nullptr ? 0 : agent.get(*variable);
  }
  agent.program->tree.list_ending_in(property.name, states);
  return std::any_of(states.begin(), states.end(), [&](StateIndex state) { return agent.is_active(state); }) ? 1 : 0;
}

/// While agents tick, several threads may use it at once. A group is given by the key of its name, and its members here
/// are the running ones.
class WorldView {
 public:
  virtual ~WorldView() = default;

  /// Reads a property of each of these agents. An id may be any number.
  virtual void read(const Property& property, std::span<const Word> ids, Word* values) = 0;

  /// The result of `count` with no test.
  virtual std::uint32_t count(std::uint64_t group, AgentId asker) = 0;
  /// Whether `count` gives the same result to all askers.
  virtual bool counts_alike() const { return true; }

  /// Replaces `ids` with the members, in the order of spawning.
  virtual void list_members(std::uint64_t group, std::vector<Word>& ids) = 0;
  virtual bool is_member(std::uint64_t group, AgentId id) = 0;

  /// Tells a cache how much of what it has read still holds. With another `version`, nothing does. With the same one,
  /// everything does while agents tick. At other times, the asker and the agents in `changed` may have changed, joined
  /// or left. That list only grows within a version.
  struct Changes {
    std::uint64_t version = 0;
    bool is_ticking = false;
    std::span<const Word> changed{};
  };
  virtual Changes changes() = 0;

  /// Whether so many more agents may be asked for.
  virtual bool has_room_for(const SpawnSite& /*site*/, std::uint32_t /*count*/) const { return false; }
};

/// The result of a Query. The list is valid until the next query.
struct QueryResult {
  Word value = 0;
  std::span<const Word> list{};
};

}  // namespace stance::detail
