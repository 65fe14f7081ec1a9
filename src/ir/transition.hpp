// Transitions, and the steps that taking one runs. Every kind of `to`, every SCXML transition and every request from
// C++ is described by these few types. Only the TransitionPlanner decides what they mean.
#pragma once

#include "ir/code.hpp"

namespace stance::detail {

/// Where a transition leads. The default leads nowhere, so the agent stays as it is.
struct Target {
  StateIndex state = missing;
  std::optional<History> history{};  // how much to bring back of what was last active inside `state`
  bool is_previous = false;          // the state is taken from the trail
  std::uint32_t fallback = missing;  // a transition to follow instead, if the history is empty

  static Target previous() { return {.history = History::deep, .is_previous = true}; }
  bool changes_state() const { return state != missing || is_previous; }
};

/// What a transition does to the trail of its region.
struct TrailUpdate {
  enum class Kind : std::uint8_t {
    none,
    push,            // `from` goes to the end of the trail, and `to` leaves it.
    push_if_lasted,  // The same, but `from` stays out if it was entered on this very tick.
    pop,             // `to` and all positions after it leave the trail.
  };

  Kind kind = Kind::none;
  StateIndex from = 0;
  StateIndex to = 0;
};

struct Transition;

/// A transition as it applies to one set of active states. To take it, a back end runs the code of `exits`, updates the
/// trail, runs `actions`, and runs the code of `entries`.
struct Move {
  const Transition* transition = nullptr;  // null if C++ asked for the move
  StateIndex source = 0;
  Target target{};
  // TransitionPlanner::resolve fills in these.
  StateIndex domain = missing;  // the innermost state that stays active, with all of the change inside it
  Range exited{};               // the states that are left if they are active
  // TransitionPlanner::plan fills in these.
  const std::vector<Range>* steps = nullptr;  // ranges of instructions
  Range exits{};                              // in `steps`
  TrailUpdate trail{};
  Range actions{};
  Range entries{};  // in `steps`
};

/// One choice of a rule. SCXML also uses one for a state's default entry and for the default of a history.
struct Transition {
  StateIndex source = 0;
  Target target{};
  Range other_targets{};  // in Program::targets, for other regions
  Range actions{};
  Expression weight{.result = literal_real_one};
  Range weight_formulas{};  // in Code::formula_reads
  std::uint32_t rule = missing;
  /// Whether it may lead to a state that is active already. A state that contains `source` may always be restarted.
  bool may_restart = true;
  /// If it leaves a position on the tick on which that was entered, the position stays out of the trail.
  bool skips_trail_if_instant = false;
  /// Normally the domain is the target's nearest active ancestor. If this is set, it is the first state from here
  /// upwards that contains all targets and is not parallel.
  StateIndex lowest_domain = missing;
  /// The transition cannot be taken while this state is active. It follows from `target` and `may_restart`.
  StateIndex blocking_state = missing;
  /// Agents that agree in these lanes make the same move. It is empty if a history or the trail also matters.
  Range deciding_lanes{};
  /// The move, if it is the same for every agent. The compiler has planned it already.
  std::optional<Move> fixed_move{};
};

}  // namespace stance::detail
