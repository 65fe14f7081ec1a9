// One worksheet's XML, as a grid.
#pragma once

#include "import/files/xlsx/cell_reader.hpp"
#include "import/tables/grid.hpp"

namespace stance::detail::xlsx {

/// Its text counts towards the size of `world`, since one shared string can fill any number of cells.
void read_worksheet(Element sheet, const CellReader& values, Reading& world, Grid& grid);

}  // namespace stance::detail::xlsx
