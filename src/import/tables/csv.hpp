// Reads CSV and TSV text, and writes CSV. Rows are numbered as in a spreadsheet: a line break inside quotes does not
// start a row.
#pragma once

#include <string_view>

#include "import/tables/grid.hpp"

namespace stance::detail {

/// Both functions detect the separator from the headers. In a tie, they choose the comma and the tab respectively.
void read_csv(std::string_view text, Grid& grid);
void read_tsv(std::string_view text, Grid& grid);

/// Whether any line of the text is the header of a table, with any of the usual separators.
bool has_header_line(std::string_view text);

/// Removes the first line and its line end from the text, and returns the line.
std::string_view take_line(std::string_view& text);

/// Appends a line of comma-separated cells. A spreadsheet program takes none of them for a formula.
void append_csv_row(const std::vector<std::string>& cells, std::string& text);

}  // namespace stance::detail
