// Copies the rows of a sheet into a ParsedSheet, with standard headings and with notes in the last columns.
#include "import/tables/parsed_sheet.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace stance::detail {

ParsedSheetBuilder::ParsedSheetBuilder(const Grid& grid, std::string_view name)
    : grid_(grid), enabled_(grid.context().keep_notes), sheet_{std::string{name}, grid.place(), {}} {}

ParsedRow ParsedSheetBuilder::as_comment(const GridRow& row) const {
  ParsedRow kept{ParsedRow::Kind::comment, grid_.place(row.number), {}};
  if (!enabled_) return kept;
  for (const GridCell& cell : row.cells) {
    kept.cells.resize(cell.column - row.cells.front().column);
    kept.cells.push_back(cell.text);
  }
  return kept;
}

void ParsedSheetBuilder::add_comment(const GridRow& row) {
  if (enabled_) sheet_.rows.push_back(as_comment(row));
}

void ParsedSheetBuilder::add_header(const GridRow& row, const TableReader& table) {
  if (!enabled_) return;
  header_ = sheet_.rows.size();
  indices_.clear();
  ParsedRow kept{ParsedRow::Kind::header, grid_.place(row.number), {}};
  int slots = 0;
  for (const GridCell& cell : row.cells) {
    if (!table.reads(cell.column)) continue;
    const std::optional<Column> column = table.column_at(cell.column);
    indices_[cell.column] = kept.cells.size();
    kept.cells.emplace_back(column ? name_of(*column) : table.heading_at(cell.column));
    if (column == Column::slot) kept.cells.back() += std::to_string(++slots);
  }
  sheet_.rows.push_back(std::move(kept));
  for (const GridCell& cell : row.cells) {
    if (!table.reads(cell.column)) index_of_note(cell.column, cell.text);
  }
}

void ParsedSheetBuilder::add_data(const GridRow& row, const TableReader& table, const TableRow& table_row) {
  if (!enabled_) return;
  ParsedRow kept{ParsedRow::Kind::data, grid_.place(row.number), {}};
  const auto put = [&](std::size_t index, std::uint32_t column, const std::string& text) {
    if (index >= kept.cells.size()) kept.cells.resize(index + 1);
    kept.columns.resize(kept.cells.size());
    kept.cells[index] = text;
    kept.columns[index] = column;
  };
  const auto put_cell = [&](const Cell& cell) {
    if (!cell.blank()) put(indices_[cell.place.column], cell.place.column, cell.text);
  };
  for (const Cell& cell : table_row.cells) put_cell(cell);
  for (const Cell& slot : table_row.slots) put_cell(slot);
  for (const StartDraft& start : table_row.starts) put_cell(start.value);
  for (const GridCell& cell : row.cells) {
    if (!table.reads(cell.column)) put(index_of_note(cell.column, {}), cell.column, cell.text);
  }
  sheet_.rows.push_back(std::move(kept));
}

void ParsedSheetBuilder::finish(WorldDraft& world) && {
  if (!enabled_) return;
  // A side note may add a column after earlier rows were stored, so each row is now padded to its header's width.
  std::size_t width = 0;
  for (ParsedRow& row : sheet_.rows) {
    if (row.kind == ParsedRow::Kind::header) width = row.cells.size();
    if (row.kind == ParsedRow::Kind::data) row.cells.resize(width);
  }
  for (const GridRow& line : grid_.prose()) add_comment(line);
  std::stable_sort(sheet_.rows.begin(), sheet_.rows.end(),
                   [](const ParsedRow& a, const ParsedRow& b) { return a.place.row < b.place.row; });
  if (!sheet_.rows.empty()) world.parsed_sheets.push_back(std::move(sheet_));
}

std::size_t ParsedSheetBuilder::index_of_note(std::uint32_t column, std::string_view heading) {
  std::vector<std::string>& headings = sheet_.rows[header_].cells;
  const auto [entry, is_new] = indices_.emplace(column, headings.size());
  if (is_new) {
    const bool has_prefix = same_name(heading.substr(0, 5), "note:");
    const bool says_more = !heading.empty() && (has_prefix || !columns_named(heading).has(Column::note));
    headings.push_back(!says_more ? "note" : (has_prefix ? "" : "note: ") + std::string{heading});
  }
  return entry->second;
}

}  // namespace stance::detail
