// A sheet on its way to another format, and the formats.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "import/draft.hpp"

namespace stance::cli {

/// A table, and the comments above it and among its rows. The last of a page may be comments alone.
struct Block {
  std::vector<detail::ParsedRow> lead{};
  std::vector<std::string> header{};
  std::vector<detail::ParsedRow> rows{};

  /// `npos` if it has none of this name.
  std::size_t column(std::string_view name) const;
  bool holds_notes(std::size_t column) const { return header[column].starts_with("note"); }
  bool is_rules() const { return column("state") != std::string::npos && column("chart") == std::string::npos; }
};

struct Page {
  std::string name;
  std::vector<Block> blocks{};

  bool is_chart() const;
};

/// What a format cannot hold.
struct Unwritable : std::runtime_error {
  Unwritable(detail::Cell at_fault, const std::string& reason)
      : std::runtime_error(reason), cell(std::move(at_fault)) {}

  detail::Cell cell;
};

/// Each has a different name.
std::vector<Page> pages_of(const Draft& draft);

/// A comment's cells, with the mark that makes them one.
std::vector<std::string> marked(const detail::ParsedRow& comment);

std::string to_csv(const Page& page);
/// Markdown has no line breaks in a cell. This replaces them with what means the same.
void join_lines(Page& page);
std::string to_markdown(const Page& page);
/// Puts the rules first, where their header can be frozen.
void put_rules_first(Page& page);
void write_workbook(const std::vector<Page>& pages, const std::filesystem::path& path);

}  // namespace stance::cli
