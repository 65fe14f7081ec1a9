// The pipe tables of a Markdown document. A cell's row is its line in the file.
#pragma once

#include <string_view>

#include "import/tables/grid.hpp"

namespace stance::detail {

void read_markdown(std::string_view text, Grid& grid);

}  // namespace stance::detail
