// A set of agents, kept as runs of ids: a million spawned together take one entry.
#pragma once

#include <cstdint>
#include <map>

#include "stance/message.hpp"

namespace stance::detail {

class Group {
 public:
  std::uint32_t size() const { return size_; }
  /// Adds `count` agents from `first` on, none of which is a member.
  void add(AgentId first, std::uint32_t count);

  /// Visits the members in the order of spawning, for as long as `visit` returns true.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& [first, last] : runs_) {
      for (std::uint32_t number = first; number <= last; ++number) {
        if (!visit(AgentId{number})) return;
      }
    }
  }

 private:
  std::map<std::uint32_t, std::uint32_t> runs_;  // first to last
  std::uint32_t size_ = 0;
};

}  // namespace stance::detail
