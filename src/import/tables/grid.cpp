#include "import/tables/grid.hpp"

#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/tables/unicode.hpp"

namespace stance::detail {
namespace {

// Stands in for text that cannot be kept, so that its row still has its shape.
constexpr std::string_view unreadable = "\xEF\xBF\xBD";

std::string mebibytes(std::size_t bytes) { return std::to_string(bytes >> 20U) + " MiB"; }

}  // namespace

void Reading::refuse(const Place& place, std::string message) {
  if (!refused) diagnostics.error(place, std::move(message));
  refused = true;
}

bool Reading::admit_sheet(const Place& file, std::uintmax_t size) {
  if (++sheets > limits::sheets) {
    refuse(file, "too many sheets; the limit is " + with_commas(limits::sheets) + " in a world");
  } else if (size > limits::file_bytes) {
    diagnostics.error(file,
                      "this file has " + with_commas(size) + " bytes; the limit is " + mebibytes(limits::file_bytes));
    return false;
  } else {
    bytes += static_cast<std::size_t>(size);
    if (bytes > limits::world_bytes) {
      refuse(file, "the sheets are too large together; the limit is " + mebibytes(limits::world_bytes) + " in a world");
    }
  }
  return !stopped();
}

void Grid::add(std::uint32_t row, std::uint32_t column, std::string_view text) {
  text = trim_all_space(text);
  if (text.empty()) return;
  const Place at = place(row, column);
  const bool new_row = rows_.empty() || rows_.back().number != row;
  if (column > limits::columns) {
    reading_->refuse(at, "too many columns; the limit is " + with_commas(limits::columns));
  } else if (new_row && ++reading_->rows > limits::rows) {
    reading_->refuse(at, "too many rows; the limit is " + with_commas(limits::rows) + " in a world");
  } else if (++reading_->cells > limits::cells) {
    reading_->refuse(at, "too many filled cells; the limit is " + with_commas(limits::cells) + " in a world");
  } else {
    if (new_row) rows_.push_back({.number = row});
    rows_.back().cells.push_back({column, std::string{checked(at, text)}});
  }
}

bool Grid::accept(std::uint32_t row, const GridCell& cell) const {
  const auto flaw = flaws_.find({row, cell.column});
  if (flaw != flaws_.end()) reading_->diagnostics.error(Cell{cell.text, place(row, cell.column)}, flaw->second);
  return flaw == flaws_.end();
}

std::uint32_t Grid::right_edge(std::uint32_t row, const GridCell& cell) const {
  const auto merged = merged_.find({row, cell.column});
  return merged == merged_.end() ? cell.column : merged->second;
}

void Grid::mark_last_row_as_header() {
  if (!rows_.empty()) rows_.back().known_header = true;
}

void Grid::add_prose(std::uint32_t row, std::string_view text) {
  if (!reading_->keep_notes || trim_all_space(text).empty()) return;
  prose_.push_back({row, {{1, std::string{checked(place(row), trim_all_space(text))}}}});
}

std::string_view Grid::checked(const Place& place, std::string_view text) const {
  Diagnostics& diagnostics = reading_->diagnostics;
  if (text.size() > limits::cell_bytes) {
    diagnostics.error(
        place, "this cell has " + with_commas(text.size()) + " bytes; the limit is " + with_commas(limits::cell_bytes));
    return unreadable;
  }
  for (std::string_view rest = text; !rest.empty();) {
    const CodePoint next = first_code_point(rest);
    if (!next.valid || next.value == 0) {
      diagnostics.error(place, next.valid
                                   ? "this cell holds a NUL byte; save the file as UTF-8 text"
                                   : "this cell is not valid text in the file's encoding; save the file as UTF-8");
      return unreadable;
    }
    rest.remove_prefix(next.bytes);
  }
  return text;
}

}  // namespace stance::detail
