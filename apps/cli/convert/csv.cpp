// Writes a sheet as comma-separated values in UTF-8.
#include <algorithm>

#include "convert/output_sheet.hpp"

namespace stance::cli {
namespace {

// Returns true if a spreadsheet program would evaluate the cell as a formula. Such a cell is written with a leading
// space, which keeps it text. Stance ignores that space when it reads the cell.
bool reads_as_formula(std::string_view cell) {
  const bool is_number =
      cell.size() > 1 && cell[0] == '-' && cell.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return cell.find_first_of("=+-@") == 0 && !is_number;
}

void append_csv_row(const std::vector<std::string>& cells, std::string& text) {
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) text += ',';
    const bool is_quoted = reads_as_formula(cell) || cell.find_first_of(",\"\r\n\t") != std::string::npos;
    if (is_quoted) text += reads_as_formula(cell) ? "\" " : "\"";
    for (const char letter : cell) text.append(letter == '"' ? 2 : 1, letter);
    if (is_quoted) text += '"';
  }
  text += '\n';
}

}  // namespace

std::string to_csv(const OutputSheet& sheet) {
  std::string text;
  for (const OutputTable& table : sheet.tables) {
    if (!text.empty()) text += '\n';
    for (const detail::ParsedRow& comment : table.leading_comments) append_csv_row(comment_cells(comment), text);
    if (!table.header.empty()) append_csv_row(table.header, text);
    for (const detail::ParsedRow& row : table.rows) {
      append_csv_row(row.kind == detail::ParsedRow::Kind::comment ? comment_cells(row) : row.cells, text);
    }
  }
  // Without a byte order mark, Excel reads UTF-8 text in the system's code page.
  const bool is_ascii = std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace stance::cli
