// Converts the stored value of a worksheet cell to text, using its type and number format.
#include "import/files/xlsx/cell_reader.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>
#include <optional>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "import/tables/formula_errors.hpp"

namespace stance::detail::xlsx {
namespace {

constexpr const char* date_error =
    "the spreadsheet has made this cell a date or time; format it as Text or General, and type it again";
constexpr const char* damage_error = "this cell is damaged; type it again";

// The table reader reports the usual error codes. Any other code is put in parentheses, because a row that starts with
// `#` would be read as a comment.
CellValue error_value(std::string_view code) {
  if (is_formula_error(code)) return {std::string{code}};
  return {'(' + std::string{code} + ')', "this cell shows an error; mend its formula, or type a value"};
}

CellValue uncalculated_formula(Element formula) {
  return {'=' + content(formula),
          "this formula was never worked out; recalculate the workbook in a spreadsheet program and save it, or type "
          "the value"};
}

CellValue truth_value(std::string_view stored) {
  if (stored == "1" || same_name(stored, "true")) return {"true"};
  if (stored == "0" || same_name(stored, "false")) return {"false"};
  return {std::string{stored}, damage_error};
}

// Returns a format's first section in lower case, without its literal text, colours, conditions and locales.
std::string placeholders_of(std::string_view code) {
  std::string kept;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    const char letter = code[at];
    if (letter == '"' || letter == '[') {
      const std::size_t end = std::min(code.find(letter == '[' ? ']' : '"', at + 1), code.size());
      const std::string_view inside = code.substr(at + 1, end - at - 1);
      const bool elapsed_time = letter == '[' && inside.find_first_not_of("hmsHMS") == std::string_view::npos;
      if (elapsed_time) kept += inside;
      at = end;
    } else if (letter == '\\' || letter == '_' || letter == '*') {
      ++at;
    } else {
      kept += letter;
    }
  }
  return fold(kept);
}

template <class... Options>
std::string to_text(double number, Options... options) {
  std::array<char, 48> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, options...).ptr};
}

std::string two_digits(long long number) { return (number < 10 ? "0" : "") + std::to_string(number); }

// Returns nothing unless the text is a finite number.
std::optional<double> stored_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::optional<ParsedDecimal> number = parse_decimal(text);
  if (!number || number->length != text.size()) return std::nullopt;
  return number->value;
}

// Rounds to the 15 digits that a spreadsheet shows. Further digits are only rounding errors of its arithmetic.
std::string number_text(double number, NumberFormat format) {
  std::string rounded = to_text(number, std::chars_format::general, 15);
  const double size = std::abs(number);
  if (size >= 1e15 || (size > 0 && size < 1e-15)) return rounded;
  const std::string text = size == 0 ? "0" : to_text(stored_number(rounded).value_or(number), std::chars_format::fixed);
  // A number that is shown as 2.00 is a float, as it would be if the sheet were saved as CSV.
  return format == NumberFormat::decimal && text.find('.') == std::string::npos ? text + ".0" : text;
}

}  // namespace

NumberFormat built_in_format(std::uint64_t format) {
  const auto within = [format](std::uint64_t first, std::uint64_t last) { return format >= first && format <= last; };
  const bool east_asian = within(27, 36) || within(50, 58);
  const bool thai = within(71, 81);
  if (within(14, 22) || within(45, 47) || east_asian || thai) return NumberFormat::date;
  return format == 2 || format == 4 || within(7, 10) || within(39, 40) || within(43, 44) ? NumberFormat::decimal
                                                                                         : NumberFormat::plain;
}

NumberFormat format_of_code(std::string_view code) {
  const std::string format = placeholders_of(code);
  const auto has = [&format](std::string_view piece) { return format.find(piece) != std::string::npos; };
  // In East Asia, the format General is written as `G/` and a word.
  if (has("general") || has("g/")) return NumberFormat::plain;
  const bool split_seconds = has("s.0");
  if (!split_seconds && format.find_first_of("0#?") != std::string::npos) {
    return has(".0") || has("%") ? NumberFormat::decimal : NumberFormat::plain;
  }
  // `g` is an era, `aaa` a weekday and `bb` a Buddhist year.
  const bool date = format.find_first_of("ymdhsg") != std::string::npos || has("aaa") || has("bb") || format == "e";
  return date ? NumberFormat::date : NumberFormat::plain;
}

std::string date_text(double days, bool from_1904) {
  namespace chrono = std::chrono;
  constexpr double year_10000 = 2'958'466;
  if (days < 0 || days >= year_10000) return number_text(days, NumberFormat::plain);
  const chrono::seconds since{std::llround(days * 86'400)};
  const auto whole_days = chrono::floor<chrono::days>(since);
  const chrono::hh_mm_ss clock{since - whole_days};
  std::string time = two_digits(clock.hours().count()) + ':' + two_digits(clock.minutes().count()) + ':' +
                     two_digits(clock.seconds().count());
  if (whole_days.count() == 0) return time;
  // Excel wrongly counts 29 February 1900, as day 60.
  const chrono::sys_days start{from_1904 ? chrono::year{1904} / 1 / 1
                                         : chrono::year{1899} / 12 / (days < 60 ? 31 : 30)};
  const chrono::year_month_day date{start + whole_days};
  return std::to_string(int{date.year()}) + '-' + two_digits(unsigned{date.month()}) + '-' +
         two_digits(unsigned{date.day()}) + (since == whole_days ? "" : ' ' + time);
}

void CellReader::read_settings(Element workbook) {
  dates_from_1904_ = flag(child(workbook, "workbookPr"), "date1904");
  const Element calculation = child(workbook, "calcPr");
  const auto is_off = [&](std::string_view name) {
    return !attribute(calculation, name).empty() && !flag(calculation, name);
  };
  has_stale_values_ =
      is_off("calcCompleted") || (attribute(calculation, "calcMode") == "manual" && is_off("calcOnSave"));
  awaits_calculation_ = flag(calculation, "fullCalcOnLoad");
}

void CellReader::read_strings(Element table) {
  for (Element string = child(table, "si"); !string.empty(); string = next(string, "si")) {
    strings_ += rich_text(string);
    string_starts_.push_back(strings_.size());
  }
}

void CellReader::read_styles(Element styles) {
  std::map<std::uint64_t, NumberFormat> custom;
  for (const Element format : child(styles, "numFmts").children()) {
    if (const auto id = number_attribute(format, "numFmtId"))
      custom[*id] = format_of_code(attribute(format, "formatCode"));
  }
  for (Element style = child(child(styles, "cellXfs"), "xf"); !style.empty(); style = next(style, "xf")) {
    const std::uint64_t id = number_attribute(style, "numFmtId").value_or(0);
    const auto found = custom.find(id);
    formats_.push_back(found == custom.end() ? built_in_format(id) : found->second);
  }
}

CellValue CellReader::read(Element cell) const {
  CellValue value = saved_value(cell);
  value.may_be_stale = has_stale_values_ && value.error == nullptr && !child(cell, "f").empty();
  return value;
}

CellValue CellReader::saved_value(Element cell) const {
  const std::string_view type = attribute(cell, "t");
  const Element formula = child(cell, "f");
  const Element value = child(cell, "v");
  if (const Element string = child(cell, "is"); !string.empty()) return {rich_text(string)};

  const std::string saved = content(value);
  const std::string_view stored = trim(saved);
  const bool is_text = type == "str" || type == "inlineStr";
  if (!formula.empty()) {
    // A library that cannot calculate saves nothing, or saves 0 and asks the next program to calculate.
    const bool is_placeholder = awaits_calculation_ && stored_number(stored) == 0.0 && (type.empty() || type == "n");
    if (value.empty() || (stored.empty() && !is_text) || is_placeholder) return uncalculated_formula(formula);
  }
  if (is_text) return {unescaped(saved)};
  if (type == "e") return error_value(stored);
  if (stored.empty()) return {};
  if (type == "s") return shared_string(stored);
  if (type == "b") return truth_value(stored);
  if (type == "d") return {saved, date_error};
  if (type.empty() || type == "n") return number(stored, cell);
  return {saved, damage_error};
}

CellValue CellReader::shared_string(std::string_view index) const {
  const std::optional<std::uint64_t> number = whole_number(index);
  if (!number || *number >= string_starts_.size() - 1) return {"?", damage_error};
  const auto at = static_cast<std::size_t>(*number);
  return {strings_.substr(string_starts_[at], string_starts_[at + 1] - string_starts_[at])};
}

CellValue CellReader::number(std::string_view stored, Element cell) const {
  const std::optional<double> value = stored_number(stored);
  if (!value) return {"?", damage_error};
  const std::uint64_t style = number_attribute(cell, "s").value_or(0);
  const NumberFormat format = style < formats_.size() ? formats_[static_cast<std::size_t>(style)] : NumberFormat::plain;
  if (format == NumberFormat::date) return {date_text(*value, dates_from_1904_), date_error};
  return {number_text(*value, format)};
}

}  // namespace stance::detail::xlsx
