// Reads one table of a sheet: its header, and then each row into the columns that the header names.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/draft.hpp"
#include "import/tables/cell_cleaner.hpp"
#include "import/tables/grid.hpp"
#include "import/tables/header.hpp"

namespace stance::detail {

/// The cleaned cells of one data row, by column.
struct TableRow {
  std::array<Cell, column_names.size()> cells{};
  std::vector<Cell> slots{};
  std::vector<StartDraft> starts{};
  std::string note{};   // the text of all its note columns
  bool filled = false;  // the row holds more than notes

  Cell& operator[](Column column) { return cells[static_cast<std::size_t>(column)]; }
  Cell take(Column column) { return std::move((*this)[column]); }
};

class TableReader {
 public:
  /// Reports duplicate and misspelt columns. The grid and the cleaner must outlive the reader.
  TableReader(const Grid& grid, const GridRow& header, const TableLayout& layout, const CellCleaner& cleaner);

  const TableLayout& layout() const { return *layout_; }
  bool lacks(Column column) const { return sheet_columns_[static_cast<std::size_t>(column)] == 0; }
  std::uint32_t first_column() const { return header_->cells.front().column; }
  Place place() const { return grid_->place(header_->number, sheet_columns_[static_cast<std::size_t>(layout_->key)]); }

  // The next four functions take the number of a column in the sheet.
  /// Whether the column's cells go into the draft.
  bool reads(std::uint32_t column) const { return column < headings_.size() && headings_[column].read; }
  std::optional<Column> column_at(std::uint32_t column) const { return headings_[column].column; }
  std::string_view heading_at(std::uint32_t column) const { return headings_[column].cell->text; }
  /// Whether a blank column separates this column from the table, so that it holds side notes.
  bool is_side_note(std::uint32_t column) const { return column > last_column_ + 1 || column + 1 < first_column(); }

  /// Whether the two tables read any of the same columns of the sheet.
  bool overlaps(const TableReader& other) const;
  /// Whether the cell is merged across another column that the table reads.
  bool spans_columns(const GridCell& cell) const;
  /// Returns how many of the row's cells go into the draft.
  std::size_t count_data_cells(const GridRow& row) const;
  /// Whether every cell of the row stands under a heading, or is a side note.
  bool covers(const GridRow& row) const;
  /// Whether the row says what type each column has, as in `int, string, int`.
  bool is_type_row(const GridRow& row) const;
  /// Reads a data row. Warns once for each column whose data is ignored.
  TableRow read(const GridRow& row);

 private:
  struct Heading {
    std::shared_ptr<const Cell> cell{};  // null where the header is blank
    std::optional<Column> column{};
    std::optional<Column> guess{};  // what the cells of an unknown column look like
    bool read = false;
    bool reported = false;
    bool has_ids = false;
    std::optional<Cell> fraction{};  // the column's first number with a fraction, until it is reported
  };

  std::uint32_t left_edge() const;
  void name_columns();
  void name_columns_by_fallback();
  void report_faulty_headings();
  void report_unread(Heading& heading, const Cell& cell);
  void check_id(Heading& heading, const Cell& cell);
  void check_split_number(const GridCell& left, const Cell& right);
  /// Returns true if it has reported a cell that a comma has split.
  bool check_split_cells(const GridRow& row);
  bool is_state(std::string_view path);
  Diagnostics& diagnostics() const { return grid_->context().diagnostics; }

  const Grid* grid_;
  const GridRow* header_;
  const TableLayout* layout_;
  const CellCleaner* cleaner_;
  std::vector<Heading> headings_;                                   // indexed by the column's number in the sheet
  std::array<std::uint32_t, column_names.size()> sheet_columns_{};  // indexed by Column; 0 if it is missing
  std::uint32_t last_column_ = 0;                                   // not counting side notes
  std::optional<std::set<std::string>> states_;                     // from sample_states, once it is needed
};

}  // namespace stance::detail
