// The warnings of `stance check`. Each is given only where it is certain, so all doubt ends in silence.
#pragma once

#include <vector>

#include "compiler/checks/reach.hpp"
#include "compiler/checks/subject.hpp"
#include "compiler/world_program.hpp"

namespace stance::detail::checks {

/// Adds every warning to `found`, and returns all that it holds. `world` is null for a chart on its own.
std::vector<Diagnostic> run(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& found);

/// Returns, for each row, whether it is beaten.
std::vector<bool> warn_of_beaten_rows(const Subject& chart);
void warn_of_unreachable_states(const Subject& chart, const Reach& reach);
void warn_of_idle_dones(const Subject& chart, const Reach& reach);
/// Returns, for each state, whether `back` may have somewhere to go.
std::vector<bool> warn_of_idle_backs(const Subject& chart, const Reach& reach);
void warn_of_dead_ends(const Subject& chart, const Reach& reach, const std::vector<bool>& can_go_back);
void warn_of_loops(const Subject& chart, const Reach& reach);

void warn_of_unhandled_mail(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& found);
void warn_of_unused_names(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& found);

}  // namespace stance::detail::checks
