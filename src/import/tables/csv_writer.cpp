// Writes rows as comma-separated values.
#include "import/tables/csv.hpp"

namespace stance::detail {
namespace {

// Returns true if a spreadsheet program would evaluate the cell as a formula. Such a cell is written with a leading
// space, which keeps it text. Stance ignores that space when it reads the cell.
bool reads_as_formula(std::string_view cell) {
  const bool is_number =
      cell.size() > 1 && cell[0] == '-' && cell.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return cell.find_first_of("=+-@") == 0 && !is_number;
}

}  // namespace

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

}  // namespace stance::detail
