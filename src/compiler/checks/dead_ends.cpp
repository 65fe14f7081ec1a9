// States that are not final, and that nothing leaves.
#include <algorithm>
#include <numeric>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/moves.hpp"

namespace stance::detail::checks {
namespace {

// The runs of states that may be active when the row is due.
std::vector<Range> company_of(const Program& program, const Rule& row) {
  const StateTree& tree = program.tree;
  std::vector<Range> runs;
  if (!waits_only_for_done(program, row)) runs.push_back(tree[row.state].subtree);
  for (StateIndex state = row.state; state != 0; state = tree[state].parent) {
    const StateIndex parent = tree[state].parent;
    if (!tree[parent].parallel) continue;
    runs.push_back({parent, state - parent});
    runs.push_back({tree[state].end(), tree[parent].end() - tree[state].end()});
  }
  return runs;
}

// For each innermost state, how many ways lead out of it at most.
std::vector<std::int64_t> count_ways_out(const Program& program, const Reach& reach,
                                         const std::vector<bool>& can_go_back) {
  std::vector<std::int64_t> steps(program.tree.size() + 1);  // from one state's count to the next
  const auto count = [&](StateIndex first, StateIndex end, int ways) {
    if (first >= end) return;
    steps[first] += ways;
    steps[end] -= ways;
  };
  for (const Rule* row : reach.rows) {
    const std::vector<Range> company = company_of(program, *row);
    const auto add_way = [&](Range exits, StateIndex landing) {
      for (const Range run : company) {
        count(std::max(run.first, exits.first), std::min(run.first + run.count, exits.first + exits.count), 1);
        if (run.contains(landing) && exits.contains(landing)) count(landing, landing + 1, -1);
      }
    };
    if (runs_cpp(program, *row)) add_way(program.tree[0].subtree, missing);
    for (const Transition& transition : row->transitions.of(program.transitions)) {
      if (transition.target.is_previous && !can_go_back[row->state]) continue;
      add_way(sweep_of(program, transition).exits, landing_of(program, transition));
    }
  }
  std::partial_sum(steps.begin(), steps.end(), steps.begin());
  return steps;
}

// Then there is nowhere to go, and staying is the point.
bool is_alone_in_region(const StateTree& tree, StateIndex leaf) {
  StateIndex depth = 1;
  for (StateIndex state = leaf; state != tree[leaf].region; state = tree[state].parent) ++depth;
  return tree[tree[leaf].region].subtree.count == depth;
}

std::string how_to_make_final(const Subject& chart, StateIndex state) {
  if (chart.program.source->scxml != nullptr) return "make it a <final>";
  const auto has_rows = [&](Phase phase) { return !chart.program.rules_of(state, phase).empty(); };
  const bool keeps_working = has_rows(Phase::tick) || has_rows(Phase::event) || has_rows(Phase::always);
  if (chart.tree[state].parent != 0 || !keeps_working) return "write 'final' as its kind";
  return "make it a final child, such as " + quoted("End/" + chart.tree[state].path) + ", whose rows still run";
}

}  // namespace

void warn_of_dead_ends(const Subject& chart, const Reach& reach, const std::vector<bool>& can_go_back) {
  const std::vector<std::int64_t> ways_out = count_ways_out(chart.program, reach, can_go_back);
  for (StateIndex state = 1; state < chart.tree.size(); ++state) {
    const StateNode& node = chart.tree[state];
    if (!node.is_leaf() || node.final || !reach.entered[state] || ways_out[state] > 0) continue;
    if (is_alone_in_region(chart.tree, state)) continue;
    chart.found.warning(chart.cell(state), "the state " + chart.name(state) + " has no way out; add a " +
                                               chart.words.row + " that leaves it, or " +
                                               how_to_make_final(chart, state));
  }
}

}  // namespace stance::detail::checks
