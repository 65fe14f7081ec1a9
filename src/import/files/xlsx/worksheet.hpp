// One worksheet's XML, as a grid.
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

class Merges {
 public:
  explicit Merges(std::vector<Range> ranges);

  /// Rows come in order. Gives a range that overlaps another, if it meets one.
  std::optional<Range> move_to(std::uint32_t row);
  /// The range that holds this column of the present row, or null.
  const Range* over(std::uint32_t column) const;

 private:
  std::vector<Range> ranges_;  // from the top
  std::size_t begun_ = 0;
  std::map<std::uint32_t, Range> latest_;  // by right column; they share no column, and some have ended
  std::uint32_t row_ = 0;
};

/// Its text counts towards the size of `world`, since one shared string can fill any number of cells.
void read_worksheet(Element sheet, const CellReader& values, Reading& world, Grid& grid);

}  // namespace stance::detail::xlsx
