// Splits the table rows of a Markdown document into cells, and reports tables that Markdown would not show.
#include "import/files/markdown.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/header.hpp"

namespace stance::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string_view without_quote_marks(std::string_view line) {
  return trim(line.substr(std::min(line.find_first_not_of(" \t>"), line.size())));
}

std::string_view without_list_mark(std::string_view line) {
  const std::string_view mark = line.substr(0, line.find_first_of(" \t"));
  const bool numbered = (mark.ends_with('.') || mark.ends_with(')')) && is_digits(mark.substr(0, mark.size() - 1));
  return numbered || mark == "-" || mark == "+" || mark == "*" ? trim(line.substr(mark.size())) : line;
}

struct PipeRow {
  std::vector<GridCell> cells{};  // the cells that are not blank
  std::uint32_t width = 0;
};

// Splitting stops at the first filled cell past the limit on columns. The Grid then reports that cell.
PipeRow split_at_pipes(std::string_view line) {
  if (line.starts_with('|')) line.remove_prefix(1);
  PipeRow row;
  std::string cell;
  while (!line.empty() && (row.cells.empty() || row.cells.back().column <= limits::columns)) {
    cell.clear();
    while (!line.empty() && !line.starts_with('|')) {
      if (line.starts_with("\\|")) line.remove_prefix(1);
      cell += line.front();
      line.remove_prefix(1);
    }
    if (!line.empty()) line.remove_prefix(1);
    ++row.width;
    if (trim(cell) == "\\*") cell = "*";  // how formatters write the global state
    if (!trim(cell).empty()) row.cells.push_back({.column = row.width, .text = std::string{trim(cell)}});
  }
  return row;
}

// A legend such as `state | meaning | event | meaning` has columns of a rules table, but no action and no target. Such
// a header counts only if it uses unambiguous names.
HeaderMatch match_markdown_header(const std::vector<GridCell>& cells) {
  const auto is_target = [](const GridCell& cell) {
    return columns_named(cell.text, Aliases::fallback).has(Column::target) && !is_vague_heading(cell.text);
  };
  if (names_state_plainly(cells) && std::any_of(cells.begin(), cells.end(), is_target))
    return match_header(cells, Aliases::fallback);
  const HeaderMatch match = match_header(cells);
  const auto is_action_or_target = [](const GridCell& cell) {
    return (columns_named(cell.text) & ColumnSet{Column::action, Column::target}).any();
  };
  const bool is_legend = match.layout != nullptr && match.layout->table == Table::rules &&
                         std::none_of(cells.begin(), cells.end(), is_action_or_target);
  if (!is_legend) return match;
  const HeaderMatch strict = match_header(cells, Aliases::unambiguous);
  return strict.degree >= HeaderMatch::missing_key ? strict : HeaderMatch{};
}

// Prose may quote a header too, but then it starts with neither a pipe nor a column's name.
bool looks_like_header(std::string_view line) {
  line = without_list_mark(line);
  const std::size_t pipe = line.find('|');
  if (pipe == npos || (pipe > 0 && !columns_named(trim(line.substr(0, pipe))).any())) return false;
  return match_markdown_header(split_at_pipes(line).cells).degree >= HeaderMatch::missing_key;
}

bool is_formatted(std::string_view text) {
  const auto wrapped_in = [&](char mark) { return text.size() > 2 && text.starts_with(mark) && text.ends_with(mark); };
  return wrapped_in('`') || wrapped_in('*') || text.find("\\_") != npos || text.find("<br") != npos;
}

bool has_formatted_state(std::string_view cell) {
  const std::vector<std::string_view> paths = split(cell, ',');
  const auto is_wrong = [&](std::string_view path) {
    return is_formatted(path) || (paths.size() > 1 && path == "\\*");
  };
  return is_formatted(cell) || std::any_of(paths.begin(), paths.end(), is_wrong);
}

class MarkdownReader {
 public:
  explicit MarkdownReader(Grid& grid) : grid_(grid), diagnostics_(grid.context().diagnostics) {}

  void read(std::string_view text, const std::vector<LineRole>& roles) {
    for (const LineRole role : roles) {
      if (grid_.context().stopped()) return;
      ++number_;
      const std::string_view source = take_line(text);
      const std::string_view line = without_quote_marks(source);
      switch (role) {
        case LineRole::table_header: read_header(without_list_mark(line)); break;
        case LineRole::table_row: read_row(line); break;
        case LineRole::prose: check_prose(line); break;
        case LineRole::table_dashes: last_row_ = number_; break;
        case LineRole::hidden: break;
      }
      const bool added = !grid_.rows().empty() && grid_.rows().back().number == number_;
      const bool in_stance_table = is_stance_table_ && last_row_ == number_ && line.find('|') != npos;
      if (!added && !in_stance_table) grid_.add_prose(number_, source);
      previous_ = line;
    }
  }

 private:
  void read_header(std::string_view line) {
    const PipeRow header = split_at_pipes(line);
    HeaderMatch match = match_markdown_header(header.cells);
    // A table of `event`, `action` and `target` is probably documentation, and not a chart without its states.
    if (match.degree == HeaderMatch::missing_key &&
        match_header(header.cells, Aliases::unambiguous).degree < match.degree) {
      diagnostics_.warning({{}, grid_.place(number_)}, "this table has no column 'state', so it is ignored");
      match = {};
    }
    is_stance_table_ = match.degree >= HeaderMatch::missing_key;
    width_ = header.width;
    const auto is_expect = [](const GridCell& cell) { return same_name(cell.text, "expect"); };
    if (!is_stance_table_ && std::any_of(header.cells.begin(), header.cells.end(), is_expect))
      grid_.context().has_skipped_test = true;
    state_column_ = 0;
    for (const GridCell& cell : header.cells) {
      if (columns_named(cell.text).has(Column::state)) state_column_ = cell.column;
    }
    if (is_stance_table_ || (match.degree == HeaderMatch::weak && match.named == header.cells.size())) {
      add(header);
      grid_.mark_last_row_as_header();
    }
  }

  void read_row(std::string_view line) {
    last_row_ = number_;
    if (is_table_dashes(line) && looks_like_header(previous_)) {
      diagnostics_.error(grid_.place(number_ - 1),
                         "Markdown joins this table to the one above; put a blank line first");
      is_stance_table_ = false;
    }
    if (!is_stance_table_) return;
    if (line.find('|') == npos) {
      diagnostics_.warning({{}, grid_.place(number_)},
                           "this line has no '|' and is ignored; put a blank line between a table and prose");
      return;
    }
    const PipeRow row = split_at_pipes(line);
    const bool comment = !row.cells.empty() && row.cells.front().column == 1 && row.cells.front().text.starts_with('#');
    if (row.width <= width_ || comment) {
      if (!comment) check_state(row);
      add(row);
    } else {
      diagnostics_.error(grid_.place(number_, width_ + 1),
                         "this row has more cells than the " + std::to_string(width_) +
                             " of its header; inside a cell, write '\\|' for '|', or 'or' for '||'");
    }
  }

  // Markdown's formatting marks cause errors in other cells. But a state may have any name, so here they would silently
  // make a new state.
  void check_state(const PipeRow& row) {
    for (const GridCell& cell : row.cells) {
      if (cell.column != state_column_ || !has_formatted_state(cell.text)) continue;
      diagnostics_.warning({cell.text, grid_.place(number_, cell.column)},
                           "Markdown's marks are read as part of this state's name; write it as plain text");
    }
  }

  // Reports tables and rows that Markdown reads as prose, which would be lost silently. Each run of them gets one
  // error.
  void check_prose(std::string_view line) {
    if (line.find('|') == npos) return;
    const bool follows_row = last_row_ + 1 == number_;
    if (looks_like_header(line)) {
      diagnostics_.error(grid_.place(number_),
                         "Markdown does not see a table here; it needs a blank line above, a line such as "
                         "'|---|---|' under its header and no indentation (put a mere example in a ``` fence)");
      is_stance_table_ = false;
    } else if (is_stance_table_ && (line.starts_with('|') || follows_row)) {
      diagnostics_.error(grid_.place(number_),
                         "Markdown does not see this row as part of the table above; start each row with '|', and "
                         "leave no other lines between rows");
      is_stance_table_ = false;
    }
  }

  void add(const PipeRow& row) {
    for (const GridCell& cell : row.cells) grid_.add(number_, cell.column, cell.text);
  }

  Grid& grid_;
  Diagnostics& diagnostics_;
  std::string_view previous_;
  std::uint32_t number_ = 0;
  std::uint32_t last_row_ = 0;
  std::uint32_t width_ = 0;
  std::uint32_t state_column_ = 0;
  bool is_stance_table_ = false;  // whether the latest table is one that Stance reads
};

// The row holds its whole line as one cell. What follows the line in memory is its line break.
void split_table_line(SplitRow& row, bool is_header) {
  const std::string_view line = row.raw[0];
  std::string_view rest = is_header ? without_list_mark(without_quote_marks(line)) : without_quote_marks(line);
  if (rest.empty()) return;
  if (rest.starts_with('|')) rest.remove_prefix(1);
  const char* const end = row.after.empty() ? line.data() + line.size() : row.after.data() + row.after.size();
  row = {.before = {line.data(), static_cast<std::size_t>(rest.data() - line.data())}};
  do {
    std::size_t size = 0;
    while (size < rest.size() && rest[size] != '|') size += rest.substr(size).starts_with("\\|") ? 2 : 1;
    const std::string_view raw = row.raw.emplace_back(rest.substr(0, size));
    const PipeRow cell = split_at_pipes(raw);
    row.cells.push_back(cell.cells.empty() ? "" : cell.cells[0].text);
    rest.remove_prefix(std::min(size + 1, rest.size()));
    row.after = {raw.data() + size, static_cast<std::size_t>(end - raw.data()) - size};
  } while (!rest.empty());
}

}  // namespace

SplitSheet split_markdown(std::string_view text) {
  SplitSheet sheet = split_lines(text);
  const std::vector<LineRole> roles = classify_markdown_lines(text).value_or(std::vector<LineRole>{});
  for (std::size_t line = 0; line < roles.size() && line < sheet.rows.size(); ++line) {
    if (roles[line] == LineRole::table_dashes) sheet.rows[line].kind = SplitRow::Kind::dashes;
    if (roles[line] == LineRole::table_header || roles[line] == LineRole::table_row)
      split_table_line(sheet.rows[line], roles[line] == LineRole::table_header);
  }
  return sheet;
}

void read_markdown(std::string_view text, Grid& grid) {
  // A binary file would otherwise be accepted as prose.
  if (const std::size_t nul = text.find('\0'); nul != npos) {
    std::uint32_t line = 0;
    for (text = text.substr(0, nul + 1); !text.empty(); take_line(text)) ++line;
    grid.context().diagnostics.error(grid.place(line), "this line holds a NUL byte; save the file as UTF-8 text");
  } else if (const auto roles = classify_markdown_lines(text)) {
    MarkdownReader{grid}.read(text, *roles);
  } else {
    grid.context().diagnostics.error(grid.place(), "there is not enough memory to read this file");
  }
}

}  // namespace stance::detail
