// A sheet as cells, whatever format it was saved in. Every format fills a Grid, which holds them to the same limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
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
  bool stopped() const { return refused || diagnostics.full(); }
  /// Counts a sheet before its text is fetched. False if it is past a limit.
  bool admit_sheet(const Place& file, std::uintmax_t size);
};

struct GridCell {
  std::uint32_t column = 0;  // from 1
  std::string text{};        // trimmed, valid UTF-8, and not blank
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

  /// Cells come in reading order.
  void add(std::uint32_t row, std::uint32_t column, std::string_view text);
  void mark_last_row_as_header();
  /// Marks a cell, such as a workbook's date, that may be a note but not data. `why` must outlive the grid.
  void add_flaw(std::uint32_t row, std::uint32_t column, const char* why) { flaws_[{row, column}] = why; }
  /// For each cell that is taken as data. False, with an error, if it has a flaw.
  bool accept(std::uint32_t row, const GridCell& cell) const;
  void merge_across(std::uint32_t row, std::uint32_t column, std::uint32_t last) { merged_[{row, column}] = last; }
  /// The last column that a cell is shown in.
  std::uint32_t right_edge(std::uint32_t row, const GridCell& cell) const;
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
  std::map<std::pair<std::uint32_t, std::uint32_t>, const char*> flaws_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> merged_;
  std::vector<GridRow> prose_;
  char separator_ = 0;
};

/// Fills a grid from a sheet's text.
using Format = void (*)(std::string_view text, Grid& grid);

}  // namespace stance::detail
