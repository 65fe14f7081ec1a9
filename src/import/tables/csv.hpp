// Separated text. Rows are numbered as a spreadsheet shows them: a line break in quotes starts none.
#pragma once

#include <string_view>

#include "import/tables/grid.hpp"

namespace stance::detail {

/// Each finds the separator from the headers, and prefers its own.
void read_csv(std::string_view text, Grid& grid);
void read_tsv(std::string_view text, Grid& grid);

/// Whether any line of the text is the header of a table, with any of the usual separators.
bool has_header_line(std::string_view text);

/// Takes the first line and its end from the text, and returns the line.
std::string_view take_line(std::string_view& text);

}  // namespace stance::detail
