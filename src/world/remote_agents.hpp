// The agents that a world knows of, but that are in another world. Each has an id here, which has no location.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "base/range.hpp"
#include "stance/event.hpp"
#include "stance/message.hpp"

namespace stance::detail {

/// Which row of the agents table an agent was spawned from after the table was loaded, and its number there.
struct Newcomer {
  std::uint32_t series = missing;  // `missing` for any other agent
  std::uint32_t index = 0;
};

class RemoteAgents {
 public:
  struct Entry {
    std::string name;
    Newcomer newcomer{};  // if it was spawned in this world
  };

  /// By id.
  const std::map<std::uint32_t, Entry>& entries() const { return entries_; }

  /// Null if the agent is not remote.
  const Entry* find(AgentId id) const {
    const auto found = entries_.find(id.number);
    return found == entries_.end() ? nullptr : &found->second;
  }

  /// The game may give a new agent the name of a remote one. If both are remote, this finds the later.
  AgentId find(std::uint64_t key) const {
    AgentId latest;
    const auto [first, end] = ids_.equal_range(key);
    for (auto one = first; one != end; ++one) latest.number = std::max(latest.number, one->second);
    return latest;
  }

  void add(AgentId id, Entry entry) {
    ids_.emplace(hash_name(entry.name), id.number);
    entries_.emplace(id.number, std::move(entry));
  }

  /// The agent must be remote.
  Entry take(AgentId id) {
    Entry entry = std::move(entries_.extract(id.number).mapped());
    auto one = ids_.equal_range(hash_name(entry.name)).first;
    while (one->second != id.number) ++one;
    ids_.erase(one);
    return entry;
  }

 private:
  std::map<std::uint32_t, Entry> entries_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> ids_;  // by the name's hash
};

}  // namespace stance::detail
