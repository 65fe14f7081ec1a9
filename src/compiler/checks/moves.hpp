// What can be told about a row without running it.
#pragma once

#include <optional>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail::checks {

/// Whether the two lie in different regions of one parallel state.
bool are_side_by_side(const StateTree& tree, StateIndex a, StateIndex b);
bool can_be_active_together(const StateTree& tree, StateIndex a, StateIndex b);

/// The sets of events that the rule waits for.
std::span<const Range> sets_of(const Program& program, const Rule& row);
bool waits_for_done(const Program& program, const Rule& row);
inline bool waits_only_for_done(const Program& program, const Rule& row) {
  return waits_for_done(program, row) && sets_of(program, row).empty();
}

/// Whether the transition finds its domain as SCXML does. It may then have several targets.
inline bool has_own_domain(const Transition& transition) {
  return transition.lowest_domain != missing && transition.target.changes_state();
}
/// Whether it simply goes to one state, as a sheet's `to` does with only a name.
inline bool is_plain_move(const Transition& transition) {
  return transition.target.state != missing && !transition.target.history && !has_own_domain(transition);
}

struct Sweep {
  StateIndex top = 0;  // stays active
  Range exits{};
};

/// The most that a transition of a row of `source` can leave.
Sweep sweep_of(const Program& program, const Transition& transition);

/// The innermost or parallel state in which a transition must end; `missing` if that is not certain.
StateIndex landing_of(const Program& program, const Transition& transition);

/// Whether a transition exits the row's own state, be it only to restart it. Such a transition is never out.
bool must_leave(const Program& program, const Rule& row, const Transition& transition);
/// Whether its weight is always above 0.
bool has_weight(const Program& program, const Transition& transition);
/// Whether the row is chosen whenever it is due and its `if` holds.
bool is_decisive(const Program& program, const Rule& row);

/// Whether the game's C++ gets control. It may then ask for any move, and read or set any variable.
bool runs_cpp(const Program& program, Range actions);
bool runs_cpp(const Program& program, const Rule& row);

/// What the expression stands for, if it only names a constant.
Expression past_constants(const Program& program, Expression value);
/// Its value, if that is a plain number or a constant for one.
std::optional<Word> fixed_bits(const Program& program, Expression value);

}  // namespace stance::detail::checks
