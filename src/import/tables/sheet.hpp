// Finds the tables in a grid and adds their rows to a world.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "import/draft.hpp"
#include "import/tables/grid.hpp"

namespace stance::detail {

/// A single cell above a header is a title, unless some row uses it as a name. That row may be in any sheet. So the
/// cell is first read as data, and `remove_titles` decides once the whole world is known.
struct PossibleTitle {
  Cell cell{};  // as it is stored in the draft
  bool is_state = false;
  ParsedRow comment{};  // replaces its row in `WorldDraft::kept` if it is a title
};

/// Adds the sheet's tables to `world`. If the sheet has rules, they are returned as a chart called `name`.
std::optional<ChartDraft> read_tables(const Grid& grid, std::string_view name, WorldDraft& world,
                                      std::vector<PossibleTitle>& titles);

/// Removes from `world` each possible title that no other row uses as a name.
void remove_titles(const std::vector<PossibleTitle>& titles, WorldDraft& world);

}  // namespace stance::detail
