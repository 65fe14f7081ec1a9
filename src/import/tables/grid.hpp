// Holds a sheet as a grid of cells. Every file format fills a Grid, so the same limits apply to all formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostics.hpp"
#include "import/draft.hpp"

namespace stance::detail {

/// The state that all sheets of one world share while they are read: the diagnostics, and totals for the limits.
struct ImportContext {
  Diagnostics diagnostics{};
  std::size_t sheets = 0;
  std::size_t bytes = 0;
  std::size_t unpacked = 0;  // bytes unpacked from workbooks
  std::size_t rows = 0;
  std::size_t cells = 0;
  bool has_fatal_error = false;
  bool incomplete = false;        // an error has cost the draft a column or the rest of a sheet
  bool has_skipped_test = false;  // A Markdown table that was taken for prose has a column `expect`.
  bool keep_notes = false;

  /// Reports an error after which nothing more is read.
  void stop_with_error(const Place& place, std::string message);
  /// Reports an error that has cost the draft a column or the rest of a sheet. Always returns false.
  bool report_lost_data(const Place& place, std::string message);
  bool stopped() const { return has_fatal_error || diagnostics.full(); }
  /// Adds a sheet to the totals before its text is read. Returns false if the sheet must not be read.
  bool count_sheet(const Place& file, std::uintmax_t size);
};

/// A cell that is not blank.
struct GridCell {
  std::uint32_t column = 0;       // from 1
  std::uint32_t last_column = 0;  // where the cell ends if it is merged across columns, or else 0
  std::string text{};             // trimmed, valid UTF-8, and not blank
  const char* error = nullptr;    // why the cell may be a note but not data, for example because it is a date
  bool may_be_stale = false;      // it is a formula, and its workbook was saved without being calculated
};

struct GridRow {
  std::uint32_t number = 0;       // from 1
  std::vector<GridCell> cells{};  // left to right; never empty
  bool marked_as_header = false;  // the file format says that this row is a header
};

/// The cells of one sheet. Blank cells and blank rows are not stored.
class Grid {
 public:
  Grid(std::shared_ptr<const std::string> file, ImportContext& context) : file_(std::move(file)), context_(&context) {}

  /// Adds a cell unless it is blank. Cells must come row by row, from left to right. `error` must outlive the grid.
  void add(std::uint32_t row, std::uint32_t column, std::string_view text, const char* error = nullptr,
           std::uint32_t last_column = 0);
  void mark_last_row_as_header();
  /// Marks the cell that was just added. Does nothing if that cell was blank.
  void mark_as_stale(std::uint32_t row, std::uint32_t column);
  /// Adds a line that is outside all tables. The line is dropped unless `ImportContext::keep_notes` is set.
  void add_prose(std::uint32_t row, std::string_view text);
  void set_separator(char separator) { separator_ = separator; }

  Place place(std::uint32_t row = 0, std::uint32_t column = 0) const { return {file_, row, column}; }
  const std::vector<GridRow>& rows() const { return rows_; }
  const std::vector<GridRow>& prose() const { return prose_; }
  /// Returns the character between the cells in the file, or 0 if the file is not CSV or TSV.
  char separator() const { return separator_; }
  ImportContext& context() const { return *context_; }

 private:
  std::string_view checked(const Place& place, std::string_view text) const;

  std::shared_ptr<const std::string> file_;
  ImportContext* context_;
  std::vector<GridRow> rows_;
  std::vector<GridRow> prose_;
  char separator_ = 0;
};

/// Formats a limit for a message, such as "32 MiB".
std::string mebibytes(std::size_t bytes);

/// A function that fills a grid from a sheet's text, such as `read_csv`.
using TextFormat = void (*)(std::string_view text, Grid& grid);

}  // namespace stance::detail
