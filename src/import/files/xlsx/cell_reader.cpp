#include "import/files/xlsx/cell_reader.hpp"

#include <map>

#include "base/text.hpp"
#include "import/tables/cells.hpp"

namespace stance::detail::xlsx {
namespace {

constexpr const char* date_flaw =
    "the spreadsheet has made this cell a date or time; format it as Text or General, and type it again";
constexpr const char* damage_flaw = "this cell is damaged; type it again";

// The table reader refuses the usual codes. A row that started with any other would pass for a `#` comment.
CellValue error_value(std::string_view code) {
  if (is_formula_error(code)) return {std::string{code}};
  return {'(' + std::string{code} + ')', "this cell shows an error; mend its formula, or type a value"};
}

CellValue never_worked_out(Element formula) {
  return {'=' + content(formula),
          "this formula was never worked out; recalculate the workbook in a spreadsheet program and save it, or type "
          "the value"};
}

CellValue truth_value(std::string_view stored) {
  if (stored == "1" || same_name(stored, "true")) return {"true"};
  if (stored == "0" || same_name(stored, "false")) return {"false"};
  return {std::string{stored}, damage_flaw};
}

}  // namespace

void CellReader::take_settings(Element workbook) {
  dates_from_1904_ = flag(child(workbook, "workbookPr"), "date1904");
  awaits_calculation_ = flag(child(workbook, "calcPr"), "fullCalcOnLoad");
}

void CellReader::take_strings(Element table) {
  for (Element string = child(table, "si"); !string.empty(); string = next(string, "si")) {
    strings_ += rich_text(string);
    string_starts_.push_back(strings_.size());
  }
}

void CellReader::take_styles(Element styles) {
  std::map<std::uint64_t, Look> custom;
  for (const Element format : child(styles, "numFmts").children()) {
    if (const auto id = number_attribute(format, "numFmtId"))
      custom[*id] = look_of_code(attribute(format, "formatCode"));
  }
  for (Element style = child(child(styles, "cellXfs"), "xf"); !style.empty(); style = next(style, "xf")) {
    const std::uint64_t id = number_attribute(style, "numFmtId").value_or(0);
    const auto found = custom.find(id);
    looks_.push_back(found == custom.end() ? look_of_built_in(id) : found->second);
  }
}

CellValue CellReader::read(Element cell) const {
  const std::string_view type = attribute(cell, "t");
  const Element formula = child(cell, "f");
  const Element value = child(cell, "v");
  if (const Element string = child(cell, "is"); !string.empty()) return {rich_text(string)};

  const std::string saved = content(value);
  const std::string_view stored = trim(saved);
  const bool is_text = type == "str" || type == "inlineStr";
  if (!formula.empty()) {
    // A library that cannot calculate saves nothing, or saves 0 and asks the next program to calculate.
    const bool stand_in = awaits_calculation_ && stored == "0" && (type.empty() || type == "n");
    if (value.empty() || (stored.empty() && !is_text) || stand_in) return never_worked_out(formula);
  }
  if (is_text) return {unescaped(saved)};
  if (type == "e") return error_value(stored);
  if (stored.empty()) return {};
  if (type == "s") return shared_string(stored);
  if (type == "b") return truth_value(stored);
  if (type == "d") return {saved, date_flaw};
  if (type.empty() || type == "n") return number(stored, cell);
  return {saved, damage_flaw};
}

CellValue CellReader::shared_string(std::string_view index) const {
  const std::optional<std::uint64_t> number = whole_number(index);
  if (!number || *number >= string_starts_.size() - 1) return {"?", damage_flaw};
  const auto at = static_cast<std::size_t>(*number);
  return {strings_.substr(string_starts_[at], string_starts_[at + 1] - string_starts_[at])};
}

CellValue CellReader::number(std::string_view stored, Element cell) const {
  const std::optional<double> value = stored_number(stored);
  if (!value) return {"?", damage_flaw};
  const std::uint64_t style = number_attribute(cell, "s").value_or(0);
  const Look look = style < looks_.size() ? looks_[static_cast<std::size_t>(style)] : Look::plain;
  if (look == Look::date) return {date_text(*value, dates_from_1904_), date_flaw};
  return {number_text(*value, look)};
}

}  // namespace stance::detail::xlsx
