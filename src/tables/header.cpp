#include "tables/header.hpp"

#include <algorithm>
#include <bit>

#include "chart/text.hpp"
#include "stance/detail/hash.hpp"

namespace stance::detail {
namespace {

using enum Column;

// The first that fits wins. Agents lead because their further columns are variables, which may have any name.
constexpr std::array<TableLayout, 7> layouts{{
    {Table::agents, "agents", agent, {chart}, {count}},
    {Table::rules, "rules", state, {on, guard, action, target, kind, condition}, {}},
    {Table::inputs, "inputs", at, {event, action}, {agent, value}},
    {Table::conditions, "conditions", condition, {slot}, {}},
    {Table::variables, "variables", variable, {type, start}, {}},
    {Table::constants, "constants", constant, {value}, {}},
    {Table::events, "events", event, {type}, {}},
}};

// One letter added, dropped, changed or swapped with the next. Two-letter names have too many innocent neighbours
// (`id`, `go`) for a changed or dropped letter to count.
bool one_slip_from(std::string_view text, std::string_view name) {
  if (text.size() > name.size() + 1 || name.size() > text.size() + 1) return false;
  const bool short_name = name.size() <= 2;
  while (!text.empty() && !name.empty() && fold(text.front()) == name.front()) {
    text.remove_prefix(1);
    name.remove_prefix(1);
  }
  if (text.size() > name.size()) return same_name(text.substr(1), name);
  if (text.size() < name.size()) return !short_name && same_name(text, name.substr(1));
  if (text.empty() || (!short_name && same_name(text.substr(1), name.substr(1)))) return true;
  return text.size() >= 2 && fold(text[0]) == name[1] && fold(text[1]) == name[0] &&
         same_name(text.substr(2), name.substr(2));
}

std::string_view undecorated(std::string_view text) {
  constexpr std::string_view decoration = "*_`'\"[]:? \xC2\xA0";  // the last two bytes are a no-break space
  text.remove_prefix(std::min(text.find_first_not_of(decoration), text.size()));
  return text.substr(0, text.find_last_not_of(decoration) + 1);
}

bool is_label(std::string_view text) {
  if (is_digit(text.front())) return false;
  while (!text.empty()) {
    const std::size_t length = text.front() == ' ' ? 1 : word_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

bool makes(const TableLayout& layout, Columns columns) {
  return columns.has(layout.key) && (columns & layout.partners).any();
}

struct Heading {
  Columns named;
  Columns nearly;
};

std::size_t count_named(const std::vector<Heading>& headings, Columns columns) {
  return static_cast<std::size_t>(
      std::count_if(headings.begin(), headings.end(), [&](const Heading& one) { return (one.named & columns).any(); }));
}

// Data may come near a column's name by chance (a state `Stage`), so the rest of the row has to bear it out.
bool is_misspelt(const TableLayout& layout, const std::vector<Heading>& headings) {
  Columns mended;
  std::size_t strangers = 0;
  for (const Heading& heading : headings) {
    const Columns meant = (heading.named.any() ? heading.named : heading.nearly) & layout.columns();
    mended = mended | meant;
    if (!meant.any()) ++strangers;
  }
  if (!makes(layout, mended)) return false;
  const std::size_t named = count_named(headings, layout.columns());
  const bool telling_key = name_of(layout.key).size() > name_of(state).size();
  if (strangers == 0) return named > 0 || telling_key || headings.size() > 2;
  return named > strangers || (named > 0 && (layout.table == Table::agents || layout.table == Table::constants));
}

}  // namespace

Column Columns::first() const { return static_cast<Column>(std::countr_zero(bits_)); }

Columns columns_named(std::string_view text) {
  Columns columns;
  for (std::size_t index = 0; index < column_names.size(); ++index) {
    const auto column = static_cast<Column>(index);
    const std::string_view name = name_of(column);
    const std::string_view heading = column == slot ? text.substr(0, name.size()) : text;
    if (heading.size() == name.size() && same_name(heading, name)) columns = columns | Columns{column};
  }
  return columns;
}

Columns columns_nearly_named(std::string_view text) {
  text = undecorated(text);
  Columns columns;
  if (text.size() < 2) return columns;
  const bool plural = text.ends_with('s') || text.ends_with('S');
  for (std::size_t index = 0; index < column_names.size(); ++index) {
    const auto column = static_cast<Column>(index);
    const std::string_view name = name_of(column);
    const std::string_view heading = column == slot ? text.substr(0, text.find_first_of("0123456789 _[")) : text;
    if (one_slip_from(heading, name) ||
        (plural && name.size() > name_of(state).size() && one_slip_from(text.substr(0, text.size() - 1), name))) {
      columns = columns | Columns{column};
    }
  }
  return columns;
}

HeaderMatch header_likeness(const std::vector<GridCell>& cells) {
  std::vector<Heading> headings;
  headings.reserve(cells.size());
  Columns named;
  Columns resembled;
  bool only_labels = true;
  for (const GridCell& cell : cells) {
    headings.push_back({columns_named(cell.text), columns_nearly_named(cell.text)});
    named = named | headings.back().named;
    resembled = resembled | named | headings.back().nearly;
    only_labels = only_labels && (headings.back().named.any() || is_label(cell.text));
  }
  const auto like = [&](HeaderMatch::Degree degree, const TableLayout& layout) {
    return HeaderMatch{degree, &layout, count_named(headings, layout.columns()), only_labels};
  };
  if (!resembled.any()) return {};
  for (const TableLayout& layout : layouts) {
    if (makes(layout, named)) return like(HeaderMatch::header, layout);
  }
  for (const TableLayout& layout : layouts) {
    if (is_misspelt(layout, headings)) return like(HeaderMatch::misspelt, layout);
  }
  for (const TableLayout& layout : layouts) {
    const Columns telling = layout.columns().without({note, slot});
    if (only_labels && !named.has(layout.key) && count_named(headings, telling) >= 3) {
      return like(HeaderMatch::keyless, layout);
    }
  }
  const std::size_t names = count_named(headings, named.without({note, slot}));
  const bool lone_key = cells.size() == 1 && (named & Columns{event, condition, agent}).any();
  const bool faint = only_labels && (names >= 2 || lone_key || named.has(variable) || named.has(constant));
  return {faint ? HeaderMatch::faint : HeaderMatch::none, nullptr, names, only_labels};
}

}  // namespace stance::detail
