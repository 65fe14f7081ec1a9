// Matches the headings of one table to columns, reads its rows, and reports mistakes in both.
#include "import/tables/table.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "import/tables/guesses.hpp"
#include "import/tables/numbers.hpp"
#include "import/tables/punctuation.hpp"
#include "import/tables/split_cells.hpp"

namespace stance::detail {
namespace {

std::string listed(ColumnSet columns) {
  std::string list;
  for (; columns.any(); columns = columns.without({columns.first()})) {
    list += (list.empty() ? "" : ", ") + std::string{name_of(columns.first())};
  }
  return list;
}

// These words may appear in a row of types: under the key column, and under the other columns.
constexpr std::string_view key_types = " int int32 int64 uint uint32 integer string str text 整数 整型 字符串 文本 ";
constexpr std::string_view other_types =
    " float double number bool boolean long short byte enum list array any expr expression agent 浮点 浮点数 小数 数字 "
    "布尔 枚举 ";

bool is_type_among(std::string_view text, std::string_view types) {
  if (text.ends_with("[]")) text.remove_suffix(2);
  return text.find(' ') == std::string_view::npos && !text.empty() &&
         types.find(' ' + fold(normalize_name(text)) + ' ') != std::string_view::npos;
}

}  // namespace

TableReader::TableReader(const Grid& grid, const GridRow& header, const TableLayout& layout, const CellCleaner& cleaner)
    : grid_(&grid), header_(&header), layout_(&layout), cleaner_(&cleaner), headings_(header.cells.back().column + 1) {
  name_columns();
  if (layout.table == Table::rules) name_columns_by_fallback();
  const std::size_t errors = diagnostics().error_count();
  report_faulty_headings();
  if (diagnostics().error_count() > errors) grid.context().incomplete = true;
}

// Returns the first column of the unbroken run of headings that contains the first known heading.
std::uint32_t TableReader::left_edge() const {
  const std::vector<GridCell>& cells = header_->cells;
  auto first =
      std::find_if(cells.begin(), cells.end() - 1, [](const GridCell& cell) { return columns_named(cell.text).any(); });
  while (first != cells.begin() && (first - 1)->column + 1 == first->column) --first;
  return first->column;
}

void TableReader::name_columns() {
  const std::uint32_t edge = left_edge();
  const bool agents = layout_->table == Table::agents;
  const auto has_column = [&](Column column) {
    return std::any_of(header_->cells.begin(), header_->cells.end(),
                       [&](const GridCell& cell) { return columns_named(cell.text, Aliases::fallback).has(column); });
  };
  const bool has_key = has_column(layout_->key);
  const bool is_test = layout_->table == Table::inputs && has_column(Column::expect);
  for (const GridCell& cell : header_->cells) {
    Heading& heading = headings_[cell.column];
    const std::string name = normalize_name(cell.text);
    heading.cell = std::make_shared<const Cell>(Cell{name, grid_->place(header_->number, cell.column)});
    ColumnSet named = columns_named(name, agents ? Aliases::unambiguous : Aliases::all) & layout_->columns();
    if (is_test && same_name(name, name_of(Column::draws))) named = {Column::draws};
    if (named.any()) {
      const Column column = named.first() != Column::id ? named.first() : has_key ? Column::note : layout_->key;
      heading.column = column;
      heading.has_ids = column == Column::slot || fold(name).ends_with("id");
      sheet_columns_[static_cast<std::size_t>(column)] = cell.column;
    }
    // Prose that is separated from the headings by a blank column is a side note.
    const bool apart = last_column_ == 0 ? cell.column != edge : cell.column > last_column_ + 1;
    if (!named.any() && apart && word_length(name) < name.size() && !columns_nearly_named(name, Aliases::all).any()) {
      heading.column = Column::note;
    } else if (is_row_number_heading(name)) {
      last_column_ = apart ? last_column_ : cell.column;
      heading.column = Column::note;
    } else if (named.any() || agents || !apart) {
      last_column_ = cell.column;
    }
    heading.read = heading.column ? heading.column != Column::note : agents;
  }
}

void TableReader::name_columns_by_fallback() {
  const auto is_unknown = [&](const GridCell& cell) { return !headings_[cell.column].column; };
  const auto name_as = [&](const GridCell& cell, Column column) {
    if (!is_unknown(cell) || !lacks(column) || !columns_named(cell.text, Aliases::fallback).has(column)) return;
    headings_[cell.column].column = column;
    headings_[cell.column].read = true;
    sheet_columns_[static_cast<std::size_t>(column)] = cell.column;
    last_column_ = std::max(last_column_, cell.column);
  };
  for (const Column column : {Column::state, Column::on, Column::guard, Column::action, Column::target}) {
    for (const GridCell& cell : header_->cells) {
      if (is_unknown(cell) && !is_vague_heading(cell.text)) name_as(cell, column);
    }
  }
  if (std::none_of(header_->cells.begin(), header_->cells.end(), is_unknown)) return;
  const std::map<std::uint32_t, Column> guesses = guess_columns(*grid_, *header_, place().column);
  for (const GridCell& cell : header_->cells) {
    if (const auto guess = guesses.find(cell.column); guess != guesses.end()) {
      headings_[cell.column].guess = guess->second;
      name_as(cell, guess->second);
    } else if (lacks(Column::condition)) {
      name_as(cell, Column::on);  // events have no form that gives them away
    }
  }
}

void TableReader::report_faulty_headings() {
  // In an agents table, a heading may be any variable. So `mount` is not reported as a typo for `count`.
  ColumnSet absent = layout_->columns().without({Column::note, Column::id, Column::count});
  std::set<std::string> seen;
  std::vector<GridCell> unknown;
  for (const GridCell& cell : header_->cells) {
    const Heading& heading = headings_[cell.column];
    if (!heading.column) unknown.push_back(cell);
    if (!heading.read || heading.column == Column::slot) continue;
    if (heading.column) absent = absent.without({*heading.column});
    const std::string_view name = heading.column ? name_of(*heading.column) : heading_at(cell.column);
    if (!seen.insert(fold(name)).second) {
      diagnostics().error(*heading.cell, "this table already has a column " + quoted(name));
    }
  }
  if (const HeaderMatch second = match_header(unknown, Aliases::unambiguous);
      second.degree == HeaderMatch::header &&
      (layout_->table != Table::agents || second.layout->table > Table::rules) &&
      !headings_[unknown.front().column - 1].cell) {
    diagnostics().error(*headings_[unknown.front().column].cell,
                        "this starts a second table in the same rows; put tables one under another");
  }
  for (const GridCell& cell : unknown) {
    Heading& heading = headings_[cell.column];
    const ColumnSet meant = columns_nearly_named(cell.text, Aliases::all) & absent;
    if (!meant.any()) continue;
    heading.reported = true;
    diagnostics().error(*heading.cell, "unknown column " + quoted(cell.text) + "; did you mean " +
                                           quoted(name_of(meant.first())) + "?");
  }
}

bool TableReader::overlaps(const TableReader& other) const {
  return std::any_of(header_->cells.begin(), header_->cells.end(),
                     [&](const GridCell& cell) { return reads(cell.column) && other.reads(cell.column); });
}

bool TableReader::spans_columns(const GridCell& cell) const {
  const std::uint32_t last = std::min(cell.last_column, last_column_);
  for (std::uint32_t column = cell.column + 1; column <= last; ++column) {
    if (reads(column)) return true;
  }
  return false;
}

std::size_t TableReader::count_data_cells(const GridRow& row) const {
  const auto is_read = [&](const GridCell& cell) { return reads(cell.column); };
  return static_cast<std::size_t>(std::count_if(row.cells.begin(), row.cells.end(), is_read));
}

bool TableReader::covers(const GridRow& row) const {
  return count_data_cells(row) > 0 && std::all_of(row.cells.begin(), row.cells.end(), [&](const GridCell& cell) {
           return is_side_note(cell.column) || (cell.column < headings_.size() && headings_[cell.column].cell);
         });
}

bool TableReader::is_type_row(const GridRow& row) const {
  std::size_t types = 0;
  std::string_view key;
  for (const GridCell& cell : row.cells) {
    if (!reads(cell.column)) continue;
    const bool is_key = column_at(cell.column) == layout_->key;
    if (!is_type_among(cell.text, key_types) && (is_key || !is_type_among(cell.text, other_types))) return false;
    // `text, int` declares a variable.
    const bool declares = column_at(cell.column) == Column::type && is_type_among(cell.text, " int float bool agent ");
    if (declares && !same_name(key, cell.text)) return false;
    if (is_key) key = cell.text;
    ++types;
  }
  const auto columns = std::count_if(headings_.begin(), headings_.end(), [](const Heading& one) { return one.read; });
  return !key.empty() && types >= (same_name(key, "text") ? static_cast<std::size_t>(columns) : 2);
}

TableRow TableReader::read(const GridRow& row) {
  if (row.cells.back().column >= headings_.size()) headings_.resize(row.cells.back().column + 1);
  TableRow table_row;
  for (std::size_t index = 0; index < sheet_columns_.size(); ++index) {
    if (layout_->columns().has(static_cast<Column>(index))) {
      table_row.cells[index].place = grid_->place(row.number, sheet_columns_[index]);
    }
  }
  const bool is_split = check_split_cells(row);
  const GridCell* left = nullptr;
  for (const GridCell& source : row.cells) {
    Heading& heading = headings_[source.column];
    Cell cell{source.text, grid_->place(row.number, source.column)};
    if (left != nullptr && !heading.read) check_split_number(*left, cell);
    left = &source;
    if (!heading.read) {
      if (heading.column != Column::note && !is_split) report_unread(heading, cell);
      if (heading.column == Column::note) table_row.note += source.text + ' ';
      continue;
    }
    if (source.may_be_stale && !std::exchange(heading.reported, true)) {
      diagnostics().warning(cell,
                            "the workbook was saved before its formulas were worked out, so those in this column may "
                            "have old values; recalculate the workbook and save it again");
    }
    if (source.error != nullptr) {
      diagnostics().error(cell, source.error);
    } else {
      cleaner_->clean(cell, heading.column.value_or(Column::start));
    }
    if (heading.column && holds_ids(*heading.column)) check_id(heading, cell);
    if (heading.column == Column::slot) {
      table_row.slots.push_back(std::move(cell));
    } else if (heading.column) {
      table_row[*heading.column] = std::move(cell);
    } else {
      if (spans_columns(source)) {
        diagnostics().warning(cell, "this cell is merged across columns, but gives a value only to " +
                                        quoted(heading.cell->text) + "; unmerge it, and fill each cell");
      }
      table_row.starts.push_back({heading.cell, std::move(cell)});
    }
    table_row.filled = true;
  }
  table_row.slots.shrink_to_fit();
  table_row.starts.shrink_to_fit();
  return table_row;
}

// `2.5` may be the name of a state or an event, but it is an error in a column of ids.
void TableReader::check_id(Heading& heading, const Cell& cell) {
  const std::optional<FormattedNumber> number = parse_formatted_number(cell.text);
  if (!number) return;
  if (number->mark == 0) heading.has_ids = true;
  if (number->mark == '.' && !heading.fraction) heading.fraction = cell;
  if (!heading.has_ids || !heading.fraction) return;
  diagnostics().error(*heading.fraction, "an id must be a whole number, but this is " + quoted(heading.fraction->text));
  heading.fraction.reset();
}

// In CSV, `0,25` without quotes is two cells. The first is a valid number, so no other check would notice.
void TableReader::check_split_number(const GridCell& left, const Cell& right) {
  if (grid_->separator() != ',' || left.column + 1 != right.place.column || !reads(left.column)) return;
  const Column column = column_at(left.column).value_or(Column::start);
  if ((column != Column::value && column != Column::start) || !is_digit(right.text.front())) return;
  const std::string joined = left.text + ',' + right.text;
  if (!parse_formatted_number(joined)) return;
  const std::string message = "the comma in " + quoted(joined) + " splits it into two cells; write a number with a " +
                              "decimal point and no thousands separator";
  Heading& heading = headings_[right.place.column];
  if (!heading.cell) {
    heading.reported = true;
    diagnostics().error(Cell{joined, grid_->place(right.place.row, left.column)}, message);
  } else if (columns_named(heading.cell->text).has(Column::note) && (left.text == "0" || right.text.size() == 3)) {
    diagnostics().warning(right, "this is read as a note; if it is none, " + message);
  }
}

// It is an error where the two cells could not be right as they stand. Elsewhere the second may be a note or an event.
bool TableReader::check_split_cells(const GridRow& row) {
  if (grid_->separator() != ',') return false;
  const std::uint32_t after_header = header_->cells.back().column + 1;
  const bool is_too_long = std::any_of(row.cells.begin(), row.cells.end(),
                                       [&](const GridCell& cell) { return cell.column == after_header; });
  for (std::size_t index = 1; index < row.cells.size(); ++index) {
    const GridCell& left = row.cells[index - 1];
    const GridCell& right = row.cells[index];
    const std::optional<Column> column = column_at(left.column);
    if (left.column + 1 != right.column || !column) continue;
    const AdjacentCells cells{*column, column_at(right.column), left.text, right.text, is_too_long};
    const std::string message = explain_split_cell(cells, [&](std::string_view path) { return is_state(path); });
    if (message.empty()) continue;
    const Cell cell{left.text, grid_->place(row.number, left.column)};
    const bool is_split_kind = *column == Column::kind && cells.right_column != Column::note;
    if (is_split_kind || *column == Column::variable || cells.right_column == Column::kind) {
      diagnostics().error(cell, message);
    } else {
      diagnostics().warning(cell, message);
    }
    return true;
  }
  return false;
}

bool TableReader::is_state(std::string_view path) {
  if (!states_)
    states_ = sample_states(*grid_, *header_, place().column, sheet_columns_[static_cast<std::size_t>(Column::target)]);
  return states_->contains(fold(normalize_name(split(path, '/').back())));
}

void TableReader::report_unread(Heading& heading, const Cell& cell) {
  if (std::exchange(heading.reported, true)) return;
  if (heading.guess && lacks(*heading.guess)) {
    const char* contents = heading.guess == Column::target  ? "states"
                           : heading.guess == Column::guard ? "conditions"
                           : heading.guess == Column::kind  ? "kinds"
                                                            : "actions";
    diagnostics().warning(*heading.cell, "unknown column " + quoted(heading.cell->text) + " is ignored, but it holds " +
                                             contents + "; did you mean " + quoted(name_of(*heading.guess)) + "?");
  } else if (heading.cell) {
    diagnostics().warning(*heading.cell, "unknown column " + quoted(heading.cell->text) + " is ignored; the " +
                                             std::string{layout_->name} + " table has: " +
                                             listed(layout_->columns().without({Column::id, Column::draws})));
  } else if (!is_side_note(cell.place.column)) {
    diagnostics().warning(
        cell,
        "this column has no heading in row " + std::to_string(header_->number) +
            ", so it is ignored; head it 'note' if it holds notes, or put quotes around a cell that a comma has split");
  }
}

}  // namespace stance::detail
