// Writes a sheet as Markdown tables whose columns are lined up.
#include <algorithm>

#include "base/text.hpp"
#include "convert/output_sheet.hpp"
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

// The compiler does not read notes, so it is safe to escape the HTML in them.
std::string note_on_one_line(const std::string& text) {
  return replaced(replaced(replaced(with_line_feeds(text), "<br>", "\n"), "<", "&lt;"), "\n", "<br>");
}

std::string code_on_one_line(const std::string& text, std::string_view column, const detail::Place& place) {
  const bool is_actions = column == "do";
  // In the name of a state or a chart, an apostrophe starts no quoted text.
  const bool holds_names = column == "state" || column == "kind" || column == "to";
  std::string line;
  char quote = 0;
  int depth = 0;
  for (const char letter : with_line_feeds(text)) {
    if (letter == '\n' && quote != 0) {
      throw ConversionError{{text, place},
                            "Markdown cannot hold a line break inside quoted text; convert to CSV or .xlsx instead"};
    }
    if (!holds_names && (letter == '"' || letter == '\'')) quote = quote == 0 ? letter : quote == letter ? '\0' : quote;
    if (quote == 0) depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    const bool separates = is_actions && depth <= 0 && !line.ends_with(';') && !line.ends_with("; ");
    line += letter != '\n' ? std::string{letter} : separates ? "; " : " ";
  }
  return line;
}

bool has_line_break_in_name(const std::string& paths) {
  const std::string names = replaced(paths, ",", "/");
  return std::ranges::any_of(detail::split(names, '/'), [](std::string_view name) {
    return detail::trim(name).find_first_of("\r\n") != std::string_view::npos;
  });
}

std::string comment_text(const std::vector<std::string>& cells) {
  std::string text;
  for (const std::string& cell : cells) text += (text.empty() || cell.empty() ? "" : ", ") + cell;
  return note_on_one_line(text);
}

// Returns a comment as a paragraph. It is escaped so that it neither looks like a table nor starts a code block.
std::string paragraph(const ParsedRow& comment, bool is_title) {
  std::string text = replaced(comment_text(comment.cells), "|", "&#124;");
  if (text.starts_with("# ") && !is_title) text.erase(0, 2);
  return (text.starts_with("```") || text.starts_with("~~~") ? "\\" : "") + text;
}

void append_table(const OutputTable& table, std::string& text) {
  constexpr std::size_t max_width = 80;
  std::vector<std::vector<std::string>> lines{table.header};
  std::vector<std::size_t> widths(table.header.size(), 3);
  for (const ParsedRow& row : table.rows) {
    lines.push_back(row.kind == ParsedRow::Kind::comment ? std::vector{comment_text(comment_cells(row))} : row.cells);
  }
  for (std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      line[column] = replaced(line[column], "|", "\\|");
      const std::size_t width = columns(line[column]);
      if (line.size() > 1 && width <= max_width) widths[column] = std::max(widths[column], width);
    }
  }
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      text += "| " + padded(line[column], widths[column]) + " ";
    }
    text += "|\n";
    if (&line != lines.data()) continue;
    for (const std::size_t width : widths) text += "|" + std::string(width + 2, '-');
    text += "|\n";
  }
}

}  // namespace

void remove_line_breaks(OutputSheet& sheet) {
  for (OutputTable& table : sheet.tables) {
    for (std::string& heading : table.header) heading = note_on_one_line(heading);
    for (ParsedRow& row : table.rows) {
      for (std::size_t column = 0; row.kind == ParsedRow::Kind::data && column < row.cells.size(); ++column) {
        std::string& cell = row.cells[column];
        if (table.header[column] == "state" && has_line_break_in_name(cell)) {
          throw ConversionError{{cell, row.place},
                                "Markdown cannot hold a line break inside a state's name; remove it"};
        }
        cell = table.holds_notes(column) ? note_on_one_line(cell)
                                         : code_on_one_line(cell, table.header[column], row.place);
      }
    }
  }
}

std::string to_markdown(const OutputSheet& sheet) {
  std::string text;
  for (const OutputTable& table : sheet.tables) {
    for (const ParsedRow& comment : table.leading_comments) {
      const bool is_title = text.empty() && comment_text(comment.cells).size() <= 60;
      const bool continues_paragraph =
          &comment != table.leading_comments.data() && comment.place.row == (&comment - 1)->place.row + 1;
      text += (text.empty() || continues_paragraph ? "" : "\n") + paragraph(comment, is_title) + "\n";
    }
    if (table.header.empty()) continue;
    if (!text.empty()) text += '\n';
    append_table(table, text);
  }
  return text;
}

}  // namespace stance::cli
