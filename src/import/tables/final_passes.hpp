// The last steps of reading. Each needs all the rows of a chart or a world, and leaves SCXML charts alone.
#pragma once

#include "base/diagnostics.hpp"
#include "import/draft.hpp"

namespace stance::detail {

/// Gives one spelling to names that differ only in invisible characters. Most such characters are already gone. Those
/// that shape a letter or an emoji are not, so that the name is printed as it was written.
void unify_spellings(WorldDraft& world);

/// Gives the ASCII form to the name in a `use`, if only that form is the name of a chart.
void normalize_used_names(WorldDraft& world);

/// Normalizes the time after `defer` as an expression, unless the cell names a state.
void normalize_defer_times(WorldDraft& world);

/// Gives the heading `group` to a column of the agents table that has another word for it, such as `Groups`. A column
/// that could be a variable's keeps its heading.
void name_group_columns(WorldDraft& world);

/// Makes a cell blank if it holds only a dash that stands for nothing.
void clear_dashes(WorldDraft& world);

/// Warns of `state` cells such as `Any` and `Idle/Run`, which declare a state but were probably not meant to.
void warn_of_misread_states(const WorldDraft& world, Diagnostics& diagnostics);

}  // namespace stance::detail
