// Cuts a sheet into cells for an editor. Unlike a Grid, it keeps every byte, so that an edit changes nothing else.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stance::detail {

/// Its text is `before`, then the raw cells with the separator between them, and then `after`. All are views.
struct SplitRow {
  enum class Kind { cells, prose, dashes };

  Kind kind = Kind::cells;
  std::string_view before{};
  std::vector<std::string_view> raw{};
  std::vector<std::string> cells{};  // what the raw cells mean
  std::string_view after{};
};

struct SplitSheet {
  std::string_view before{};  // a byte-order mark, or Excel's `sep=` line
  char separator = ',';
  std::vector<SplitRow> rows{};
};

/// It finds the separator as `read_csv` does. In a tie, it takes the usual one.
SplitSheet split_separated(std::string_view text, char usual);
SplitSheet split_at(char separator, std::string_view text);
/// Makes a row of prose of each line.
SplitSheet split_lines(std::string_view text);

}  // namespace stance::detail
