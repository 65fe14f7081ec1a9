// Writes a page as Markdown, with its columns lined up.
#include <algorithm>

#include "base/text.hpp"
#include "convert/page.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

using detail::ParsedRow;

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
    text.replace(at, old.size(), with);
  return text;
}

std::string with_line_feeds(const std::string& text) { return replaced(replaced(text, "\r\n", "\n"), "\r", "\n"); }

// Notes are only for people, so markup in them can be disarmed.
std::string one_line_of_prose(const std::string& text) {
  return replaced(replaced(replaced(with_line_feeds(text), "<br>", "\n"), "<", "&lt;"), "\n", "<br>");
}

std::string one_line_of_code(const std::string& text, bool is_actions, const detail::Place& place) {
  std::string line;
  char quote = 0;
  int depth = 0;
  for (const char letter : with_line_feeds(text)) {
    if (letter == '\n' && quote != 0) {
      throw Unwritable{{text, place},
                       "Markdown cannot hold a line break inside quoted text; convert to CSV or .xlsx instead"};
    }
    if (letter == '"' || letter == '\'') quote = quote == 0 ? letter : quote == letter ? '\0' : quote;
    if (quote == 0) depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    const bool separates = is_actions && depth <= 0 && !line.ends_with(';') && !line.ends_with("; ");
    line += letter != '\n' ? std::string{letter} : separates ? "; " : " ";
  }
  return line;
}

bool breaks_a_name(const std::string& path) {
  return std::ranges::any_of(detail::split(path, '/'), [](std::string_view name) {
    return detail::trim(name).find_first_of("\r\n") != std::string_view::npos;
  });
}

std::string comment_text(const std::vector<std::string>& cells) {
  std::string text;
  for (const std::string& cell : cells) text += (text.empty() || cell.empty() ? "" : ", ") + cell;
  return one_line_of_prose(text);
}

// Prose must neither look like a table nor open a block that would hide one.
std::string paragraph(const ParsedRow& comment, bool is_title) {
  std::string text = replaced(comment_text(comment.cells), "|", "&#124;");
  if (text.starts_with("# ") && !is_title) text.erase(0, 2);
  return (text.starts_with("```") || text.starts_with("~~~") ? "\\" : "") + text;
}

void append_table(const Block& block, std::string& text) {
  constexpr std::size_t widest = 80;
  std::vector<std::vector<std::string>> lines{block.header};
  std::vector<std::size_t> widths(block.header.size(), 3);
  for (const ParsedRow& row : block.rows) {
    lines.push_back(row.kind == ParsedRow::Kind::comment ? std::vector{comment_text(marked(row))} : row.cells);
  }
  for (std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      line[column] = replaced(line[column], "|", "\\|");
      const std::size_t width = columns(line[column]);
      if (line.size() > 1 && width <= widest) widths[column] = std::max(widths[column], width);
    }
  }
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      text +=
          "| " + line[column] + std::string(1 + widths[column] - std::min(widths[column], columns(line[column])), ' ');
    }
    text += "|\n";
    if (&line != lines.data()) continue;
    for (const std::size_t width : widths) text += "|" + std::string(width + 2, '-');
    text += "|\n";
  }
}

}  // namespace

void join_lines(Page& page) {
  for (Block& block : page.blocks) {
    for (std::string& heading : block.header) heading = one_line_of_prose(heading);
    for (ParsedRow& row : block.rows) {
      for (std::size_t column = 0; row.kind == ParsedRow::Kind::data && column < row.cells.size(); ++column) {
        std::string& cell = row.cells[column];
        if (block.header[column] == "state" && breaks_a_name(cell)) {
          throw Unwritable{{cell, row.place}, "Markdown cannot hold a line break inside a state's name; remove it"};
        }
        cell = block.holds_notes(column) ? one_line_of_prose(cell)
                                         : one_line_of_code(cell, block.header[column] == "do", row.place);
      }
    }
  }
}

std::string to_markdown(const Page& page) {
  std::string text;
  for (const Block& block : page.blocks) {
    for (const ParsedRow& comment : block.lead) {
      const bool is_title = text.empty() && comment_text(comment.cells).size() <= 60;
      const bool goes_on = &comment != block.lead.data() && comment.place.row == (&comment - 1)->place.row + 1;
      text += (text.empty() || goes_on ? "" : "\n") + paragraph(comment, is_title) + "\n";
    }
    if (block.header.empty()) continue;
    if (!text.empty()) text += '\n';
    append_table(block, text);
  }
  return text;
}

}  // namespace stance::cli
