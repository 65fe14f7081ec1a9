#include "import/tables/csv.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "import/tables/separator.hpp"

namespace stance::detail {
namespace {

class SeparatedText {
 public:
  SeparatedText(std::string_view text, char separator, Grid& grid) : rest_(text), separator_(separator), grid_(grid) {}

  void read() {
    while (!rest_.empty() && !grid_.reading().stopped()) {
      read_cell();
      if (take(separator_)) {
        ++column_;
      } else if (take_line_end(rest_)) {
        ++row_;
        column_ = 1;
      }
    }
  }

 private:
  // A quote is special only at the start of a cell, so that a hand-written `say "Hello"` needs no doubling.
  void read_cell() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (!take('"')) {
      grid_.add(row_, column_, take_until_cell_end());
    } else if (!take_quoted()) {
      grid_.reading().incomplete = true;
      error("the quote that opens this cell is never closed");
    } else if (const std::string_view stray = trim(take_until_cell_end()); !stray.empty()) {
      const bool one_line = quoted_.find('\n') == std::string::npos;
      if (!one_line) grid_.reading().incomplete = true;
      error(one_line
                ? "text follows the quote that closes this cell; inside quotes, write a quote twice (\"\")"
                : "the quote that opens this cell is closed on a later line, and text follows; is a quote missing?");
    } else {
      grid_.add(row_, column_, quoted_);
    }
  }

  bool take(char letter) {
    if (!rest_.starts_with(letter)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_until_cell_end() {
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n' && rest_[end] != '\r') ++end;
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return text;
  }

  // False if the text ends first.
  bool take_quoted() {
    quoted_.clear();
    while (!rest_.empty()) {
      if (take('"')) {
        if (!take('"')) return true;
        quoted_ += '"';
      } else if (take_line_end(rest_)) {
        quoted_ += '\n';
      } else {
        quoted_ += rest_.front();
        rest_.remove_prefix(1);
      }
    }
    return false;
  }

  void error(const char* message) { grid_.reading().diagnostics.error(grid_.place(row_, column_), message); }

  std::string_view rest_;
  char separator_;
  Grid& grid_;
  std::string quoted_;
  std::uint32_t row_ = 1;
  std::uint32_t column_ = 1;
};

// A `sep=` line is not a row: Excel does not show it.
void read_separated(std::string_view text, char usual, Grid& grid) {
  const char likely = take_separator_line(text).value_or(usual);
  grid.set_separator(separator_of_headers(text, likely).value_or(likely));
  SeparatedText{text, grid.separator(), grid}.read();
}

}  // namespace

void read_csv(std::string_view text, Grid& grid) { read_separated(text, ',', grid); }
void read_tsv(std::string_view text, Grid& grid) { read_separated(text, '\t', grid); }

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  take_line_end(text);
  return line;
}

bool take_line_end(std::string_view& text) {
  if (!text.starts_with('\n') && !text.starts_with('\r')) return false;
  text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return true;
}

}  // namespace stance::detail
