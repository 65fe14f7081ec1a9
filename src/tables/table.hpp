// One table of a sheet: what its header says of each column, and its rows sorted into those columns.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "chart/draft.hpp"
#include "tables/grid.hpp"
#include "tables/header.hpp"

namespace stance::detail {

struct TableRow {
  std::array<Cell, column_names.size()> cells{};
  std::vector<Cell> slots{};
  std::vector<StartDraft> starts{};

  Cell take(Column column) { return std::move(cells[static_cast<std::size_t>(column)]); }
};

class TableReader {
 public:
  /// Reports duplicate and misspelt columns. The grid must outlive the reader.
  TableReader(const Grid& grid, const GridRow& header, const TableLayout& layout);

  const TableLayout& layout() const { return *layout_; }
  std::uint32_t first_column() const { return header_->cells.front().column; }
  Place place() const { return grid_->place(header_->number, places_[static_cast<std::size_t>(layout_->key)]); }

  /// Whether every cell of the row stands under a heading.
  bool covers(const GridRow& row) const;
  /// Warns, once a column, of data that it leaves out. Nothing if the row holds only that and notes.
  std::optional<TableRow> read(const GridRow& row);

 private:
  struct Heading {
    std::shared_ptr<const Cell> cell{};  // null where the header is blank
    std::optional<Column> column{};
    bool reported = false;
  };

  void report_misspelt(Columns absent);
  void report_unread(Heading& heading, const Cell& cell);

  const Grid* grid_;
  const GridRow* header_;
  const TableLayout* layout_;
  std::vector<Heading> headings_;                            // by the sheet's column
  std::array<std::uint32_t, column_names.size()> places_{};  // by Column; 0 if it is missing
};

}  // namespace stance::detail
