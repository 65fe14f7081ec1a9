#include "tables/csv.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "chart/text.hpp"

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
      error("the quote that opens this cell is never closed");
    } else if (const std::string_view stray = trim(take_until_cell_end()); !stray.empty()) {
      error(quoted_.find('\n') == std::string::npos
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

}  // namespace

void read_csv(std::string_view text, Grid& grid) { SeparatedText{text, ',', grid}.read(); }
void read_tsv(std::string_view text, Grid& grid) { SeparatedText{text, '\t', grid}.read(); }

bool take_line_end(std::string_view& text) {
  if (!text.starts_with('\n') && !text.starts_with('\r')) return false;
  text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return true;
}

}  // namespace stance::detail
