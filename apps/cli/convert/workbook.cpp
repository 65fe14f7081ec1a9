// Writes pages as an .xlsx workbook.
#include <xlsxwriter.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "convert/page.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

using detail::ParsedRow;

constexpr std::size_t widest_column = 70;

void check(lxw_error error) {
  if (error != LXW_NO_ERROR) throw std::runtime_error{std::string{"cannot write the workbook: "} + lxw_strerror(error)};
}

// Every cell is text, so that a spreadsheet makes no formula or date of it, now or when it is edited, and `2.0` stays
// a float.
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

// A reader takes `_x0041_` for an A.
std::string with_escapes(std::string text) {
  for (std::size_t at = 0; (at = text.find("_x", at)) != std::string::npos; ++at) {
    if (text.find_first_not_of("0123456789abcdefABCDEF", at + 2) != at + 6 || text[at + 6] != '_') continue;
    text.insert(at, "_x005F");
    at += 6;
  }
  return text;
}

class WorksheetWriter {
 public:
  WorksheetWriter(lxw_worksheet* sheet, const Formats& formats) : sheet_(sheet), formats_(formats) {}

  void write(const Page& page) {
    for (const Block& block : page.blocks) {
      // Nothing may stand above the first header, since all above it would be frozen with it.
      const bool is_first = row_ == 0;
      if (is_first) write_header(block);
      for (const ParsedRow& comment : block.lead) write_comment(comment);
      if (!is_first) write_header(block);
      for (const ParsedRow& row : block.rows)
        row.kind == ParsedRow::Kind::comment ? write_comment(row) : write_data(block, row);
      ++row_;
    }

    for (std::size_t index = 0; index < widths_.size(); ++index) {
      const auto column = static_cast<lxw_col_t>(index);
      const auto width = static_cast<double>(std::clamp<std::size_t>(widths_[column], 6, widest_column) + 2);
      check(worksheet_set_column(sheet_, column, column, width, formats_.data));
    }
    worksheet_freeze_panes(sheet_, 1, 0);
    check(worksheet_ignore_errors(sheet_, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576"));
  }

 private:
  void write_cell(std::size_t column, const std::string& text, lxw_format* format) {
    if (text.empty()) return;
    check(worksheet_write_string(sheet_, row_, static_cast<lxw_col_t>(column), with_escapes(text).c_str(), format));
    if (format == formats_.comment) return;  // it runs on over its neighbours
    if (widths_.size() <= column) widths_.resize(column + 1);
    widths_[column] = std::max(widths_[column], columns(text));
  }

  void write_header(const Block& block) {
    for (std::size_t column = 0; column < block.header.size(); ++column)
      write_cell(column, block.header[column], formats_.header);
    if (!block.header.empty()) ++row_;
  }

  void write_comment(const ParsedRow& comment) {
    const std::vector<std::string> cells = marked(comment);
    for (std::size_t column = 0; column < cells.size(); ++column) write_cell(column, cells[column], formats_.comment);
    ++row_;
  }

  void write_data(const Block& block, const ParsedRow& row) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      write_cell(column, row.cells[column], block.holds_notes(column) ? formats_.note : formats_.data);
    }
    // LibreOffice does not make room for wrapped text by itself.
    std::size_t lines = 1;
    for (const std::string& cell : row.cells) {
      lines = std::max(
          lines, 1 + static_cast<std::size_t>(std::ranges::count(cell, '\n')) + columns(cell) / (widest_column + 1));
    }
    if (lines > 1)
      check(worksheet_set_row(sheet_, row_, LXW_DEF_ROW_HEIGHT * static_cast<double>(std::min<std::size_t>(lines, 20)),
                              nullptr));
    ++row_;
  }

  lxw_worksheet* sheet_;
  const Formats& formats_;
  lxw_row_t row_ = 0;
  std::vector<std::size_t> widths_;
};

}  // namespace

void put_rules_first(Page& page) {
  // The comments at the very top are about the whole sheet.
  const std::vector<ParsedRow> title = std::exchange(page.blocks[0].lead, {});
  std::stable_partition(page.blocks.begin(), page.blocks.end(), std::mem_fn(&Block::is_rules));
  page.blocks[0].lead.insert(page.blocks[0].lead.begin(), title.begin(), title.end());
}

void write_workbook(const std::vector<Page>& pages, const std::filesystem::path& path) {
  std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)> workbook{workbook_new(path.string().c_str()),
                                                                       &lxw_workbook_free};
  if (workbook == nullptr) throw std::bad_alloc{};
  // With a fixed date, the same world gives the same bytes.
  lxw_doc_properties properties{};
  properties.created = 946'684'800;
  check(workbook_set_properties(workbook.get(), &properties));
  const Formats formats{workbook.get()};
  for (const Page& page : pages) {
    if (workbook_validate_sheet_name(workbook.get(), page.name.c_str()) != LXW_NO_ERROR) {
      throw Unwritable{{},
                       "a worksheet cannot be called '" + page.name +
                           "': its name has at most 31 characters, and none of [ ] : * ?"};
    }
    WorksheetWriter{workbook_add_worksheet(workbook.get(), page.name.c_str()), formats}.write(page);
  }
  check(workbook_close(workbook.release()));
}

}  // namespace stance::cli
