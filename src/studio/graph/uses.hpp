// Finds what the `use` rows of a chart mean for its diagram.
// In each function, `chart` is the draft that `states.of_rule` is about.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/compile.hpp"

namespace stance::studio {

/// Returns, for each state, the state that is drawn for it: itself, or the outermost folded part that holds it.
/// A state that uses a part is not folded if its chart adds states of its own inside it.
std::vector<detail::StateIndex> fold_parts(const detail::ChartDraft& chart, const detail::DeclaredStates& states,
                                           bool opens_parts);

/// Returns the lines that say which charts a state uses, and with which constants. Those of `*` name the base chart.
std::map<detail::StateIndex, std::vector<std::string>> use_lines(const detail::ChartDraft& chart,
                                                                 const detail::DeclaredStates& states,
                                                                 const detail::Library& library);

/// Returns, for each row, whether it comes from a used chart and can never run, because a row of the user always takes
/// the same events first.
std::vector<bool> overridden_rows(const detail::ChartDraft& chart, const detail::DeclaredStates& states);

}  // namespace stance::studio
