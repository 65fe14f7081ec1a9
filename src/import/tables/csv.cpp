// Detects the separator of a CSV or TSV file, and splits the file into cells.
#include "import/tables/csv.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/header.hpp"
#include "import/tables/split_sheet.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {
namespace {

// Scores how much the line looks like a header. Quotes are ignored here, so that an unclosed quote cannot hide the
// headers below it.
std::size_t header_score(std::string_view line, char separator) {
  if (line.find(separator) == std::string_view::npos) return 0;
  std::vector<GridCell> cells;
  for (std::uint32_t column = 1; !line.empty() && column <= limits::columns; ++column) {
    std::string cell{line.substr(0, line.find(separator))};
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    std::erase(cell, '"');
    if (const std::string_view text = trim_all_space(cell); !text.empty()) {
      cells.push_back({.column = column, .text = std::string{text}});
    }
  }
  if (cells.empty() || (cells.front().text.starts_with('#') && !is_row_number_heading(cells.front().text))) return 0;
  const HeaderMatch match = match_header(cells, Aliases::fallback);
  return match.degree == HeaderMatch::header ? 4 * match.named : match.degree >= HeaderMatch::missing_key ? 1 : 0;
}

// Removes Excel's `sep=;` line from the front of the text, if there is one, and returns its separator.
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

// Returns the separator that gives the best headers: `likely`, a comma, a semicolon or a tab. Returns nothing if no
// line is a header with any of them.
std::optional<char> separator_of_headers(std::string_view text, char likely) {
  const std::array separators{likely, ',', ';', '\t'};
  std::array<std::size_t, 4> scores{};
  // A title may look like a header, so 30 lines are scored, starting at the first line that looks like one.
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

bool take_character(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return false;
  text.remove_prefix(1);
  return true;
}

// Removes one LF, CRLF or CR from the front of the text, if there is one.
bool take_line_end(std::string_view& text) {
  const bool has_return = take_character(text, '\r');
  return take_character(text, '\n') || has_return;
}

std::string_view take_until_cell_end(std::string_view& text, char separator) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != separator && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view cell = text.substr(0, end);
  text.remove_prefix(end);
  return cell;
}

// Reads from after an opening quote to its closing quote. Returns nothing if the text ends first.
std::optional<std::string> take_quoted(std::string_view& text) {
  std::string cell;
  while (!text.empty()) {
    if (take_character(text, '"')) {
      if (!take_character(text, '"')) return cell;
      cell += '"';
    } else if (take_line_end(text)) {
      cell += '\n';
    } else {
      cell += text.front();
      text.remove_prefix(1);
    }
  }
  return std::nullopt;
}

// A quote is special only at the start of a cell, so that a hand-written `say "Hello"` needs no doubled quotes.
void read_csv_cell(std::string_view& text, std::uint32_t row, std::uint32_t column, Grid& grid) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (!take_character(text, '"')) return grid.add(row, column, take_until_cell_end(text, grid.separator()));
  const Place place = grid.place(row, column);
  const std::optional<std::string> cell = take_quoted(text);
  if (!cell) {
    grid.context().report_lost_data(place, "the quote that opens this cell is never closed");
  } else if (trim(take_until_cell_end(text, grid.separator())).empty()) {
    grid.add(row, column, *cell);
  } else if (cell->find('\n') == std::string::npos) {
    grid.context().diagnostics.error(
        place, "text follows the quote that closes this cell; inside quotes, write a quote twice (\"\")");
  } else {
    grid.context().report_lost_data(
        place, "the quote that opens this cell is closed on a later line, and text follows; is a quote missing?");
  }
}

// A matrix has no header, but it must be cut into cells before a message can say what it is. The smallest one has two
// separators in each of three rows.
char separator_without_headers(std::string_view text, char likely) {
  const std::string_view start = text.substr(0, 4096);
  if (start.find_first_of(std::string{'"', likely}) != std::string_view::npos) return likely;
  for (const char separator : {'\t', ';', ','}) {
    if (std::count(start.begin(), start.end(), separator) >= 6) return separator;
  }
  return likely;
}

// A `sep=` line does not count as a row, because Excel does not show it.
char take_separator(std::string_view& text, char usual) {
  const char likely = take_separator_line(text).value_or(usual);
  const std::optional<char> found = separator_of_headers(text, likely);
  return found ? *found : separator_without_headers(text, likely);
}

// A cell whose quotes are wrong is kept as it was written, so that it can be mended. Once a quote has not been closed,
// no later one can be.
std::string take_split_cell(std::string_view& text, char separator, bool& has_open_quote) {
  std::string_view rest = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  if (!has_open_quote && take_character(rest, '"')) {
    std::optional<std::string> cell = take_quoted(rest);
    has_open_quote = !cell;
    if (cell && trim(take_until_cell_end(rest, separator)).empty()) {
      text = rest;
      return std::move(*cell);
    }
  }
  return std::string{trim(take_until_cell_end(text, separator))};
}

std::string_view taken_from(std::string_view before, std::string_view after) {
  return before.substr(0, before.size() - after.size());
}

void read_separated(std::string_view text, char usual, Grid& grid) {
  grid.set_separator(take_separator(text, usual));
  for (std::uint32_t row = 1, column = 1; !text.empty() && !grid.context().stopped();) {
    read_csv_cell(text, row, column, grid);
    if (take_character(text, grid.separator())) {
      ++column;
    } else if (take_line_end(text)) {
      ++row;
      column = 1;
    }
  }
}

}  // namespace

void read_csv(std::string_view text, Grid& grid) { read_separated(text, ',', grid); }
void read_tsv(std::string_view text, Grid& grid) { read_separated(text, '\t', grid); }

SplitSheet split_at(char separator, std::string_view text) {
  SplitSheet sheet{.separator = separator};
  for (bool has_open_quote = false; !text.empty();) {
    SplitRow& row = sheet.rows.emplace_back();
    do {
      const std::string_view start = text;
      row.cells.push_back(take_split_cell(text, separator, has_open_quote));
      row.raw.push_back(taken_from(start, text));
    } while (take_character(text, separator));
    const std::string_view end = text;
    take_line_end(text);
    row.after = taken_from(end, text);
  }
  return sheet;
}

SplitSheet split_separated(std::string_view text, char usual) {
  std::string_view rows = text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  const char separator = take_separator(rows, usual);
  SplitSheet sheet = split_at(separator, rows);
  sheet.before = taken_from(text, rows);
  return sheet;
}

SplitSheet split_lines(std::string_view text) {
  SplitSheet sheet{.separator = '|'};
  while (!text.empty()) {
    const std::string_view start = text;
    const std::string_view line = take_line(text);
    sheet.rows.push_back(
        {SplitRow::Kind::prose, {}, {line}, {std::string{line}}, taken_from(start, text).substr(line.size())});
  }
  return sheet;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  take_line_end(text);
  return line;
}

bool has_header_line(std::string_view text) {
  const char likely = take_separator_line(text).value_or(',');
  return separator_of_headers(text, likely).has_value();
}

}  // namespace stance::detail
