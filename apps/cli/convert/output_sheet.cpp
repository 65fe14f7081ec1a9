// Groups the rows of a draft's sheets into tables, ready to be written in another format.
#include "convert/output_sheet.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace stance::cli {
namespace {

using detail::ParsedRow;

OutputSheet output_sheet_of(const detail::ParsedSheet& parsed) {
  OutputSheet sheet{parsed.name, {}, parsed.file};
  std::vector<ParsedRow> comments;
  for (const ParsedRow& row : parsed.rows) {
    if (row.kind == ParsedRow::Kind::comment) {
      if (!row.cells.empty()) comments.push_back(row);
    } else if (row.kind == ParsedRow::Kind::header) {
      sheet.tables.push_back({std::exchange(comments, {}), row.cells});
    } else {
      OutputTable& table = sheet.tables.back();
      table.rows.insert(table.rows.end(), comments.begin(), comments.end());
      comments.clear();
      table.rows.push_back(row);
      table.rows.back().cells.resize(table.header.size());
    }
  }
  if (!comments.empty()) sheet.tables.push_back({comments});
  return sheet;
}

}  // namespace

std::size_t OutputTable::column(std::string_view name) const {
  const auto found = std::find(header.begin(), header.end(), name);
  return found == header.end() ? std::string::npos : static_cast<std::size_t>(found - header.begin());
}

bool OutputSheet::is_chart() const { return std::ranges::any_of(tables, &OutputTable::is_rules); }

std::vector<OutputSheet> output_sheets_of(const Draft& draft) {
  std::vector<OutputSheet> sheets;
  std::set<std::string> taken;
  for (const detail::ParsedSheet& parsed : detail::tables_of(draft).parsed_sheets) {
    // A Markdown file without a table, such as a README, is skipped. A worksheet of notes is kept, or it would be lost.
    const bool has_table =
        std::ranges::find(parsed.rows, ParsedRow::Kind::header, &ParsedRow::kind) != parsed.rows.end();
    if (parsed.rows.empty() || (!has_table && detail::fold(*parsed.file.file).ends_with(".md"))) continue;
    if (parsed.name.find_first_of("/\\") != std::string::npos)
      throw ConversionError{{{}, parsed.file}, "a sheet's name cannot hold a slash"};
    sheets.push_back(output_sheet_of(parsed));
    if (sheets.back().is_chart()) taken.insert(detail::fold(parsed.name));
  }
  for (OutputSheet& sheet : sheets) {
    const std::string name = sheet.name;
    for (int copy = 2; !sheet.is_chart() && !taken.insert(detail::fold(sheet.name)).second; ++copy) {
      sheet.name = name + " " + std::to_string(copy);
    }
  }
  return sheets;
}

std::vector<std::string> comment_cells(const ParsedRow& comment) {
  std::vector<std::string> cells{std::ranges::find_if_not(comment.cells, &std::string::empty), comment.cells.end()};
  if (!cells.empty() && !cells[0].starts_with('#')) cells[0].insert(0, "# ");
  return cells;
}

}  // namespace stance::cli
