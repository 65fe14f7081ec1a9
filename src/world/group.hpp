// A set of agents, kept as runs of consecutive ids. A million agents that were spawned together take one entry.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <utility>

#include "base/copy_on_write.hpp"
#include "stance/message.hpp"

namespace stance::detail {

class Group {
 public:
  using Runs = std::map<std::uint32_t, std::uint32_t>;  // from the last id of each run to its first id

  const Runs& runs() const { return *runs_; }
  std::uint32_t size() const { return size_; }
  bool contains(AgentId first, std::uint32_t count = 1) const;
  bool contains_any(AgentId first, std::uint32_t count) const;
  /// Adds `count` agents from `first` on, none of which is a member.
  void add(AgentId first, std::uint32_t count);
  /// Returns false if the agent is not a member.
  bool remove(AgentId id);

  /// Visits the members in the order of spawning, for as long as `visit` returns true. `visit` may change the group. An
  /// agent is then visited if it is a member when its turn comes.
  template <class Visit>
  void for_each(Visit visit) const {
    for_each_from({1}, visit);
  }

  template <class Visit>
  void for_each_from(AgentId first, Visit visit) const {
    for (auto [number, last] = run_from(first.number); number != 0; std::tie(number, last) = run_from(number)) {
      for (const std::uint64_t edits = edits_; number <= last && edits == edits_; ++number) {
        if (!visit(AgentId{number})) return;
      }
    }
  }

 private:
  /// The first member from `number` on, and the last member of its run. Both are 0 if there is none.
  std::pair<std::uint32_t, std::uint32_t> run_from(std::uint32_t number) const;

  CopyOnWrite<Runs> runs_;
  std::uint32_t size_ = 0;
  std::uint64_t edits_ = 0;
};

}  // namespace stance::detail
