#include "import/tables/separator.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/header.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {
namespace {

// Quotes are only dropped, so that one left open cannot hide the headers below it.
std::size_t header_score(std::string_view line, char separator) {
  if (line.find(separator) == std::string_view::npos) return 0;
  std::vector<GridCell> cells;
  for (std::uint32_t column = 1; !line.empty() && column <= limits::columns; ++column) {
    std::string cell{line.substr(0, line.find(separator))};
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    std::erase(cell, '"');
    if (const std::string_view text = trim_all_space(cell); !text.empty()) cells.push_back({column, std::string{text}});
  }
  if (cells.empty() || (cells.front().text.starts_with('#') && !heads_row_numbers(cells.front().text))) return 0;
  const HeaderMatch likeness = header_likeness(cells);
  return likeness.degree == HeaderMatch::header ? 4 * likeness.named : likeness.degree >= HeaderMatch::keyless ? 1 : 0;
}

}  // namespace

std::optional<char> take_separator_line(std::string_view& text) {
  std::string_view rest = text;
  std::string_view line = take_line(rest);
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || !same_name(line.substr(0, 4), "sep=")) return std::nullopt;
  const char separator = line[4];
  if (std::string_view{",;\t|:^~"}.find(separator) == std::string_view::npos) return std::nullopt;
  if (line.find_first_not_of(std::string{"\",;\t "} + separator, 5) != std::string_view::npos) return std::nullopt;
  text = rest;
  return separator;
}

std::optional<char> separator_of_headers(std::string_view text, char likely) {
  const std::array separators{likely, ',', ';', '\t'};
  std::array<std::size_t, 4> scores{};
  // A title might pass for a header, so the lines below the first one have a say too.
  for (int lines_left = 30; !text.empty() && lines_left > 0;) {
    const std::string_view line = take_line(text);
    for (std::size_t index = 0; index < separators.size(); ++index) {
      if (index == 0 || separators[index] != likely) scores[index] += header_score(line, separators[index]);
    }
    if (scores != decltype(scores){}) --lines_left;
  }
  const auto best = static_cast<std::size_t>(std::max_element(scores.begin(), scores.end()) - scores.begin());
  return scores[best] == 0 ? std::nullopt : std::optional{separators[best]};
}

bool has_header_line(std::string_view text) {
  const char likely = take_separator_line(text).value_or(',');
  return separator_of_headers(text, likely).has_value();
}

}  // namespace stance::detail
