#include "tables/table.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "chart/text.hpp"

namespace stance::detail {
namespace {

std::string listed(Columns columns) {
  std::string list;
  for (; columns.any(); columns = columns.without({columns.first()})) {
    list += (list.empty() ? "" : ", ") + std::string{name_of(columns.first())};
  }
  return list;
}

}  // namespace

TableReader::TableReader(const Grid& grid, const GridRow& header, const TableLayout& layout)
    : grid_(&grid), header_(&header), layout_(&layout), headings_(header.cells.back().column + 1) {
  Columns absent = layout.columns();
  std::set<std::string> seen;
  for (const GridCell& cell : header.cells) {
    Heading& heading = headings_[cell.column];
    heading.cell = std::make_shared<const Cell>(Cell{cell.text, grid.place(header.number, cell.column)});
    const Columns named = columns_named(cell.text) & layout.columns();
    if (named.any()) {
      heading.column = named.first();
      places_[static_cast<std::size_t>(named.first())] = cell.column;
    }
    const bool repeatable = named.has(Column::note) || named.has(Column::slot);
    if (repeatable || (!named.any() && layout.table != Table::agents)) continue;
    absent = absent.without(named);
    if (!seen.insert(fold(cell.text)).second) {
      grid.reading().diagnostics.error(*heading.cell, "this table already has a column " + quoted(cell.text));
    }
  }
  // Beside `agent` and `chart`, a heading may be any variable: `mount` is no slip for `count`.
  if (layout.table == Table::agents) absent = absent.without({Column::count});
  report_misspelt(absent.without({Column::note}));
}

void TableReader::report_misspelt(Columns absent) {
  for (const GridCell& cell : header_->cells) {
    Heading& heading = headings_[cell.column];
    const Columns meant = columns_nearly_named(cell.text) & absent;
    if (heading.column || !meant.any()) continue;
    heading.reported = true;
    grid_->reading().diagnostics.error(*heading.cell, "unknown column " + quoted(cell.text) + "; did you mean " +
                                                          quoted(name_of(meant.first())) + "?");
  }
}

bool TableReader::covers(const GridRow& row) const {
  return std::all_of(row.cells.begin(), row.cells.end(), [&](const GridCell& cell) {
    return cell.column < headings_.size() && headings_[cell.column].cell;
  });
}

std::optional<TableRow> TableReader::read(const GridRow& row) {
  if (row.cells.back().column >= headings_.size()) headings_.resize(row.cells.back().column + 1);
  TableRow sorted;
  for (std::size_t index = 0; index < places_.size(); ++index) {
    if (layout_->columns().has(static_cast<Column>(index))) {
      sorted.cells[index].place = grid_->place(row.number, places_[index]);
    }
  }
  bool filled = false;
  for (const GridCell& source : row.cells) {
    Heading& heading = headings_[source.column];
    if (heading.column == Column::note) continue;
    Cell cell{source.text, grid_->place(row.number, source.column)};
    if (heading.column == Column::slot) {
      sorted.slots.push_back(std::move(cell));
    } else if (heading.column) {
      sorted.cells[static_cast<std::size_t>(*heading.column)] = std::move(cell);
    } else if (heading.cell && layout_->table == Table::agents) {
      sorted.starts.push_back({heading.cell, std::move(cell)});
    } else {
      report_unread(heading, cell);
      continue;
    }
    filled = true;
  }
  if (!filled) return std::nullopt;
  sorted.slots.shrink_to_fit();
  sorted.starts.shrink_to_fit();
  return sorted;
}

void TableReader::report_unread(Heading& heading, const Cell& cell) {
  if (std::exchange(heading.reported, true)) return;
  Diagnostics& diagnostics = grid_->reading().diagnostics;
  if (heading.cell) {
    diagnostics.warning(*heading.cell, "unknown column " + quoted(heading.cell->text) + " is ignored; the " +
                                           std::string{layout_->name} + " table has: " + listed(layout_->columns()));
  } else {
    diagnostics.warning(
        cell,
        "this column has no heading in row " + std::to_string(header_->number) +
            ", so it is ignored; head it 'note' if it holds notes, or put quotes around a cell that a comma has split");
  }
}

}  // namespace stance::detail
