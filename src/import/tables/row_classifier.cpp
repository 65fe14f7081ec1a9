// Holds the rules that tell headers, titles and comments from data.
#include "import/tables/row_classifier.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "import/tables/formula_errors.hpp"

namespace stance::detail {
namespace {

// Returns the cells before the first blank one, without the heading of a column of row numbers.
std::span<const GridCell> leading_cells(const GridRow& row) {
  const std::size_t first = row.cells.size() > 1 && is_row_number_heading(row.cells[0].text) ? 1 : 0;
  std::size_t end = first + 1;
  while (end < row.cells.size() && row.cells[end].column == row.cells[end - 1].column + 1) ++end;
  return std::span{row.cells}.subspan(first, end - first);
}

// Two equal names are data: an agent often has the name of its chart.
bool starts_with_repeated_name(std::span<const GridCell> cells) {
  return cells.size() > 1 && same_name(cells[0].text, cells[1].text);
}

// In a rules table, a row such as `Start, Input, End` is a rule, although its words could name columns.
bool may_use_fallbacks(const GridRow& row, const TableReader* table, bool after_gap) {
  if (table == nullptr || row.marked_as_header) return true;
  if (!after_gap) return false;
  return names_state_plainly(row.cells) || (table->layout().table != Table::rules && row.cells.size() > 2);
}

bool starts_with_comment_mark(std::string_view text) { return text.starts_with('#') || text.starts_with("＃"); }

// Returns the first cell of the row that the table reads, or null.
const GridCell* first_data_cell(const GridRow& row, const TableReader& table) {
  const auto cell =
      std::find_if(row.cells.begin(), row.cells.end(), [&](const GridCell& one) { return table.reads(one.column); });
  return cell == row.cells.end() ? nullptr : &*cell;
}

// Returns the row's first data cell if that is in the key column and starts with `#`. Otherwise returns null.
const GridCell* marked_key(const GridRow& row, const TableReader& table) {
  const GridCell* cell = first_data_cell(row, table);
  const bool is_key = cell != nullptr && table.column_at(cell->column) == table.layout().key;
  return is_key && starts_with_comment_mark(cell->text) && !is_formula_error(cell->text) ? cell : nullptr;
}

RowRole header_or_data(const GridRow& row, const TableReader* table, bool after_gap) {
  HeaderMatch match = match_header(row.cells);
  if (match.degree != HeaderMatch::header && may_use_fallbacks(row, table, after_gap)) {
    const HeaderMatch wider = match_header(row.cells, Aliases::fallback);
    if (wider.degree == HeaderMatch::header) return {RowRole::header, wider};
  }
  if (match.degree == HeaderMatch::none) return {RowRole::data, match};
  if (table == nullptr || row.marked_as_header || !table->covers(row)) {
    if (match.degree >= HeaderMatch::missing_key) return {RowRole::header, match};
    return {RowRole::data, match, after_gap};
  }
  // Column names side by side are a header, even if there are notes further to the right.
  const std::span<const GridCell> leading = leading_cells(row);
  const HeaderMatch start = match_header(leading);
  const GridCell* last = &leading.back();
  const bool only_notes_follow = last == &row.cells.back() || !table->reads(std::next(last)->column);
  const bool is_certain =
      start.degree == HeaderMatch::header && start.named == leading.size() && !starts_with_repeated_name(leading);
  const bool has_column_name = match_header(leading, Aliases::unambiguous).named > 0;
  if (is_certain && (only_notes_follow || (after_gap && has_column_name))) return {RowRole::header, match};
  // Otherwise ambiguous aliases need more evidence, so that `Guard, Trigger, , , Next` is read as a rule.
  const bool many_names =
      start.degree >= HeaderMatch::missing_key && start.named >= 3 && !starts_with_repeated_name(leading);
  const bool stands_apart = after_gap && start.degree == HeaderMatch::header && table->layout().table != Table::rules;
  if (!many_names && !stands_apart) match = match_header(row.cells, Aliases::unambiguous);
  // Two column names among other values are a coincidence. An example is a variable `state` with the options `on, off`
  // that starts as `on`.
  const bool few_names = match.named <= 2 && match.named < row.cells.size();
  const bool is_header = match.degree == HeaderMatch::header;
  const bool coincidence = few_names && !match.only_labels && (is_header || !after_gap);
  if (match.degree < HeaderMatch::missing_key || coincidence) {
    return {RowRole::data, match, match.degree == HeaderMatch::weak && after_gap};
  }
  return {RowRole::header, match, is_header && few_names && !after_gap && match.layout->table != Table::agents};
}

// Whether the row translates the header just above it into another language, and so names fewer of its columns.
bool describes_columns(const GridRow& row, const HeaderMatch& match, const TableReader& table) {
  return !row.marked_as_header && match.layout == &table.layout() && table.covers(row) &&
         match.named < table.count_data_cells(row);
}

}  // namespace

RowRole RowClassifier::next(const TableReader* table) {
  const std::size_t index = next_++;
  const GridRow& row = rows_[index];
  if (is_comment(index, table)) return {};
  const bool after_gap = row.number > previous_ + 1 || (index == run_end_ && run_ends_at_header_);
  previous_ = row.number;
  RowRole role = header_or_data(row, table, after_gap);
  if (role.kind == RowRole::header && table != nullptr && table_is_empty_ && !after_gap &&
      describes_columns(row, role.match, *table))
    return {};
  if (role.kind == RowRole::header) {
    table_is_empty_ = true;
    run_end_ = 0;
  }
  if (role.kind == RowRole::header || table == nullptr || row.marked_as_header) return role;
  if (table_is_empty_ && table->is_type_row(row)) return {};
  const std::size_t cells = table->count_data_cells(row);
  if (cells <= 1) {
    if (index >= run_end_) scan_single_cell_run(index, *table);
    run_is_detached_ = run_is_detached_ || follows_blank(index, *table);
  }
  if (cells == 1 && table->layout().table == Table::rules && marked_key(row, *table) != nullptr) {
    role = {RowRole::title_or_data};  // `#1` may be a state
  } else if (cells == 1 && is_section_title(index, *table)) {
    role = {table->layout().table == Table::inputs ? RowRole::comment : RowRole::title_or_data};
  } else if (cells <= 1 && run_ends_at_header_) {
    const GridCell* cell = first_data_cell(row, *table);
    role.kind = cell == nullptr ? RowRole::comment : single_cell_role(index, *cell, *table);
    role.is_ambiguous = role.is_ambiguous && role.kind == RowRole::data;
  }
  if (cells > 0 && role.kind == RowRole::data) table_is_empty_ = false;
  return role;
}

bool RowClassifier::is_comment(std::size_t index, const TableReader* table) const {
  const GridRow& row = rows_[index];
  const GridCell& first = row.cells.front();
  if (row.marked_as_header) return false;
  // The key column need not be the first. A comment in it is known by its space, because `#1` may be a state.
  if (const GridCell* key = table == nullptr ? nullptr : marked_key(row, *table)) {
    const bool is_prose = key->text.find(' ') != std::string::npos && !is_digit(key->text[1]);
    const bool declares_nothing = table->layout().table != Table::rules && table->count_data_cells(row) == 1;
    if (key->column > table->first_column() && (is_prose || declares_nothing)) return true;
  }
  if (!starts_with_comment_mark(first.text)) return false;
  if (table != nullptr && (first.column > table->first_column() || is_formula_error(first.text))) return false;
  if (!is_row_number_heading(first.text) || index + 1 == rows_.size()) return true;
  // A lone `#` in a header may head a column of row numbers.
  const auto has_number = [&](const GridRow& below) {
    return below.cells.front().column == first.column && is_digits(below.cells.front().text);
  };
  // A row of types or a translated header may come before the first number.
  const auto below = std::span{rows_}.subspan(index + 1, std::min<std::size_t>(rows_.size() - index - 1, 3));
  return std::none_of(below.begin(), below.end(), has_number) ||
         match_header(row.cells).degree < HeaderMatch::missing_key;
}

// A name that is merged across a table is the title of a section. But it is a state if the next rule leaves its state
// blank, because that rule then uses the name.
bool RowClassifier::is_section_title(std::size_t index, const TableReader& table) const {
  const auto key_of = [&](const GridRow& row) {
    return std::find_if(row.cells.begin(), row.cells.end(), [&](const GridCell& cell) {
      return table.reads(cell.column) && table.column_at(cell.column) == table.layout().key;
    });
  };
  const GridRow& row = rows_[index];
  if (key_of(row) == row.cells.end() || !table.spans_columns(*key_of(row))) return false;
  if (table.layout().table != Table::rules) return true;
  for (std::size_t next = index + 1; next < rows_.size(); ++next) {
    if (is_comment(next, &table) || table.count_data_cells(rows_[next]) == 0) continue;
    return key_of(rows_[next]) != rows_[next].cells.end();
  }
  return true;
}

// A row that holds only side notes counts as blank.
bool RowClassifier::follows_blank(std::size_t index, const TableReader& table) const {
  const GridRow& above = rows_[index - 1];
  return rows_[index].number > above.number + 1 ||
         (!is_comment(index - 1, &table) &&
          std::all_of(above.cells.begin(), above.cells.end(),
                      [&](const GridCell& cell) { return table.is_side_note(cell.column); }));
}

// Finds where the run of single-cell rows that starts at `index` ends, and whether a header follows it.
void RowClassifier::scan_single_cell_run(std::size_t index, const TableReader& table) {
  run_is_detached_ = false;
  run_ends_at_header_ = false;
  for (run_end_ = index + 1; run_end_ < rows_.size() && !rows_[run_end_].marked_as_header; ++run_end_) {
    const GridRow& row = rows_[run_end_];
    if (is_comment(run_end_, &table)) continue;
    run_ends_at_header_ = header_or_data(row, &table, true).kind == RowRole::header;
    if (run_ends_at_header_ || table.count_data_cells(row) > 1) return;
  }
}

RowRole::Kind RowClassifier::single_cell_role(std::size_t index, const GridCell& cell, const TableReader& table) {
  const Table kind = table.layout().table;
  const GridRow& header = rows_[run_end_];
  const bool touches_header = index + 1 == run_end_ && rows_[index].number + 1 == header.number;
  if (table.column_at(cell.column) != table.layout().key) {
    // The next table may start further to the right, and then its title does too.
    const bool heads_it = cell.column == header.cells.front().column;
    const bool could_be_rule = table.column_at(cell.column) == Column::target && !run_is_detached_;
    return heads_it && (run_is_detached_ || touches_header) && !could_be_rule ? RowRole::comment : RowRole::data;
  }
  if (kind == Table::rules && table_is_empty_) return RowRole::data;  // the state that the chart starts in
  const bool is_prose = kind != Table::rules && kind != Table::conditions && cell.text.find(' ') != std::string::npos;
  if (!run_is_detached_ && !touches_header && !is_prose) return RowRole::data;
  return kind == Table::inputs ? RowRole::comment : RowRole::title_or_data;
}

}  // namespace stance::detail
