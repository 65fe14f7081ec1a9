// Tells people how a chart has changed.
#pragma once

#include <cstddef>

#include "persist/migration.hpp"
#include "runtime/clock.hpp"
#include "runtime/commands.hpp"
#include "stance/save.hpp"

namespace stance::detail {

/// Its states, variables and locals, and that so many agents had to move.
void note_changes(const Migration& migration, std::size_t moved, Changes& changes);

/// What a save does not know of: constants, kinds and rows.
void note_edits(const Program& from, const Program& to, const Migration& migration, const Clock& clock, Host& host,
                Changes& changes);

}  // namespace stance::detail
