// One table of a sheet: what its header says of each column, and its rows sorted into those columns.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "import/draft.hpp"
#include "import/tables/cells.hpp"
#include "import/tables/grid.hpp"
#include "import/tables/header.hpp"

namespace stance::detail {

struct TableRow {
  std::array<Cell, column_names.size()> cells{};
  std::vector<Cell> slots{};
  std::vector<StartDraft> starts{};
  bool filled = false;  // with more than notes

  Cell& operator[](Column column) { return cells[static_cast<std::size_t>(column)]; }
  Cell take(Column column) { return std::move((*this)[column]); }
};

class TableReader {
 public:
  /// Reports duplicate and misspelt columns. The grid and the cleaner must outlive the reader.
  TableReader(const Grid& grid, const GridRow& header, const TableLayout& layout, const CellCleaner& cleaner);

  const TableLayout& layout() const { return *layout_; }
  std::uint32_t first_column() const { return header_->cells.front().column; }
  Place place() const { return grid_->place(header_->number, places_[static_cast<std::size_t>(layout_->key)]); }

  // These take a column of the sheet.
  /// Whether its cells reach the draft.
  bool reads(std::uint32_t column) const { return column < headings_.size() && headings_[column].read; }
  std::optional<Column> column_at(std::uint32_t column) const { return headings_[column].column; }
  std::string_view heading_at(std::uint32_t column) const { return headings_[column].cell->text; }
  /// Whether a blank column parts it from the table, so that it holds side notes.
  bool is_aside(std::uint32_t column) const { return column > last_column_ + 1 || column + 1 < first_column(); }

  /// Whether the two tables read any of the same columns of the sheet.
  bool overlaps(const TableReader& other) const;
  /// Whether the cell is merged across a further column that the table reads.
  bool spans_columns(const GridCell& cell) const;
  /// How many of the row's cells reach the draft.
  std::size_t count_read(const GridRow& row) const;
  /// Whether every cell of the row stands under a heading, or is a side note.
  bool covers(const GridRow& row) const;
  /// Whether the row says what type each column has, as in `int, string, int`.
  bool is_type_row(const GridRow& row) const;
  /// Warns, once a column, of data that it leaves out.
  TableRow read(const GridRow& row);

 private:
  struct Heading {
    std::shared_ptr<const Cell> cell{};  // null where the header is blank
    std::optional<Column> column{};
    bool read = false;
    bool reported = false;
    bool has_ids = false;
    std::optional<Cell> fraction{};  // the first, until it is reported
  };

  std::uint32_t left_edge() const;
  void name_columns();
  void report_faulty_headings();
  void report_unread(Heading& heading, const Cell& cell);
  void check_id(Heading& heading, const Cell& cell);
  void check_split_number(const GridCell& left, const Cell& right);
  Diagnostics& diagnostics() const { return grid_->reading().diagnostics; }

  const Grid* grid_;
  const GridRow* header_;
  const TableLayout* layout_;
  const CellCleaner* cleaner_;
  std::vector<Heading> headings_;                            // by the sheet's column
  std::array<std::uint32_t, column_names.size()> places_{};  // by Column; 0 if it is missing
  std::uint32_t last_column_ = 0;                            // side notes apart
};

}  // namespace stance::detail
