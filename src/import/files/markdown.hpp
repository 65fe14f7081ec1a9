// Reads the pipe tables of a Markdown document. The row number of a cell is its line number in the file.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "import/tables/grid.hpp"
#include "import/tables/split_sheet.hpp"

namespace stance::detail {

void read_markdown(std::string_view text, Grid& grid);
/// Each line is a row.
SplitSheet split_markdown(std::string_view text);

enum class LineRole : std::uint8_t {
  prose,
  hidden,  // in fenced code or an HTML comment
  table_header,
  table_dashes,
  table_row,
};

/// Returns the role of each line, or nothing if md4c runs out of memory.
std::optional<std::vector<LineRole>> classify_markdown_lines(std::string_view text);

/// Whether the line could be the `|---|---|` under a header.
bool is_table_dashes(std::string_view line);

}  // namespace stance::detail
