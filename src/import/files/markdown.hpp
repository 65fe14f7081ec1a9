// The pipe tables of a Markdown document. A cell's row is its line in the file.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "import/tables/grid.hpp"

namespace stance::detail {

void read_markdown(std::string_view text, Grid& grid);

enum class LineRole : std::uint8_t {
  prose,
  hidden,  // in fenced code or an HTML comment
  table_header,
  table_dashes,
  table_row,
};

/// A role for each line, from the first. Nothing if md4c runs out of memory.
std::optional<std::vector<LineRole>> outline_markdown(std::string_view text);

/// Whether the line could be the `|---|---|` under a header.
bool is_table_dashes(std::string_view line);

}  // namespace stance::detail
