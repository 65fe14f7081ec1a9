// Writes a page as comma-separated UTF-8.
#include <algorithm>

#include "convert/page.hpp"

namespace stance::cli {
namespace {

// A spreadsheet would work out such a cell. A space before it keeps it text, and Stance trims that.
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

std::string to_csv(const Page& page) {
  std::string text;
  for (const Block& block : page.blocks) {
    if (!text.empty()) text += '\n';
    for (const detail::ParsedRow& comment : block.lead) append_csv_row(marked(comment), text);
    if (!block.header.empty()) append_csv_row(block.header, text);
    for (const detail::ParsedRow& row : block.rows) {
      append_csv_row(row.kind == detail::ParsedRow::Kind::comment ? marked(row) : row.cells, text);
    }
  }
  // Without the mark, Excel takes UTF-8 for its own code page.
  const bool is_ascii = std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
  return is_ascii ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace stance::cli
