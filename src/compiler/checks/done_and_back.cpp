// Warns of a `done` that is never raised or leads nowhere, and of a `back` that has nowhere to go.
#include <unordered_set>

#include "compiler/checks/checks.hpp"
#include "import/scxml_draft.hpp"

namespace stance::detail::checks {
namespace {

std::string why_never_done(const CheckedChart& chart, StateIndex state, const std::vector<bool>& completable) {
  if (state == 0) return "a top-level final state finishes the agent instead; use that state's 'enter' row";
  if (chart.tree[state].is_leaf()) {
    return chart.name(state) + " has no children; move the row to the parent of a final state";
  }
  StateIndex unfinished = state;
  while (chart.tree[unfinished].parallel) {
    StateIndex child = unfinished + 1;
    while (completable[child]) child = chart.tree[child].end();
    unfinished = child;
  }
  return (unfinished == state ? "" : "its region ") + chart.name(unfinished) +
         " has no final child that can be reached; give it one";
}

// In SCXML, `done` is an ordinary event that names its state. The chart may also raise that event itself.
void warn_of_impossible_done_events(const CheckedChart& chart, const Reachability& reach,
                                    const std::vector<bool>& completable) {
  constexpr std::string_view prefix = "done.state.";
  const Program& program = chart.program;
  std::vector<bool> never_sent(program.code.mail_templates.size());
  for (StateIndex state = 1; state < chart.tree.size(); ++state) {
    if (program.states[state].done_mail != missing) never_sent[program.states[state].done_mail] = !completable[state];
  }
  std::unordered_set<std::uint64_t> sent;
  for (std::size_t mail = 0; mail < never_sent.size(); ++mail) {
    const std::span<const std::uint64_t> keys = program.code.mail_templates[mail].events.keys();
    if (!never_sent[mail]) sent.insert(keys.begin(), keys.end());
  }
  for (const Rule* rule : reach.rules) {
    if (chart.program.draft_of(*rule).transition == nullptr) continue;
    for (const std::string& event : chart.program.draft_of(*rule).transition->events) {
      if (!event.starts_with(prefix) || sent.contains(hash_name(event))) continue;
      chart.diagnostics.warning(chart.program.draft_of(*rule).on,
                                quoted(event) +
                                    " never comes; name a state with a <final> child that "
                                    "can be reached, or a <parallel> of such states");
    }
  }
}

// For each state, whether its trail may hold a position. Only a forward move inside the region adds one.
std::vector<bool> find_trails(const Program& program, const Reachability& reach) {
  const StateTree& tree = program.tree;
  std::vector<bool> has_trail(tree.size(), reach.runs_cpp);
  std::vector<bool> shares_trail(tree.size());  // The states inside it have a trail too.
  const auto note_move = [&](StateIndex source, StateIndex goal) {
    const bool from_anywhere = tree[source].subtree.contains(goal) || are_orthogonal(tree, source, goal);
    for (StateIndex state = goal; state != 0; state = tree[state].parent) {
      const StateIndex region = tree[state].region;
      if (state == region || !(from_anywhere || tree[region].subtree.contains(source))) continue;
      has_trail[region] = true;
      if (!tree[state].subtree.contains(source)) has_trail[state] = true;
      if (state == goal) shares_trail[state] = true;
    }
  };
  for (const Rule* rule : reach.rules) {
    for (const Transition& transition : rule->transitions.of(program.transitions)) {
      // A history of SCXML may lead anywhere.
      if (has_own_domain(transition)) return std::vector<bool>(tree.size(), true);
      if (transition.target.state != missing) note_move(rule->state, transition.target.state);
    }
  }
  for (StateIndex state = 1; state < tree.size(); ++state) {
    if (tree[state].region != state && shares_trail[tree[state].parent]) has_trail[state] = shares_trail[state] = true;
  }
  return has_trail;
}

}  // namespace

void warn_of_impossible_done(const CheckedChart& chart, const Reachability& reach) {
  const std::vector<bool> completable = find_completable(chart.tree, reach.entered);
  for (const Rule& rule : chart.program.rules) {
    if (!waits_for_done(chart.program, rule) || !reach.entered[rule.state] || completable[rule.state]) continue;
    if (chart.diagnostics.full_of_warnings()) return;
    const Cell& on = chart.program.draft_of(rule).on;
    chart.warn(Topic::impossible_done, rule, on, word_in(on, "done"),
               "'done' never comes here: " + why_never_done(chart, rule.state, completable));
  }
  if (chart.program.source->scxml != nullptr) warn_of_impossible_done_events(chart, reach, completable);
}

void warn_of_best_without_restart(const CheckedChart& chart, const Reachability& reach) {
  for (const Rule* rule : reach.rules) {
    if (!rule->selector || !waits_for_done(chart.program, *rule)) continue;
    for (const Transition& transition : rule->transitions.of(chart.program.transitions)) {
      if (transition.target.state != rule->state) continue;
      const Cell& to = chart.program.draft_of(*rule).target;
      chart.warn(Topic::best_without_restart, *rule, to, word_in(to, "best"),
                 "'best' never restarts " + chart.name(rule->state) +
                     ", so if that state wins, the agent stays in its final state; name its first child instead");
    }
  }
}

std::vector<bool> warn_of_impossible_back(const CheckedChart& chart, const Reachability& reach) {
  std::vector<bool> has_trail = find_trails(chart.program, reach);
  for (const Rule* rule : reach.rules) {
    for (const Transition& transition : rule->transitions.of(chart.program.transitions)) {
      if (!transition.target.is_previous || has_trail[rule->state]) continue;
      const StateIndex region = chart.tree[rule->state].region;
      const std::string within = region == 0 ? "" : " of the region " + chart.name(region);
      const std::string reason = rule->state == region
                                     ? "no row moves between the states" + within
                                     : "no row leads to " + chart.name(rule->state) + " from another state" + within;
      const Cell& to = chart.program.draft_of(*rule).target;
      chart.warn(Topic::impossible_back, *rule, to, word_in(to, "back"),
                 "'back' never has anywhere to go: " + reason + "; name a state instead");
    }
  }
  return has_trail;
}

}  // namespace stance::detail::checks
