// Finds the cells of a CSV file that a comma has split, because they have no quotes around them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "import/tables/header.hpp"

namespace stance::detail {

/// Two filled cells that stand side by side.
struct AdjacentCells {
  Column left_column;
  std::optional<Column> right_column;  // none if its heading is blank or unknown
  std::string_view left;
  std::string_view right;
  bool row_is_too_long;  // The row has a cell in the column after the header's last.
};

/// Returns a message if the two cells look like the halves of one list or one number, and otherwise empty text.
std::string explain_split_cell(const AdjacentCells& cells, const std::function<bool(std::string_view)>& is_state);

}  // namespace stance::detail
