#include "import/tables/numbers.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace stance::detail {
namespace {

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

char take_one_of(std::string_view& text, std::string_view letters) {
  if (text.empty() || letters.find(text.front()) == std::string_view::npos) return 0;
  const char taken = text.front();
  text.remove_prefix(1);
  return taken;
}

}  // namespace

std::optional<WrittenNumber> written_number(std::string_view text) {
  WrittenNumber number;
  number.negative = take_one_of(text, "+-") == '-';
  number.whole = take_digits(text);
  number.mark = take_one_of(text, number.whole.empty() ? "." : ".,");
  number.fraction = take_digits(text);
  if (number.mark != 0 ? number.fraction.empty() : number.whole.empty()) return std::nullopt;
  if (const std::string_view rest = text; take_one_of(text, "eE") != 0) {
    take_one_of(text, "+-");
    if (take_digits(text).empty()) return std::nullopt;
    number.exponent = rest.substr(0, rest.size() - text.size());
  }
  number.percent = trim(text) == "%";
  if (!text.empty() && !number.percent) return std::nullopt;
  return number;
}

bool WrittenNumber::could_be_thousands() const {
  return fraction.size() == 3 && !whole.empty() && whole.size() <= 3 && whole[0] != '0' && exponent.empty();
}

std::string WrittenNumber::plain() const {
  std::string before{whole};
  std::string after{fraction};
  if (percent) {
    // The point moves in the text, so that 7% is exactly what 0.07 is.
    before.insert(0, 3 - std::min<std::size_t>(before.size(), 3), '0');
    after.insert(0, before, before.size() - 2);
    before.resize(before.size() - 2);
    after.resize(std::max<std::size_t>(after.find_last_not_of('0') + 1, 1));
  }
  std::string text = (negative ? "-" : "") + before + (after.empty() ? "" : "." + after) + std::string{exponent};
  const bool noisy = whole.size() + fraction.size() >= 15 && fraction.find_first_not_of('0') != std::string_view::npos;
  const std::optional<std::string> rounded = noisy && !percent ? as_whole_number(text) : std::nullopt;
  return rounded && *rounded != "0" ? *rounded : text;
}

DecimalMarks::DecimalMarks(const Grid& grid) : separator_(grid.separator()) {
  if (separator_ != ';' && separator_ != '\t') return;
  for (const GridRow& row : grid.rows()) {
    for (const GridCell& cell : row.cells) {
      const std::optional<WrittenNumber> number = written_number(cell.text);
      if (!number || number->could_be_thousands()) continue;
      commas_ = commas_ || number->mark == ',';
      points_ = points_ || number->mark == '.';
    }
  }
}

// Spreadsheets part cells with semicolons where the comma is the decimal mark, and there a point parts thousands.
bool DecimalMarks::is_ambiguous(const WrittenNumber& number) const {
  if (!number.could_be_thousands()) return false;
  if (number.mark == ',') return separator_ != ';' || points_;
  return commas_ || (separator_ == ';' && !points_);
}

}  // namespace stance::detail
