// Normalizes the punctuation and the number in a cell, and reports text that could be misread.
#include "import/tables/cell_cleaner.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "import/tables/formula_errors.hpp"
#include "import/tables/punctuation.hpp"
#include "import/tables/written_names.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

bool starts_with_timer(std::string_view on) {
  const syntax::TriggerForm* form = syntax::find_trigger(on);
  return form != nullptr && form->argument == syntax::TriggerForm::Argument::time &&
         on.substr(0, on.find(' ')) == syntax::first_word(on);
}

bool is_ditto(std::string_view text) {
  constexpr std::array<std::string_view, 13> marks{"-",  "--", "–", "—",    "\"",    "''",   "”",
                                                   "〃", "^",  "↑", "同上", "ditto", "Ditto"};
  return std::find(marks.begin(), marks.end(), text) != marks.end();
}

}  // namespace

bool holds_ids(Column column) {
  using enum Column;
  return ColumnSet{state, on, target, condition, event, slot}.has(column);
}

// Looks through the sheet for numbers that show which decimal mark it uses.
CellCleaner::CellCleaner(const Grid& grid) : diagnostics_(grid.context().diagnostics), separator_(grid.separator()) {
  if (separator_ != ';' && separator_ != '\t') return;
  for (const GridRow& row : grid.rows()) {
    for (const GridCell& cell : row.cells) {
      const std::optional<FormattedNumber> number = parse_formatted_number(cell.text);
      if (!number || number->could_be_thousands()) continue;
      has_decimal_comma_ = has_decimal_comma_ || number->mark == ',';
      has_decimal_point_ = has_decimal_point_ || number->mark == '.';
    }
  }
}

// Spreadsheets separate cells with semicolons in countries where the comma is the decimal mark. There, a point
// separates thousands.
bool CellCleaner::is_ambiguous(const FormattedNumber& number) const {
  if (!number.could_be_thousands()) return false;
  if (number.mark == ',') return separator_ != ';' || has_decimal_point_;
  return has_decimal_comma_ || (separator_ == ';' && !has_decimal_point_);
}

void CellCleaner::clean(Cell& cell, Column column) const {
  using enum Column;
  if (is_formula_error(cell.text)) {
    return diagnostics_.error(cell, "this cell holds the formula error " + cell.text + "; mend it and save again");
  }
  clean_punctuation(cell, column);
  const bool amount = ColumnSet{value, start, count, at, draws}.has(column);
  const std::optional<FormattedNumber> number = parse_formatted_number(cell.text);
  if (number && (amount || holds_ids(column))) return clean_number(cell, column, *number);
  std::string message;
  if (amount) {
    message = error_in_amount(cell.text);
  } else if (column == target) {
    message = error_in_weights(cell.text, separator_ == ';');
    if (message.empty() && cell.text.find(':') == std::string::npos) message = error_in_code(defer_time_in(cell.text));
  } else if (column == kind) {
    message = error_in_code(settings_in(cell.text));
  } else if (ColumnSet{guard, condition, action, expect}.has(column) ||
             (column == on && starts_with_timer(cell.text))) {
    message = error_in_code(cell.text);
  }
  if (!message.empty()) return diagnostics_.error(cell, std::move(message));
  const bool holds_code = amount || ColumnSet{kind, on, guard, condition, action, target, expect}.has(column);
  if (holds_code && (separator_ == ';' || has_decimal_comma_)) {
    if (std::string warning = warning_of_decimal_comma(cell.text); !warning.empty())
      diagnostics_.warning(cell, std::move(warning));
  }
  if (column == state && is_ditto(cell.text)) {
    diagnostics_.warning(
        cell, quoted(cell.text) + " is read as a state's name; to repeat the state above, leave the cell blank");
  }
}

void CellCleaner::clean_punctuation(Cell& cell, Column column) const {
  if (column == Column::chart || is_plain_ascii(cell.text)) return;  // A chart's name must match that of its file.
  if (column == Column::target) {
    cell.text = normalize_targets(cell.text);
  } else if (column == Column::kind) {
    cell.text = normalize_kinds(cell.text);
  } else if (column == Column::state || column == Column::agent) {
    cell.text = normalize_name(cell.text);
  } else if (std::optional<std::string> plain = normalize_code(cell.text)) {
    cell.text = std::move(*plain);
  } else {
    diagnostics_.error(cell, "this quoted text holds both \" and '; make one kind curly");
  }
}

void CellCleaner::clean_number(Cell& cell, Column column, const FormattedNumber& number) const {
  const std::string plain = number.plain();
  const std::optional<std::string> whole = number.percent || number.mark == 0 ? std::nullopt : as_whole_number(plain);
  const std::string before = (number.negative ? "-" : "") + std::string{number.whole};
  const std::string after{number.fraction};
  // In these three columns, a comma separates the items of a list.
  const bool may_be_list = number.mark == ',' && ColumnSet{Column::state, Column::on, Column::target}.has(column);
  if (may_be_list && column == Column::state && !(whole && is_ambiguous(number))) {
    if (!whole) return;
    diagnostics_.warning(cell, quoted(cell.text) + " is read as the one state " + *whole + "; write " + *whole +
                                   ", or " + quoted(before + ", " + after) + " for a list of two");
    cell.text = *whole;
  } else if (may_be_list && column != Column::state) {
    if (separator_ != ';' || !whole) return;
    diagnostics_.error(cell, quoted(cell.text) + " could be one id or a list of two; write " + *whole + ", or " +
                                 quoted(before + ", " + after));
  } else if (is_ambiguous(number)) {
    const std::string unit = number.percent ? "%" : "";
    const std::string decimals = after.ends_with('0') ? after.substr(0, after[1] == '0' ? 1 : 2) : after + '0';
    diagnostics_.error(cell, quoted(cell.text) + " is ambiguous: its " + (number.mark == ',' ? "comma" : "point") +
                                 " could mark thousands or decimals; write " + before + after + unit + " or " + before +
                                 '.' + decimals + unit);
  } else if (holds_ids(column)) {
    if (whole) cell.text = *whole;
  } else {
    cell.text = whole && (column == Column::count || column == Column::at) ? *whole : plain;
  }
}

}  // namespace stance::detail
