// Stores the cells of a sheet, and enforces the limits on their number, size and encoding.
#include "import/tables/grid.hpp"

#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {

std::string mebibytes(std::size_t bytes) { return std::to_string(bytes >> 20U) + " MiB"; }

bool ImportContext::report_lost_data(const Place& place, std::string message) {
  diagnostics.error(place, std::move(message));
  incomplete = true;
  return false;
}

void ImportContext::stop_with_error(const Place& place, std::string message) {
  if (!has_fatal_error) diagnostics.error(place, std::move(message));
  has_fatal_error = true;
}

bool ImportContext::count_sheet(const Place& file, std::uintmax_t size) {
  if (++sheets > limits::sheets) {
    stop_with_error(file, "too many sheets; the limit is " + with_commas(limits::sheets) + " in a world");
  } else if (size > limits::file_bytes) {
    diagnostics.error(file,
                      "this file has " + with_commas(size) + " bytes; the limit is " + mebibytes(limits::file_bytes));
    return false;
  } else {
    bytes += static_cast<std::size_t>(size);
    if (bytes > limits::world_bytes) {
      stop_with_error(
          file, "the sheets are too large together; the limit is " + mebibytes(limits::world_bytes) + " in a world");
    }
  }
  return !stopped();
}

void Grid::add(std::uint32_t row, std::uint32_t column, std::string_view text, const char* error,
               std::uint32_t last_column) {
  text = trim_all_space(text);
  if (text.empty()) return;
  const Place at = place(row, column);
  const bool new_row = rows_.empty() || rows_.back().number != row;
  if (column > limits::columns) {
    context_->stop_with_error(at, "too many columns; the limit is " + with_commas(limits::columns));
  } else if (new_row && ++context_->rows > limits::rows) {
    context_->stop_with_error(at, "too many rows; the limit is " + with_commas(limits::rows) + " in a world");
  } else if (++context_->cells > limits::cells) {
    context_->stop_with_error(at, "too many filled cells; the limit is " + with_commas(limits::cells) + " in a world");
  } else {
    if (new_row) {
      const std::size_t likely_cells = rows_.empty() ? 0 : rows_.back().cells.size();
      rows_.push_back({.number = row});
      rows_.back().cells.reserve(likely_cells);
    }
    rows_.back().cells.push_back({column, last_column, std::string{checked(at, text)}, error});
  }
}

void Grid::mark_last_row_as_header() {
  if (!rows_.empty()) rows_.back().marked_as_header = true;
}

void Grid::mark_as_stale(std::uint32_t row, std::uint32_t column) {
  if (rows_.empty() || rows_.back().number != row || rows_.back().cells.back().column != column) return;
  rows_.back().cells.back().may_be_stale = true;
}

void Grid::add_prose(std::uint32_t row, std::string_view text) {
  if (!context_->keep_notes || trim_all_space(text).empty()) return;
  prose_.push_back({row, {{.column = 1, .text = std::string{checked(place(row), trim_all_space(text))}}}});
}

// Returns the text if it is valid. Otherwise reports it, and returns U+FFFD so that the row keeps its shape.
std::string_view Grid::checked(const Place& place, std::string_view text) const {
  Diagnostics& diagnostics = context_->diagnostics;
  const std::size_t nul = text.find('\0');
  if (text.size() > limits::cell_bytes) {
    diagnostics.error(
        place, "this cell has " + with_commas(text.size()) + " bytes; the limit is " + with_commas(limits::cell_bytes));
  } else if (!is_plain_ascii(text) && !is_utf8(text.substr(0, nul))) {
    diagnostics.error(place, "this cell is not valid text in the file's encoding; save the file as UTF-8");
  } else if (nul != std::string_view::npos) {
    diagnostics.error(place, "this cell holds a NUL byte; save the file as UTF-8 text");
  } else {
    return text;
  }
  return "\xEF\xBF\xBD";
}

}  // namespace stance::detail
