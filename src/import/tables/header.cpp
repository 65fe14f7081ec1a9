#include "import/tables/header.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"

namespace stance::detail {
namespace {

using enum Column;

// Of those that fit equally well, the first wins. Agents always do, because their further columns are variables, which
// may have any name.
constexpr std::array<TableLayout, 7> layouts{{
    {Table::agents, "agents", agent, {chart}, {count}},
    {Table::rules, "rules", state, {on, guard, action, target, kind, condition}, {}},
    {Table::inputs, "inputs", at, {event, action}, {agent, value}},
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

bool makes(const TableLayout& layout, Columns columns) {
  const bool keyed = columns.has(layout.key) || (layout.table == Table::conditions && columns.has(id));
  return keyed && (columns & layout.partners).any();
}

struct Heading {
  Columns named;
  Columns nearly;
};

std::size_t count_named(const std::vector<Heading>& headings, Columns columns) {
  return static_cast<std::size_t>(
      std::count_if(headings.begin(), headings.end(), [&](const Heading& one) { return (one.named & columns).any(); }));
}

// In `at, source, event`, the key that goes by its own name settles it.
const TableLayout* best_layout(std::span<const GridCell> cells, const std::vector<Heading>& headings, Columns named) {
  const TableLayout* best = nullptr;
  std::size_t best_fit = 0;
  for (const TableLayout& layout : layouts) {
    if (!makes(layout, named)) continue;
    if (layout.table == Table::agents) return &layout;
    const auto is_key = [&](const GridCell& cell) { return columns_named(cell.text, Names::telling).has(layout.key); };
    const std::size_t fit = 2 * count_named(headings, layout.columns()) + (std::ranges::any_of(cells, is_key) ? 1 : 0);
    if (fit <= best_fit) continue;
    best = &layout;
    best_fit = fit;
  }
  return best;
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

bool heads_row_numbers(std::string_view heading) {
  return heading == "#" || heading == "＃" || heading == "№" || same_name(heading, "no.") || same_name(heading, "nr.");
}

HeaderMatch header_likeness(std::span<const GridCell> cells, Names names) {
  std::vector<Heading> headings;
  headings.reserve(cells.size());
  Columns named;
  Columns resembled;
  bool only_labels = true;
  for (const GridCell& cell : cells) {
    headings.push_back({columns_named(cell.text, names), columns_nearly_named(cell.text, Names::telling)});
    named = named | headings.back().named;
    resembled = resembled | named | headings.back().nearly;
    only_labels = only_labels && (headings.back().named.any() || is_label(cell.text));
  }
  const auto like = [&](HeaderMatch::Degree degree, const TableLayout& layout) {
    return HeaderMatch{degree, &layout, count_named(headings, layout.columns()), only_labels};
  };
  if (!resembled.any()) return {};
  if (const TableLayout* layout = best_layout(cells, headings, named)) return like(HeaderMatch::header, *layout);
  for (const TableLayout& layout : layouts) {
    if (is_misspelt(layout, headings)) return like(HeaderMatch::misspelt, layout);
  }
  for (const TableLayout& layout : layouts) {
    const Columns telling = layout.columns().without({id, note, slot});
    if (only_labels && !named.has(layout.key) && count_named(headings, telling) >= 3) {
      return like(HeaderMatch::keyless, layout);
    }
  }
  const std::size_t known = count_named(headings, named.without({id, note, slot}));
  const bool lone_key = cells.size() == 1 && (named & Columns{event, condition, agent}).any();
  const bool faint = only_labels && (known >= 2 || lone_key || named.has(variable) || named.has(constant));
  return {faint ? HeaderMatch::faint : HeaderMatch::none, nullptr, known, only_labels};
}

}  // namespace stance::detail
