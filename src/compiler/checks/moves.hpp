// What can be told about a row without running it.
#pragma once

#include <optional>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail::checks {

/// Whether the two lie in different regions of one parallel state.
bool are_side_by_side(const StateTree& tree, StateIndex a, StateIndex b);
bool can_be_active_together(const StateTree& tree, StateIndex a, StateIndex b);

/// None for `stay` and `back`.
std::vector<Waypoint> goals_of(const Program& program, const Choice& choice);

struct Sweep {
  StateIndex top = 0;  // stays active
  Range exits{};
};

/// The most that a choice of a row of `source` can leave.
Sweep sweep_of(const Program& program, StateIndex source, const Choice& choice);

/// The innermost or parallel state in which a choice must end; `missing` if that is not certain.
StateIndex landing_of(const Program& program, const Choice& choice);

/// Whether a choice exits the row's own state, be it only to restart it. Such a choice is never out.
bool must_leave(const Program& program, const Row& row, const Choice& choice);
/// Whether its weight is always above 0.
bool has_weight(const Program& program, const Choice& choice);
/// Whether the row is chosen whenever it is due and its `if` holds.
bool is_decisive(const Program& program, const Row& row);

/// Whether the game's C++ gets control. It may then ask for any move, and read or set any variable.
bool runs_cpp(const Program& program, Range actions);
bool runs_cpp(const Program& program, const Row& row);

/// What the expression stands for, if it only names a constant.
Expression past_constants(const Program& program, Expression value);
/// Its value, if that is a plain number or a constant for one.
std::optional<Word> fixed_bits(const Program& program, Expression value);
/// An int as a float.
Word real_bits_of(Word whole);

}  // namespace stance::detail::checks
