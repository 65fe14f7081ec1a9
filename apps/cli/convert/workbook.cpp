// Writes sheets as an .xlsx workbook.
#include <algorithm>
#include <functional>
#include <utility>

#include "convert/output_sheet.hpp"
#include "convert/workbook_file.hpp"
#include "convert/workbook_text.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

using detail::ParsedRow;

constexpr std::size_t max_column_width = 70;

// Every cell has the text format. A spreadsheet program then never turns a cell into a formula or a date, even after
// an edit, and does not turn `2.0` into `2`.
lxw_format* text_format(lxw_workbook* workbook) {
  lxw_format* format = workbook_add_format(workbook);
  format_set_num_format(format, "@");
  format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
  return format;
}

struct Formats {
  explicit Formats(lxw_workbook* workbook)
      : data(text_format(workbook)),
        note(text_format(workbook)),
        comment(text_format(workbook)),
        header(text_format(workbook)) {
    for (lxw_format* format : {data, note}) format_set_text_wrap(format);
    for (lxw_format* format : {note, comment}) format_set_font_color(format, 0x666666);
    format_set_italic(comment);
    format_set_bold(header);
    format_set_bg_color(header, 0xDDE6F2);
    format_set_bottom(header, LXW_BORDER_THIN);
  }

  lxw_format* data;
  lxw_format* note;
  lxw_format* comment;
  lxw_format* header;
};

class WorksheetWriter {
 public:
  WorksheetWriter(lxw_worksheet* worksheet, const Formats& formats) : worksheet_(worksheet), formats_(formats) {}

  void write(const OutputSheet& sheet) {
    file_ = sheet.file;
    for (const OutputTable& table : sheet.tables) {
      // The first header comes before its comments, because every row above it would be frozen too.
      const bool is_first = row_ == 0;
      if (is_first) write_header(table);
      for (const ParsedRow& comment : table.leading_comments) write_comment(comment);
      if (!is_first) write_header(table);
      for (const ParsedRow& row : table.rows)
        row.kind == ParsedRow::Kind::comment ? write_comment(row) : write_data(table, row);
      ++row_;
    }

    for (std::size_t index = 0; index < widths_.size(); ++index) {
      const auto column = static_cast<lxw_col_t>(index);
      const auto width = static_cast<double>(std::clamp<std::size_t>(widths_[column], 6, max_column_width) + 2);
      check(worksheet_set_column(worksheet_, column, column, width, formats_.data));
    }
    worksheet_freeze_panes(worksheet_, 1, 0);
    check(worksheet_ignore_errors(worksheet_, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576"));
  }

 private:
  void write_cell(std::size_t column, const std::string& text, lxw_format* format, const detail::Place& source) {
    if (text.empty()) return;
    if (row_ >= LXW_ROW_MAX || column >= LXW_COL_MAX)
      throw ConversionError{{{}, source}, "a worksheet has at most 1,048,576 rows and 16,384 columns"};
    check(worksheet_write_string(worksheet_, row_, static_cast<lxw_col_t>(column),
                                 workbook_cell_text(text, source).c_str(), format));
    if (format == formats_.comment) return;  // A comment may overflow, so it does not widen its column.
    if (widths_.size() <= column) widths_.resize(column + 1);
    widths_[column] = std::max(widths_[column], columns(text));
  }

  void write_header(const OutputTable& table) {
    for (std::size_t column = 0; column < table.header.size(); ++column)
      write_cell(column, table.header[column], formats_.header, file_);
    if (!table.header.empty()) ++row_;
  }

  void write_comment(const ParsedRow& comment) {
    const std::vector<std::string> cells = comment_cells(comment);
    for (std::size_t column = 0; column < cells.size(); ++column)
      write_cell(column, cells[column], formats_.comment, comment.place);
    ++row_;
  }

  void write_data(const OutputTable& table, const ParsedRow& row) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      detail::Place source = row.place;
      if (column < row.columns.size()) source.column = row.columns[column];
      write_cell(column, row.cells[column], table.holds_notes(column) ? formats_.note : formats_.data, source);
    }
    // LibreOffice does not make a row taller to fit wrapped text, so the height is set here.
    std::size_t lines = 1;
    for (const std::string& cell : row.cells) {
      lines = std::max(
          lines, 1 + static_cast<std::size_t>(std::ranges::count(cell, '\n')) + columns(cell) / (max_column_width + 1));
    }
    if (lines > 1)
      check(worksheet_set_row(worksheet_, row_,
                              LXW_DEF_ROW_HEIGHT * static_cast<double>(std::min<std::size_t>(lines, 20)), nullptr));
    ++row_;
  }

  lxw_worksheet* worksheet_;
  const Formats& formats_;
  detail::Place file_;
  lxw_row_t row_ = 0;
  std::vector<std::size_t> widths_;
};

}  // namespace

void put_rules_first(OutputSheet& sheet) {
  // The comments at the top describe the whole sheet, so they stay at the top.
  const std::vector<ParsedRow> title = std::exchange(sheet.tables[0].leading_comments, {});
  std::stable_partition(sheet.tables.begin(), sheet.tables.end(), std::mem_fn(&OutputTable::is_rules));
  sheet.tables[0].leading_comments.insert(sheet.tables[0].leading_comments.begin(), title.begin(), title.end());
}

void write_workbook(const std::vector<OutputSheet>& sheets, const std::filesystem::path& path) {
  check_worksheet_names(sheets);
  write_workbook_file(path, [&](lxw_workbook* workbook) {
    const Formats formats{workbook};
    for (const OutputSheet& sheet : sheets) {
      check(workbook_validate_sheet_name(workbook, sheet.name.c_str()));
      WorksheetWriter{workbook_add_worksheet(workbook, sheet.name.c_str()), formats}.write(sheet);
    }
  });
}

}  // namespace stance::cli
