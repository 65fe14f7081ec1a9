#include "import/tables/split_cells.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "import/tables/cell_cleaner.hpp"
#include "import/tables/written_names.hpp"
#include "syntax/parser.hpp"

namespace stance::detail {
namespace {

bool has_open_parenthesis(std::string_view text) {
  return std::count(text.begin(), text.end(), '(') > std::count(text.begin(), text.end(), ')');
}

bool starts_with_setting(std::string_view text) {
  const std::string_view after_name = trim(text.substr(word_length(text)));
  return word_length(text) > 0 && after_name.starts_with('=') && !after_name.starts_with("==");
}

// Nobody ends an expression with `* 0`, so digits in the next cell are its decimals.
bool ends_with_zero(std::string_view text) {
  return text.size() > 1 && text.ends_with('0') &&
         std::string_view{" =:*/+-("}.find(text[text.size() - 2]) != std::string_view::npos;
}

bool is_valid_kind(std::string_view text) {
  const syntax::Kinds kinds = syntax::parse_kinds(text, [](std::string_view) { return true; });
  return std::all_of(kinds.words.begin(), kinds.words.end(), [](std::string_view word) {
    return same_name(word, "initial") || same_name(word, "parallel") || same_name(word, "final");
  });
}

// The column after `kind` is often `on`, where a whole number is an event's id.
bool could_be_decimals(const AdjacentCells& cells) {
  const std::string_view unit =
      cells.right.substr(std::min(cells.right.find_first_not_of("0123456789"), cells.right.size()));
  if (!unit.empty()) return unit == "s" || unit == "ms";
  return cells.row_is_too_long || !cells.right_column || !holds_ids(*cells.right_column);
}

bool starts_with_weighted_state(std::string_view text) {
  const std::size_t sign = text.find_first_of(":=(\"'");
  return sign != std::string_view::npos && text[sign] == ':';
}

bool is_split_number(const AdjacentCells& cells) {
  if (!ends_with_zero(cells.left) || !is_digit(cells.right.front())) return false;
  switch (cells.left_column) {
    case Column::kind: return !settings_in(cells.left).empty() && could_be_decimals(cells);
    case Column::target:
      return defer_time_in(cells.left) == "0" ||
             (starts_with_keyword(cells.left, "best") && cells.left.find(':') != std::string_view::npos);
    case Column::start: return cells.left.ends_with("* 0") || cells.left.ends_with("*0");
    default: return false;
  }
}

bool is_split_list(const AdjacentCells& cells, const std::function<bool(std::string_view)>& is_state) {
  const std::string_view left = cells.left;
  const std::string_view right = cells.right;
  const bool is_whole_list = left.find(',') != std::string_view::npos;  // Only quotes can have kept this comma.
  switch (cells.left_column) {
    case Column::variable: return has_open_parenthesis(left) && right.find(':') != std::string_view::npos;
    case Column::start: return !is_whole_list && has_open_parenthesis(left);
    case Column::kind:
      return !is_whole_list && !settings_in(left).empty() &&
             (has_open_parenthesis(left) || (starts_with_setting(right) && cells.right_column != Column::action));
    case Column::target:
      return !is_whole_list && starts_with_keyword(left, "best") && left.find(':') != std::string_view::npos &&
             (has_open_parenthesis(left) || starts_with_weighted_state(right) || is_state(right));
    case Column::state:
      if (is_whole_list) return false;
      if (cells.right_column == Column::kind) return !is_valid_kind(right) && is_state(right);
      return cells.row_is_too_long && cells.right_column == Column::on && is_state(right);
    default: return false;
  }
}

}  // namespace

std::string explain_split_cell(const AdjacentCells& cells, const std::function<bool(std::string_view)>& is_state) {
  const auto joined = [&](const char* comma) {
    return quoted(std::string{cells.left} + comma + std::string{cells.right});
  };
  if (is_split_number(cells)) return "the comma in " + joined(",") + " splits it into two cells; write a decimal point";
  if (!is_split_list(cells, is_state)) return {};
  return "the comma in " + joined(", ") + " splits it into two cells; put quotes around the whole cell";
}

}  // namespace stance::detail
