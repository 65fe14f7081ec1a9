// Decides how much a row looks like a header, and of which table.
#include "import/tables/header.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"

namespace stance::detail {
namespace {

using enum Column;

// If several layouts fit equally well, the first one wins. The agents layout wins whenever it fits, because its other
// columns are variables, which may have any name.
constexpr std::array<TableLayout, 7> layouts{{
    {Table::agents, "agents", agent, {chart}, {count}},
    {Table::rules, "rules", state, {on, guard, action, target, kind, condition}, {}},
    {Table::inputs, "inputs", at, {event, action, expect}, {agent, value, draws}},
    {Table::conditions, "conditions", condition, {slot}, {}},
    {Table::variables, "variables", variable, {type, start}, {}},
    {Table::constants, "constants", constant, {value}, {}},
    {Table::events, "events", event, {type}, {}},
}};

bool is_label(std::string_view text) {
  if (is_digit(text.front())) return false;
  while (!text.empty()) {
    const std::size_t length = text.front() == ' ' ? 1 : word_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

bool forms_header(const TableLayout& layout, ColumnSet columns) {
  const bool keyed = columns.has(layout.key) || (layout.table == Table::conditions && columns.has(id));
  return keyed && (columns & layout.needs_one_of).any();
}

struct HeadingMatch {
  ColumnSet named;
  ColumnSet nearly;
};

std::size_t count_named(const std::vector<HeadingMatch>& headings, ColumnSet columns) {
  return static_cast<std::size_t>(std::count_if(headings.begin(), headings.end(),
                                                [&](const HeadingMatch& one) { return (one.named & columns).any(); }));
}

// Returns the layout that fits best. A key under its own name breaks a tie: `at, source, event` is an inputs table.
const TableLayout* best_layout(std::span<const GridCell> cells, const std::vector<HeadingMatch>& headings,
                               ColumnSet named) {
  const TableLayout* best = nullptr;
  std::size_t best_fit = 0;
  for (const TableLayout& layout : layouts) {
    if (!forms_header(layout, named)) continue;
    if (layout.table == Table::agents) return &layout;
    const auto is_key = [&](const GridCell& cell) {
      return columns_named(cell.text, Aliases::unambiguous).has(layout.key);
    };
    const std::size_t fit =
        2 * count_named(headings, layout.columns()) + (std::any_of(cells.begin(), cells.end(), is_key) ? 1 : 0);
    if (fit <= best_fit) continue;
    best = &layout;
    best_fit = fit;
  }
  return best;
}

// Data may look like a column's name by chance, as the state `Stage` does. So the rest of the row must fit too.
bool is_misspelt(const TableLayout& layout, const std::vector<HeadingMatch>& headings) {
  ColumnSet corrected;
  std::size_t unknown = 0;
  for (const HeadingMatch& heading : headings) {
    const ColumnSet meant = (heading.named.any() ? heading.named : heading.nearly) & layout.columns();
    corrected = corrected | meant;
    if (!meant.any()) ++unknown;
  }
  if (!forms_header(layout, corrected)) return false;
  const std::size_t named = count_named(headings, layout.columns());
  const bool has_long_key = name_of(layout.key).size() > name_of(state).size();
  if (unknown == 0) return named > 0 || has_long_key || headings.size() > 2;
  return named > unknown || (named > 0 && (layout.table == Table::agents || layout.table == Table::constants));
}

// Fallback names are ordinary words, so they make a header only if it has both a state and a target.
HeaderMatch match_with_fallbacks(std::span<const GridCell> cells) {
  const HeaderMatch usual = match_header(cells);
  if (usual.degree == HeaderMatch::header || cells.size() < 2) return usual;
  const TableLayout& rules = *std::find_if(layouts.begin(), layouts.end(),
                                           [](const TableLayout& layout) { return layout.table == Table::rules; });
  ColumnSet named;
  ColumnSet firm;
  std::size_t count = 0;
  for (const GridCell& cell : cells) {
    const ColumnSet columns = columns_named(cell.text, Aliases::fallback) & rules.columns();
    if (columns.any()) ++count;
    named = named | columns;
    if (!is_vague_heading(cell.text)) firm = firm | columns;
  }
  const bool has_target = firm.has(target) || (named.has(target) && named.has(on));
  if (!firm.has(state) || !has_target || 2 * count < cells.size()) return usual;
  return {HeaderMatch::header, &rules, count, true};
}

}  // namespace

Column ColumnSet::first() const { return static_cast<Column>(std::countr_zero(bits_)); }

bool names_state_plainly(std::span<const GridCell> cells) {
  return std::any_of(cells.begin(), cells.end(), [](const GridCell& cell) {
    return columns_named(cell.text, Aliases::unambiguous).has(state) ||
           (fold(cell.text).ends_with("state") && columns_named(cell.text, Aliases::fallback).has(state));
  });
}

bool is_row_number_heading(std::string_view heading) {
  return heading == "#" || heading == "＃" || heading == "№" || same_name(heading, "no.") || same_name(heading, "nr.");
}

HeaderMatch match_header(std::span<const GridCell> cells, Aliases aliases) {
  if (aliases == Aliases::fallback) return match_with_fallbacks(cells);
  // Most rows are data, and are known by this: a header has the name of a column, or only misspelt names.
  const auto is_named = [&](const GridCell& cell) { return columns_named(cell.text, aliases).any(); };
  const auto is_nearly_named = [](const GridCell& cell) {
    return columns_nearly_named(cell.text, Aliases::unambiguous).any();
  };
  if (std::none_of(cells.begin(), cells.end(), is_named) &&
      (cells.empty() || !std::all_of(cells.begin(), cells.end(), is_nearly_named)))
    return {};
  std::vector<HeadingMatch> headings;
  ColumnSet named;
  bool only_labels = true;
  for (const GridCell& cell : cells) {
    headings.push_back({columns_named(cell.text, aliases), columns_nearly_named(cell.text, Aliases::unambiguous)});
    named = named | headings.back().named;
    only_labels = only_labels && (headings.back().named.any() || is_label(cell.text));
  }
  const auto result = [&](HeaderMatch::Degree degree, const TableLayout& layout) {
    return HeaderMatch{degree, &layout, count_named(headings, layout.columns()), only_labels};
  };
  if (const TableLayout* layout = best_layout(cells, headings, named)) return result(HeaderMatch::header, *layout);
  for (const TableLayout& layout : layouts) {
    if (is_misspelt(layout, headings)) return result(HeaderMatch::misspelt, layout);
  }
  for (const TableLayout& layout : layouts) {
    const ColumnSet unambiguous = layout.columns().without({id, note, slot});
    if (only_labels && !named.has(layout.key) && count_named(headings, unambiguous) >= 3) {
      return result(HeaderMatch::missing_key, layout);
    }
  }
  const std::size_t known = count_named(headings, named.without({id, note, slot}));
  const bool single_key = cells.size() == 1 && (named & ColumnSet{event, condition, agent}).any();
  const bool weak = only_labels && (known >= 2 || single_key || named.has(variable) || named.has(constant));
  return {weak ? HeaderMatch::weak : HeaderMatch::none, nullptr, known, only_labels};
}

}  // namespace stance::detail
