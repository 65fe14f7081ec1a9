#include "convert/page.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace stance::cli {
namespace {

using detail::ParsedRow;

Page page_of(const detail::ParsedSheet& sheet) {
  Page page{sheet.name};
  std::vector<ParsedRow> comments;
  for (const ParsedRow& row : sheet.rows) {
    if (row.kind == ParsedRow::Kind::comment) {
      if (!row.cells.empty()) comments.push_back(row);
    } else if (row.kind == ParsedRow::Kind::header) {
      page.blocks.push_back({std::exchange(comments, {}), row.cells});
    } else {
      Block& block = page.blocks.back();
      block.rows.insert(block.rows.end(), comments.begin(), comments.end());
      comments.clear();
      block.rows.push_back(row);
      block.rows.back().cells.resize(block.header.size());
    }
  }
  if (!comments.empty()) page.blocks.push_back({comments});
  return page;
}

}  // namespace

std::size_t Block::column(std::string_view name) const {
  const auto found = std::find(header.begin(), header.end(), name);
  return found == header.end() ? std::string::npos : static_cast<std::size_t>(found - header.begin());
}

bool Page::is_chart() const { return std::ranges::any_of(blocks, &Block::is_rules); }

std::vector<Page> pages_of(const Draft& draft) {
  for (const detail::ChartDraft& chart : detail::tables_of(draft).charts) {
    if (chart.statechart != nullptr)
      throw Unwritable{{{}, chart.name.place},
                       "a sheet cannot say all that SCXML can; keep this file as it is, and convert the others"};
  }
  std::vector<Page> pages;
  std::set<std::string> taken;
  for (const detail::ParsedSheet& sheet : detail::tables_of(draft).kept) {
    // A README is no part of the world, but a worksheet of notes would have nowhere else to stay.
    const bool has_table = std::ranges::find(sheet.rows, ParsedRow::Kind::header, &ParsedRow::kind) != sheet.rows.end();
    if (sheet.rows.empty() || (!has_table && detail::fold(*sheet.file.file).ends_with(".md"))) continue;
    if (sheet.name.find_first_of("/\\") != std::string::npos)
      throw Unwritable{{{}, sheet.file}, "a sheet's name cannot hold a slash"};
    pages.push_back(page_of(sheet));
    if (pages.back().is_chart()) taken.insert(detail::fold(sheet.name));
  }
  for (Page& page : pages) {
    const std::string name = page.name;
    for (int copy = 2; !page.is_chart() && !taken.insert(detail::fold(page.name)).second; ++copy) {
      page.name = name + " " + std::to_string(copy);
    }
  }
  return pages;
}

std::vector<std::string> marked(const ParsedRow& comment) {
  std::vector<std::string> cells{std::ranges::find_if_not(comment.cells, &std::string::empty), comment.cells.end()};
  if (!cells.empty() && !cells[0].starts_with('#')) cells[0].insert(0, "# ");
  return cells;
}

}  // namespace stance::cli
