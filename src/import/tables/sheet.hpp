// Finds the tables in a grid and adds their rows to a world.
#pragma once

#include <string_view>
#include <vector>

#include "import/draft.hpp"
#include "import/tables/grid.hpp"
#include "import/tables/titles.hpp"

namespace stance::detail {

/// If the sheet has rules, they become a chart called `name`.
void add_sheet(const Grid& grid, std::string_view name, WorldDraft& world, std::vector<PossibleTitle>& titles);

}  // namespace stance::detail
