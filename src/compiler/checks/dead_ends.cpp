// Warns of dead ends: states that are not final, and that no transition leaves.
#include <algorithm>
#include <numeric>

#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {
namespace {

// The ranges of states that may be active when the rule is due.
std::vector<Range> states_active_with(const Program& program, const Rule& rule) {
  const StateTree& tree = program.tree;
  std::vector<Range> runs;
  if (!waits_only_for_done(program, rule)) runs.push_back(tree[rule.state].subtree);
  for (StateIndex state = rule.state; state != 0; state = tree[state].parent) {
    const StateIndex parent = tree[state].parent;
    if (!tree[parent].parallel) continue;
    runs.push_back({parent, state - parent});
    runs.push_back({tree[state].end(), tree[parent].end() - tree[state].end()});
  }
  return runs;
}

// For each innermost state, the most transitions that may leave it.
std::vector<std::int64_t> count_ways_out(const Program& program, const Reachability& reach,
                                         const std::vector<bool>& can_go_back) {
  std::vector<std::int64_t> steps(program.tree.size() + 1);  // the difference from one state's count to the next
  const auto count = [&](StateIndex first, StateIndex end, int ways) {
    if (first >= end) return;
    steps[first] += ways;
    steps[end] -= ways;
  };
  for (const Rule* rule : reach.rules) {
    const std::vector<Range> active = states_active_with(program, *rule);
    const auto add_way = [&](Range exits, StateIndex destination) {
      for (const Range run : active) {
        count(std::max(run.first, exits.first), std::min(run.first + run.count, exits.first + exits.count), 1);
        if (run.contains(destination) && exits.contains(destination)) count(destination, destination + 1, -1);
      }
    };
    if (runs_cpp(program, *rule)) add_way(program.tree[0].subtree, missing);
    for (const Transition& transition : rule->transitions.of(program.transitions)) {
      if (transition.target.is_previous && !can_go_back[rule->state]) continue;
      add_way(largest_exit_set(program, transition).exits, certain_destination(program, transition));
    }
  }
  std::partial_sum(steps.begin(), steps.end(), steps.begin());
  return steps;
}

// Such a state has nowhere to go, so its author means it to stay active.
bool is_alone_in_region(const StateTree& tree, StateIndex leaf) {
  StateIndex depth = 1;
  for (StateIndex state = leaf; state != tree[leaf].region; state = tree[state].parent) ++depth;
  return tree[tree[leaf].region].subtree.count == depth;
}

std::string how_to_make_final(const CheckedChart& chart, StateIndex state) {
  if (chart.program.source->scxml != nullptr) return "make it a <final>";
  const auto has_rules = [&](Phase phase) { return !chart.program.rules_of(state, phase).empty(); };
  const bool keeps_working = has_rules(Phase::tick) || has_rules(Phase::event) || has_rules(Phase::always);
  if (chart.tree[state].parent != 0 || !keeps_working) return "write 'final' as its kind";
  return "make it a final child, such as " + quoted("End/" + chart.tree[state].path) + ", whose rows still run";
}

}  // namespace

void warn_of_dead_ends(const CheckedChart& chart, const Reachability& reach, const std::vector<bool>& can_go_back) {
  const std::vector<std::int64_t> ways_out = count_ways_out(chart.program, reach, can_go_back);
  for (StateIndex state = 1; state < chart.tree.size(); ++state) {
    const StateNode& node = chart.tree[state];
    if (!node.is_leaf() || node.final || !reach.entered[state] || ways_out[state] > 0) continue;
    if (is_alone_in_region(chart.tree, state)) continue;
    chart.diagnostics.warning(chart.cell(state), "the state " + chart.name(state) + " has no way out; add a " +
                                                     chart.words.rule + " that leaves it, or " +
                                                     how_to_make_final(chart, state));
  }
}

}  // namespace stance::detail::checks
