// Remembers what removed agents were called, since their letters and the values that name them outlive them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <stance/message.hpp>
#include <string>
#include <string_view>

namespace stance::detail {

/// Agents with consecutive ids and numbers share one entry. Past a limit on entries, the oldest agents are forgotten.
class RemovedNames {
 public:
  explicit RemovedNames(std::size_t most_entries = 100'000) : most_entries_(most_entries) {}

  /// It replaces an earlier name of this id. A world that goes back in time gives out its ids again.
  void add(AgentId id, std::string_view name);
  /// `present_name` is what the world calls the agent now. Returns that, unless it is only an id and a name is known.
  std::string name_of(AgentId id, std::string present_name) const;

 private:
  /// The agents `row#index`, `row#index+1` and so on.
  struct Run {
    std::string row;
    std::uint32_t index = 0;
    std::uint32_t count = 1;
  };
  using Runs = std::map<std::uint32_t, Run>;  // by first id

  void forget(std::uint32_t id);
  void join_with_next(Runs::iterator run);

  std::size_t most_entries_;
  Runs runs_;
  std::map<std::uint32_t, std::string> single_names_;  // They are few, so a crowd must not push them out.
};

}  // namespace stance::detail
