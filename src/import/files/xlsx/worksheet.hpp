// Reads the XML of one worksheet into a grid.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "import/files/xlsx/cell_reader.hpp"
#include "import/tables/grid.hpp"

namespace stance::detail::xlsx {

struct Range {
  std::uint32_t top = 0;
  std::uint32_t left = 0;
  std::uint32_t bottom = 0;
  std::uint32_t right = 0;

  friend bool operator==(const Range&, const Range&) = default;
};

/// Follows the merged ranges down a sheet, row by row. The cost does not depend on the size of the ranges.
class Merges {
 public:
  explicit Merges(std::vector<Range> ranges);

  /// Advances to a later row. Returns a range that overlaps another, if it finds one.
  std::optional<Range> move_to(std::uint32_t row);
  /// Returns the range that covers this column of the current row, or null.
  const Range* range_at(std::uint32_t column) const;

 private:
  std::vector<Range> ranges_;  // sorted by top row
  std::size_t begun_ = 0;
  std::map<std::uint32_t, Range> latest_;  // by right column; they share no column, and some have ended
  std::uint32_t row_ = 0;
};

/// Fills the grid. The cells' text counts towards the size limit of `world`, because one shared string can fill any
/// number of cells.
void read_worksheet(Element sheet, const CellReader& values, ImportContext& world, Grid& grid);

}  // namespace stance::detail::xlsx
