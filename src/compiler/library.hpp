// The charts that a `use` may name.
#pragma once

#include <string_view>

#include "base/name_table.hpp"
#include "import/draft.hpp"

namespace stance::detail {

/// It borrows its charts.
using Library = NameTable<const ChartDraft*>;

/// Adds the sheets whose names the library does not have yet.
void add_sheets(const WorldDraft& world, Library& library);

inline Library library_of(const WorldDraft& world) {
  Library library;
  add_sheets(world, library);
  return library;
}

/// The names that any `use` row of the world's sheets has.
NameTable<bool> used_sheets(const WorldDraft& world);

/// Those of them that are only there to be used, since no row of the agents table names them.
NameTable<bool> sheets_only_for_use(const WorldDraft& world);

}  // namespace stance::detail
