#include "studio/graph/uses.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "studio/graph/captions.hpp"
#include "syntax/parser.hpp"

namespace stance::studio {
namespace {

using detail::StateIndex;

// The state that `*` means in the sheet of this row.
StateIndex top_of(const detail::RuleDraft& rule, const detail::ChartDraft& chart, const detail::StateTree& tree) {
  return tree.parts()[chart.part_of(rule.layer)].top;
}

// The rows that have a state, with those of a user before those of the charts that it uses.
std::vector<std::size_t> rows_by_layer(const detail::ChartDraft& chart, const detail::DeclaredStates& states) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < chart.rules.size(); ++row) {
    if (states.of_rule[row] != detail::missing) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return chart.rules[row].layer; });
  return rows;
}

// One chart on one state. Several rows may give it settings, and the first setting of a name wins.
struct UsedChart {
  std::string_view name{};
  std::vector<std::string_view> settings{};
  std::set<std::string> constants{};  // in lower case

  void add(const detail::syntax::Expression& list) {
    for (const detail::syntax::Expression& setting : list.operands) {
      const bool is_setting = setting.kind == detail::syntax::Expression::Kind::setting;
      if (is_setting && constants.insert(detail::fold(setting.word)).second) settings.push_back(setting.text);
    }
  }
};

// Whether no later row of its state can run once this row is due.
bool always_takes_its_events(const detail::RuleDraft& rule, const detail::StateTree& tree) {
  if (!rule.guard.blank() || !rule.condition.blank() || rule.target.blank()) return false;
  const auto names_a_state = [&](std::string_view name) { return tree.has_name(name); };
  const auto destination = detail::syntax::parse_destination(rule.target.text, names_a_state, names_a_state);
  const auto is_certain = [](const detail::syntax::Target& target) {
    return !target.weight && target.kind != detail::syntax::Target::Kind::back;
  };
  return destination.kind == detail::syntax::Destination::Kind::by_chance &&
         std::ranges::all_of(destination.targets, is_certain) &&
         detail::syntax::parse_trigger(rule.on.text).kind == detail::syntax::TriggerKind::events;
}

}  // namespace

std::vector<StateIndex> fold_parts(const detail::ChartDraft& chart, const detail::DeclaredStates& states,
                                   bool opens_parts) {
  const detail::StateTree& tree = states.tree;
  std::vector<StateIndex> shown_as(tree.size());
  std::iota(shown_as.begin(), shown_as.end(), StateIndex{0});
  if (opens_parts || tree.parts().size() == 1) return shown_as;
  // For each state, this is the innermost state whose part declares it. It is 0 for the chart's own states.
  std::vector<StateIndex> declared_under(tree.size());
  for (const std::size_t row : rows_by_layer(chart, states)) {
    const StateIndex top = top_of(chart.rules[row], chart, tree);
    for (StateIndex state = states.of_rule[row]; state > top; state = tree[state].parent)
      declared_under[state] = std::max(declared_under[state], top);
  }
  for (StateIndex state = 1; state < tree.size(); ++state) {
    if (!tree[state].uses_part || shown_as[state] != state) continue;
    const auto is_from_part = [&](StateIndex top) { return top >= state; };
    const std::size_t inside = tree[state].end() - state - 1;
    if (std::ranges::all_of(std::span{declared_under}.subspan(state + 1, inside), is_from_part))
      std::ranges::fill(std::span{shown_as}.subspan(state + 1, inside), state);
  }
  return shown_as;
}

std::map<StateIndex, std::vector<std::string>> use_lines(const detail::ChartDraft& chart,
                                                         const detail::DeclaredStates& states,
                                                         const detail::Library& library) {
  const auto is_chart = [&](std::string_view name) { return library.contains(name); };
  std::map<StateIndex, std::vector<UsedChart>> uses;
  for (const std::size_t row : rows_by_layer(chart, states)) {
    const detail::RuleDraft& rule = chart.rules[row];
    // What a used chart inherits is shown in the diagram of that chart.
    if (rule.kind.blank() || (rule.layer != 0 && states.of_rule[row] == top_of(rule, chart, states.tree))) continue;
    const detail::syntax::Kinds kinds = detail::syntax::parse_kinds(rule.kind.text, is_chart);
    if (kinds.chart.empty()) continue;
    std::vector<UsedChart>& known = uses[states.of_rule[row]];
    const auto same =
        std::ranges::find_if(known, [&](const UsedChart& one) { return detail::same_name(one.name, kinds.chart); });
    UsedChart& used = same != known.end() ? *same : known.emplace_back(UsedChart{kinds.chart});
    if (kinds.settings) used.add(*kinds.settings);
  }
  std::map<StateIndex, std::vector<std::string>> lines;
  for (const auto& [state, charts] : uses) {
    for (const UsedChart& used : charts) {
      for (std::string& line : use_captions(used.name, used.settings)) lines[state].push_back(std::move(line));
    }
  }
  return lines;
}

std::vector<bool> overridden_rows(const detail::ChartDraft& chart, const detail::DeclaredStates& states) {
  std::vector<bool> is_overridden(chart.rules.size());
  if (chart.layers.size() <= 1) return is_overridden;
  std::map<std::pair<StateIndex, std::string>, std::uint32_t> taken_in_layer;  // The key is the state and the `on`.
  for (const std::size_t row : rows_by_layer(chart, states)) {
    const detail::RuleDraft& rule = chart.rules[row];
    const std::pair key{states.of_rule[row], detail::fold(rule.on.text)};
    if (const auto taken = taken_in_layer.find(key); taken != taken_in_layer.end()) {
      is_overridden[row] = taken->second < rule.layer;
    } else if (always_takes_its_events(rule, states.tree)) {
      taken_in_layer.emplace(key, rule.layer);
    }
  }
  return is_overridden;
}

}  // namespace stance::studio
