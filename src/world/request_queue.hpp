// The spawns and removals that sheets have asked for, and that wait for the last part of a tick.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "ir/other_agents.hpp"

namespace stance::detail {

class RequestQueue {
 public:
  struct Entry {
    AgentId by{};
    std::uint32_t site = missing;  // `missing` for a removal
    std::uint32_t count = 0;
    std::uint32_t first = 0;     // the first id to remove, or the index of the first value
    bool values_differ = false;  // Each newcomer has values of its own.
  };

  /// The requests of one round.
  struct Round {
    std::vector<Entry> entries;
    std::vector<Word> values;
  };

  struct Site {
    std::shared_ptr<const SpawnSite> action;
    std::uint64_t newcomers = 0;  // that have yet to be spawned
  };

  RequestQueue() = default;
  RequestQueue(const RequestQueue& other) = default;
  /// Every snapshot copies a queue, and between steps it is nearly always empty.
  RequestQueue& operator=(const RequestQueue& other);
  ~RequestQueue() = default;

  bool warned_of_rounds = false;

  const Round& waiting() const { return waiting_; }
  const std::vector<Site>& sites() const { return sites_; }
  bool empty() const { return waiting_.entries.empty(); }
  bool has_spawns() const { return newcomers_ > 0; }
  std::uint64_t newcomers() const { return newcomers_; }
  /// An agent may count more than once.
  std::uint64_t removals() const { return removals_; }

  std::span<const Word> values_of(const Entry& entry, const Round& round) const {
    const std::size_t each = sites_[entry.site].action->variables.size();
    return std::span{round.values}.subspan(entry.first, entry.values_differ ? each * entry.count : each);
  }

  void add_spawn(AgentId by, const std::shared_ptr<const SpawnSite>& action, std::uint32_t count,
                 std::span<const Word> values);
  void add_removal(Range ids);

  /// Returns false if this round removes all of the group's members already. `additions` is Group::additions.
  bool is_new_group_removal(std::uint64_t group, std::uint64_t additions);
  /// A save does not hold what that function remembers, so each step must start without it.
  void forget_group_removals() {
    if (!removed_groups_.empty()) removed_groups_.clear();
  }

  /// Moves the waiting requests into `round`. They still count until `note_done`.
  void take_round(Round& round);
  void note_done(const Entry& entry, std::uint32_t count);
  /// Forgets all requests.
  void clear();

  /// While it is on, `asked_by` works. No round may be taken meanwhile.
  void count_by_asker(bool is_on);
  /// The agent's own requests to spawn, as indices of entries.
  std::span<const std::uint32_t> asked_by(AgentId asker) const;

 private:
  Round waiting_;
  std::vector<Site> sites_;
  std::unordered_map<const SpawnSite*, std::uint32_t> site_numbers_;
  std::uint64_t newcomers_ = 0;
  std::uint64_t removals_ = 0;
  std::unordered_map<std::uint64_t, std::uint64_t> removed_groups_;
  bool counts_by_asker_ = false;
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> by_asker_;
};

}  // namespace stance::detail
