// Looks at a sample of rows to find columns of targets, tests or actions, and matrices.
#include "import/tables/guesses.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "base/text.hpp"
#include "import/tables/punctuation.hpp"
#include "import/tables/written_names.hpp"

namespace stance::detail {
namespace {

constexpr std::size_t sampled_rows = 100;

bool holds_any(std::string_view text, std::initializer_list<std::string_view> pieces) {
  return std::any_of(pieces.begin(), pieces.end(),
                     [&](std::string_view piece) { return text.find(piece) != std::string::npos; });
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> pieces) {
  return std::any_of(pieces.begin(), pieces.end(), [&](std::string_view piece) { return text.starts_with(piece); });
}

// Returns the first rows of the table that has this header, without its comments.
std::vector<const GridRow*> sample_rows(const Grid& grid, const GridRow& header) {
  const std::span<const GridRow> below{&header + 1, grid.rows().data() + grid.rows().size()};
  std::vector<const GridRow*> rows;
  for (const GridRow& row : below.first(std::min(below.size(), sampled_rows))) {
    if (match_header(row.cells, Aliases::unambiguous).degree == HeaderMatch::header) break;
    if (!row.cells.front().text.starts_with('#')) rows.push_back(&row);
  }
  return rows;
}

// Returns the names of the formulas that are declared near the header, above it or below it, in lower case.
std::set<std::string> sample_formulas(const Grid& grid, const GridRow& header) {
  const auto index = static_cast<std::size_t>(&header - grid.rows().data());
  const std::size_t end = std::min(index + 2 * sampled_rows, grid.rows().size());
  std::set<std::string> names;
  for (std::size_t row = index - std::min(index, sampled_rows); row < end; ++row) {
    const std::vector<GridCell>& cells = grid.rows()[row].cells;
    for (std::size_t cell = 1; cell < cells.size(); ++cell) {
      const std::string_view head = cells[cell - 1].text;
      if (same_name(cells[cell].text, "formula")) names.insert(fold(head.substr(0, word_length(head))));
    }
  }
  return names;
}

// Whether the text is a word and then a time such as `8 ticks`, `0.1s` or `HIT_STOP`, which prose hardly is.
bool is_keyword_with_time(std::string_view text, std::string_view word) {
  if (!starts_with_keyword(text, word)) return false;
  const std::string_view time = trim(text.substr(word.size()));
  return !time.empty() && (is_digit(time.front()) || word_length(time) == time.size() || time.ends_with(" ticks"));
}

// Returns the column that the text plainly belongs to, or `note`. The text and the names are in lower case.
Column column_of_text(std::string_view text, const std::set<std::string>& states,
                      const std::set<std::string>& formulas) {
  const auto is_state = [&](std::string_view path) { return states.contains(std::string{split(path, '/').back()}); };
  const std::vector<std::string_view> first_paths = target_paths_in(text.substr(0, text.find_first_of(":,")));
  if (std::any_of(first_paths.begin(), first_paths.end(), is_state) || text == "back" || text == "stay" ||
      text == "defer" || is_keyword_with_time(text, "defer")) {
    return Column::target;
  }
  const bool is_use = text.starts_with("use ") && (text.rfind(' ') == 3 || holds_any(settings_in(text), {"="}));
  if (is_use || text == "initial" || text == "parallel" || text == "final") return Column::kind;
  const std::string_view test = text.substr(text.starts_with("not ") ? 4 : 0);
  if (formulas.contains(std::string{test.substr(0, word_length(test))})) return Column::guard;
  if (is_keyword_with_time(text, "freeze")) return Column::action;
  if (starts_with_any(text, {"say \"", "say '", "send ", "raise ", "cancel "})) return Column::action;
  // Prose may start with these two words too.
  if (text == "remove self" || (text.starts_with("spawn ") && holds_any(text, {"=", " count "}))) return Column::action;
  const std::string_view after_name = trim(text.substr(word_length(text)));
  if (starts_with_any(text, {"in(", "chance(", "alive(", "!"}) || after_name.starts_with(".in(")) return Column::guard;
  if (word_length(text) == 0) return Column::note;
  if (starts_with_any(after_name, {"+=", "-=", "*=", "/="})) return Column::action;
  if (holds_any(text, {"<", ">", "==", "!=", "&&", "||"}) && !holds_any(text, {"->", "=>"})) return Column::guard;
  const bool is_call = text.substr(word_length(text)).starts_with('(');
  return is_call || after_name.starts_with('=') ? Column::action : Column::note;
}

// A cell of a matrix may hold an action too, as in `Open / creak()`.
bool names_one_of(std::string_view text, const std::set<std::string>& names) {
  const auto is_named = [&](std::string_view part) { return names.contains(fold(part)); };
  const std::vector<std::string_view> parts = split(text, '/');
  return std::any_of(parts.begin(), parts.end(), is_named) || is_named(text.substr(0, word_length(text)));
}

}  // namespace

std::set<std::string> sample_states(const Grid& grid, const GridRow& header, std::uint32_t state_column,
                                    std::uint32_t target_column) {
  std::set<std::string> states;
  for (const GridRow* row : sample_rows(grid, header)) {
    for (const GridCell& cell : row->cells) {
      if (cell.column != state_column && cell.column != target_column) continue;
      const std::string text = fold(normalize_name(cell.text));
      for (const std::string_view path : cell.column == state_column ? split(text, ',') : target_paths_in(text)) {
        for (const std::string_view name : split(path, '/')) states.emplace(name);
      }
    }
  }
  return states;
}

std::map<std::uint32_t, Column> guess_columns(const Grid& grid, const GridRow& header, std::uint32_t state_column) {
  const std::set<std::string> states = sample_states(grid, header, state_column, 0);
  const std::set<std::string> formulas = sample_formulas(grid, header);
  std::map<std::uint32_t, std::vector<std::string>> texts;
  for (const GridRow* row : sample_rows(grid, header)) {
    for (const GridCell& cell : row->cells) {
      if (cell.column != state_column && !is_dash(cell.text))
        texts[cell.column].push_back(fold(normalize_code(cell.text).value_or(cell.text)));
    }
  }
  std::map<std::uint32_t, Column> guesses;
  for (const auto& [sheet_column, cells] : texts) {
    std::map<Column, std::size_t> votes;
    for (const std::string& text : cells) ++votes[column_of_text(text, states, formulas)];
    for (const Column column : {Column::target, Column::guard, Column::action, Column::kind}) {
      if (2 * votes[column] >= cells.size()) guesses.emplace(sheet_column, column);
    }
  }
  return guesses;
}

bool starts_matrix(std::span<const GridRow> rows) {
  if (rows.size() < 3 || rows[0].cells.size() < 2) return false;
  const std::uint32_t edge = rows[1].cells.front().column;
  std::size_t end = 1;
  std::set<std::string> down;
  for (; end < std::min(rows.size(), sampled_rows) && rows[end].number == rows[end - 1].number + 1; ++end) {
    if (rows[end].cells.front().column != edge) break;
    // A list of transitions with no header repeats its states. A matrix does not.
    if (!down.insert(fold(rows[end].cells.front().text)).second) return false;
  }
  std::set<std::string> across;
  for (const GridCell& cell : rows[0].cells) {
    if (cell.column > edge) across.insert(fold(cell.text));
  }
  if (down.size() < 2 || across.size() < 2) return false;
  if (down == across) return true;
  std::size_t filled = 0;
  std::size_t naming_rows = 0;
  std::size_t naming_columns = 0;
  std::set<std::uint32_t> columns_with_states;
  for (const GridRow& row : rows.subspan(1, end - 1)) {
    for (const GridCell& cell : std::span{row.cells}.subspan(1)) {
      if (is_dash(cell.text)) continue;
      const bool names_row = names_one_of(cell.text, down);
      const bool names_column = names_one_of(cell.text, across);
      ++filled;
      naming_rows += names_row ? 1 : 0;
      naming_columns += names_column ? 1 : 0;
      if (names_row || names_column) columns_with_states.insert(cell.column);
    }
  }
  // If the top row names states, the left edge must not: that would be a list of transitions with no header.
  const bool shares_names =
      std::any_of(across.begin(), across.end(), [&](const std::string& name) { return down.contains(name); });
  return columns_with_states.size() >= 2 && !shares_names && 2 * std::max(naming_rows, naming_columns) >= filled;
}

}  // namespace stance::detail
