// Describes a sheet that `stance convert` is about to write, and declares the writer of each format.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "import/draft.hpp"

namespace stance::cli {

/// A table, with the comments above it and between its rows. The last table of a sheet may have only comments.
struct OutputTable {
  std::vector<detail::ParsedRow> leading_comments{};
  std::vector<std::string> header{};
  std::vector<detail::ParsedRow> rows{};

  /// Returns the index of the column with this name, or `npos`.
  std::size_t column(std::string_view name) const;
  bool holds_notes(std::size_t column) const { return header[column].starts_with("note"); }
  bool is_rules() const { return column("state") != std::string::npos && column("chart") == std::string::npos; }
};

struct OutputSheet {
  std::string name;
  std::vector<OutputTable> tables{};
  detail::Place file{};  ///< Where the sheet was read from.

  bool is_chart() const;
};

/// The error that is thrown when the output format cannot hold a cell or a name.
struct ConversionError : std::runtime_error {
  ConversionError(detail::Cell where, const std::string& reason) : std::runtime_error(reason), cell(std::move(where)) {}

  detail::Cell cell;
};

/// Returns the sheets of a draft. A sheet is renamed if another sheet has the same name.
std::vector<OutputSheet> output_sheets_of(const Draft& draft);

/// Returns the cells of a comment row. The first cell starts with `#`.
std::vector<std::string> comment_cells(const detail::ParsedRow& comment);

std::string to_csv(const OutputSheet& sheet);
/// Adds a byte order mark, unless the text is ASCII. Without one, Excel reads UTF-8 in the system's code page.
std::string with_mark_for_excel(std::string csv);
/// Replaces the line breaks in cells with text of the same meaning, because a Markdown cell cannot hold a line break.
void remove_line_breaks(OutputSheet& sheet);
std::string to_markdown(const OutputSheet& sheet);
/// Moves the table of rules to the top of the sheet, so that a spreadsheet program can freeze its header.
void put_rules_first(OutputSheet& sheet);
void write_workbook(const std::vector<OutputSheet>& sheets, const std::filesystem::path& path);

}  // namespace stance::cli
