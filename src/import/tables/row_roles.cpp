#include "import/tables/row_roles.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace stance::detail {
namespace {

// The cells up to the first blank one, without the head of a column of row numbers.
std::span<const GridCell> leading_cells(const GridRow& row) {
  const std::size_t first = row.cells.size() > 1 && heads_row_numbers(row.cells[0].text) ? 1 : 0;
  std::size_t end = first + 1;
  while (end < row.cells.size() && row.cells[end].column == row.cells[end - 1].column + 1) ++end;
  return std::span{row.cells}.subspan(first, end - first);
}

// An agent is often called after its chart.
bool starts_with_twins(std::span<const GridCell> cells) {
  return cells.size() > 1 && same_name(cells[0].text, cells[1].text);
}

RowRole header_or_data(const GridRow& row, const TableReader* table, bool after_gap) {
  HeaderMatch likeness = header_likeness(row.cells);
  if (likeness.degree == HeaderMatch::none) return {RowRole::data, likeness};
  if (table == nullptr || row.known_header || !table->covers(row)) {
    if (likeness.degree >= HeaderMatch::keyless) return {RowRole::header, likeness};
    return {RowRole::data, likeness, after_gap};
  }
  // Names side by side are a header, whatever notes stand further off.
  const std::span<const GridCell> leading = leading_cells(row);
  const HeaderMatch start = header_likeness(leading);
  const GridCell* last = &leading.back();
  const bool only_notes_follow = last == &row.cells.back() || !table->reads(std::next(last)->column);
  const bool sure = start.degree == HeaderMatch::header && start.named == leading.size() && !starts_with_twins(leading);
  const bool telling = header_likeness(leading, Names::telling).named > 0;
  if (sure && (only_notes_follow || (after_gap && telling))) return {RowRole::header, likeness};
  // Short of that, `Guard, Trigger, , , Next` is a rule.
  const bool many_names = start.degree >= HeaderMatch::keyless && start.named >= 3 && !starts_with_twins(leading);
  const bool stands_apart = after_gap && start.degree == HeaderMatch::header && table->layout().table != Table::rules;
  if (!many_names && !stands_apart) likeness = header_likeness(row.cells, Names::telling);
  // Two names among values, such as a variable `state` with options `on, off` that starts `on`, are a coincidence.
  const bool few_names = likeness.named <= 2 && likeness.named < row.cells.size();
  const bool is_header = likeness.degree == HeaderMatch::header;
  const bool coincidence = few_names && !likeness.only_labels && (is_header || !after_gap);
  if (likeness.degree < HeaderMatch::keyless || coincidence) {
    return {RowRole::data, likeness, likeness.degree == HeaderMatch::faint && after_gap};
  }
  return {RowRole::header, likeness, is_header && few_names && !after_gap && likeness.layout->table != Table::agents};
}

// A second header in another language, right under the first, that names fewer of its columns.
bool describes_columns(const GridRow& row, const HeaderMatch& likeness, const TableReader& table) {
  return !row.known_header && likeness.layout == &table.layout() && table.covers(row) &&
         likeness.named < table.count_read(row);
}

}  // namespace

RowRole RowRoles::next(const TableReader* table) {
  const std::size_t index = next_++;
  const GridRow& row = rows_[index];
  if (is_comment(index, table)) return {};
  const bool after_gap = row.number > previous_ + 1 || (index == run_end_ && run_ends_at_header_);
  previous_ = row.number;
  RowRole role = header_or_data(row, table, after_gap);
  if (role.kind == RowRole::header && table != nullptr && table_is_empty_ && !after_gap &&
      describes_columns(row, role.likeness, *table))
    return {};
  if (role.kind == RowRole::header) {
    table_is_empty_ = true;
    run_end_ = 0;
  }
  if (role.kind == RowRole::header || table == nullptr || row.known_header) return role;
  if (table_is_empty_ && table->is_type_row(row)) return {};
  const std::size_t cells = table->count_read(row);
  if (cells <= 1) {
    if (index >= run_end_) look_past_lone_cells(index, *table);
    run_is_detached_ = run_is_detached_ || follows_blank(index, *table);
  }
  if (cells == 1 && is_banner(index, *table)) {
    role = {table->layout().table == Table::inputs ? RowRole::comment : RowRole::title_or_data};
  } else if (cells <= 1 && run_ends_at_header_) {
    const auto cell =
        std::find_if(row.cells.begin(), row.cells.end(), [&](const GridCell& one) { return table->reads(one.column); });
    role.kind = cells == 0 ? RowRole::comment : lone_cell_role(index, *cell, *table);
    role.doubtful = role.doubtful && role.kind == RowRole::data;
  }
  if (cells > 0 && role.kind == RowRole::data) table_is_empty_ = false;
  return role;
}

bool RowRoles::is_comment(std::size_t index, const TableReader* table) const {
  const GridRow& row = rows_[index];
  const GridCell& first = row.cells.front();
  if (row.known_header || !(first.text.starts_with('#') || first.text.starts_with("＃"))) return false;
  if (table != nullptr && (first.column > table->first_column() || is_formula_error(first.text))) return false;
  if (!heads_row_numbers(first.text) || index + 1 == rows_.size()) return true;
  // A lone `#` in a header may head a column of row numbers.
  const auto has_number = [&](const GridRow& below) {
    return below.cells.front().column == first.column && is_digits(below.cells.front().text);
  };
  // A row of types or a translation may come between.
  const auto below = std::span{rows_}.subspan(index + 1, std::min<std::size_t>(rows_.size() - index - 1, 3));
  return std::none_of(below.begin(), below.end(), has_number) ||
         header_likeness(row.cells).degree < HeaderMatch::keyless;
}

// A name merged across a table heads a part of it, unless the next rule leaves its state blank and so takes that name.
bool RowRoles::is_banner(std::size_t index, const TableReader& table) const {
  const auto key_of = [&](const GridRow& row) {
    return std::find_if(row.cells.begin(), row.cells.end(), [&](const GridCell& cell) {
      return table.reads(cell.column) && table.column_at(cell.column) == table.layout().key;
    });
  };
  const GridRow& row = rows_[index];
  if (key_of(row) == row.cells.end() || !table.spans_columns(*key_of(row))) return false;
  if (table.layout().table != Table::rules) return true;
  for (std::size_t next = index + 1; next < rows_.size(); ++next) {
    if (is_comment(next, &table) || table.count_read(rows_[next]) == 0) continue;
    return key_of(rows_[next]) != rows_[next].cells.end();
  }
  return true;
}

// A row that holds only side notes is blank to its table.
bool RowRoles::follows_blank(std::size_t index, const TableReader& table) const {
  const GridRow& above = rows_[index - 1];
  return rows_[index].number > above.number + 1 ||
         (!is_comment(index - 1, &table) &&
          std::all_of(above.cells.begin(), above.cells.end(),
                      [&](const GridCell& cell) { return table.is_aside(cell.column); }));
}

void RowRoles::look_past_lone_cells(std::size_t index, const TableReader& table) {
  run_is_detached_ = false;
  run_ends_at_header_ = false;
  for (run_end_ = index + 1; run_end_ < rows_.size() && !rows_[run_end_].known_header; ++run_end_) {
    const GridRow& row = rows_[run_end_];
    if (is_comment(run_end_, &table)) continue;
    run_ends_at_header_ = header_or_data(row, &table, true).kind == RowRole::header;
    if (run_ends_at_header_ || table.count_read(row) > 1) return;
  }
}

RowRole::Kind RowRoles::lone_cell_role(std::size_t index, const GridCell& cell, const TableReader& table) {
  const Table kind = table.layout().table;
  const GridRow& header = rows_[run_end_];
  const bool touches_header = index + 1 == run_end_ && rows_[index].number + 1 == header.number;
  if (table.column_at(cell.column) != table.layout().key) {
    // The next table may start further right, and its title with it.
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
