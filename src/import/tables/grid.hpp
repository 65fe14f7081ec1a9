// A sheet as cells, whatever format it was saved in. Every format fills a Grid, which holds them to the same limits.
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

/// What the sheets of one world have used of its limits, and what is wrong with them.
struct Reading {
  Diagnostics diagnostics{};
  std::size_t sheets = 0;
  std::size_t bytes = 0;
  std::size_t unpacked = 0;  // bytes, out of workbooks
  std::size_t rows = 0;
  std::size_t cells = 0;
  bool refused = false;
  bool incomplete = false;  // an error has cost it a column or the rest of a sheet
  bool keep_notes = false;

  /// An error after which nothing more is read.
  void refuse(const Place& place, std::string message);
  /// Reports an error that has cost the draft a column or the rest of a sheet. Always returns false.
  bool report_lost_data(const Place& place, std::string message);
  bool stopped() const { return refused || diagnostics.full(); }
  /// Counts a sheet before its text is fetched. False if it is past a limit.
  bool admit_sheet(const Place& file, std::uintmax_t size);
};

/// A cell that is not blank.
struct GridCell {
  std::uint32_t column = 0;       // from 1
  std::uint32_t last_column = 0;  // where the cell ends if it is merged across columns, or else 0
  std::string text{};             // trimmed, valid UTF-8, and not blank
  const char* error = nullptr;    // why the cell may be a note but not data, for example because it is a date
};

struct GridRow {
  std::uint32_t number = 0;       // from 1
  std::vector<GridCell> cells{};  // left to right; never empty
  bool known_header = false;      // the format itself marks it as one
};

/// Sparse: blank cells and rows take no room.
class Grid {
 public:
  Grid(std::shared_ptr<const std::string> file, Reading& reading) : file_(std::move(file)), reading_(&reading) {}

  /// Adds a cell unless it is blank. Cells must come row by row, from left to right. `error` must outlive the grid.
  void add(std::uint32_t row, std::uint32_t column, std::string_view text, const char* error = nullptr,
           std::uint32_t last_column = 0);
  void mark_last_row_as_header();
  /// A line that is no part of any table. It is dropped unless the reading keeps notes.
  void add_prose(std::uint32_t row, std::string_view text);
  void set_separator(char separator) { separator_ = separator; }

  Place place(std::uint32_t row = 0, std::uint32_t column = 0) const { return {file_, row, column}; }
  const std::vector<GridRow>& rows() const { return rows_; }
  const std::vector<GridRow>& prose() const { return prose_; }
  /// What parted the cells in the file; 0 unless it was separated text.
  char separator() const { return separator_; }
  Reading& reading() const { return *reading_; }

 private:
  std::string_view checked(const Place& place, std::string_view text) const;

  std::shared_ptr<const std::string> file_;
  Reading* reading_;
  std::vector<GridRow> rows_;
  std::vector<GridRow> prose_;
  char separator_ = 0;
};

/// Formats a limit for a message, such as "32 MiB".
std::string mebibytes(std::size_t bytes);

/// Fills a grid from a sheet's text.
using Format = void (*)(std::string_view text, Grid& grid);

}  // namespace stance::detail
