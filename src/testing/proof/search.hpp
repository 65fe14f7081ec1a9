// Visits the states of a world breadth first, so each is found on the earliest tick that can lead to it.
#pragma once

#include "stance/testing.hpp"
#include "testing/proof/dead_ends.hpp"
#include "testing/proof/state_set.hpp"
#include "testing/proof/tick_explorer.hpp"
#include "testing/test_sheet.hpp"

namespace stance::detail {

class Search {
 public:
  /// `inputs` and `watches` are as for a TickExplorer.
  Search(RepeatableWorld& world, const ProofOptions& options, std::vector<Range> inputs,
         const std::vector<const Watch*>& watches);

  /// `on_new_state` is called while the world is in each new state, and returns false to end the search. An error of
  /// the world ends it too.
  void run(const std::function<bool(std::uint32_t state)>& on_new_state);

  std::uint32_t size() const { return states_.size(); }
  std::int64_t tick_of(std::uint32_t state) const;
  bool is_complete() const { return has_ended_ && !has_sampled_floats_ && !has_sampled_ints_; }
  const std::optional<Diagnostic>& error() const { return error_; }
  std::int64_t tick_of_error() const { return error_parent_ == missing ? 0 : tick_of(error_parent_) + 1; }
  std::optional<DeadEnd> find_dead_end() const { return dead_ends_.find(); }

  // These three change the world.

  void go_to(std::uint32_t state) { codec_.decode(states_[state], tick_of(state)); }
  /// Returns sentences that say why the search is not complete, unless `on_new_state` or an error has ended it.
  std::vector<std::string> describe_limits();
  /// Adds the inputs and the draws that lead to a state or, for `missing`, to the error.
  void add_way_to(std::uint32_t state, TestSheet& sheet);

 private:
  bool expand(std::uint32_t state);
  std::uint32_t visit();
  bool is_within_limits(bool adds_state, std::size_t state_bytes);
  void list_running_agents();
  void add_last_run(std::int64_t tick, TestSheet& sheet);

  RepeatableWorld& repeatable_;
  WorldRuntime& world_;
  const ProofOptions& options_;
  StateCodec codec_;
  TickExplorer explorer_;
  StateSet states_;
  std::deque<std::uint32_t> parents_;        // by state: the one from which it was found, or `missing`
  std::vector<std::uint32_t> first_states_;  // by tick
  DeadEndFinder dead_ends_;

  const std::function<bool(std::uint32_t)>* on_new_state_ = nullptr;
  TickExplorer::Visit visit_{[this] { return visit(); }};
  std::uint32_t expanding_ = missing;
  std::vector<std::uint32_t> successors_;  // of that state
  std::vector<AgentId> staying_;           // those that have not changed state on any tick from it so far
  std::uint64_t ticks_run_ = 0;
  std::size_t bytes_since_check_ = 0;

  bool has_ended_ = false;  // Every state that was found has been expanded.
  bool has_sampled_floats_ = false;
  bool has_sampled_ints_ = false;
  std::string limit_;  // the sentence about a limit that has stopped the search
  std::optional<Diagnostic> error_;
  std::uint32_t error_parent_ = missing;  // the state before it
};

}  // namespace stance::detail
