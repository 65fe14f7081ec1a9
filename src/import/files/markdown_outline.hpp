// What Markdown makes of each line of a document. md4c judges only that: cells are cut from the source, since an
// expression such as `a * b * c` is not Markdown.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace stance::detail {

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
