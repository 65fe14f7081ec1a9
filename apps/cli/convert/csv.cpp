// Writes a sheet as comma-separated values in UTF-8.
#include "import/tables/csv.hpp"
#include "base/text.hpp"
#include "convert/output_sheet.hpp"

namespace stance::cli {
std::string to_csv(const OutputSheet& sheet) {
  std::string text;
  for (const OutputTable& table : sheet.tables) {
    if (!text.empty()) text += '\n';
    for (const detail::ParsedRow& comment : table.leading_comments)
      detail::append_csv_row(comment_cells(comment), text);
    if (!table.header.empty()) detail::append_csv_row(table.header, text);
    for (const detail::ParsedRow& row : table.rows) {
      detail::append_csv_row(row.kind == detail::ParsedRow::Kind::comment ? comment_cells(row) : row.cells, text);
    }
  }
  return with_mark_for_excel(std::move(text));
}

std::string with_mark_for_excel(std::string csv) {
  return detail::is_plain_ascii(csv) ? std::move(csv) : "\xEF\xBB\xBF" + csv;
}

}  // namespace stance::cli
