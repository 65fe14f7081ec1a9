// Warns of dead ends: states that are not final, and that no transition leaves. Hints at states that only death leaves.
#include <algorithm>
#include <array>
#include <numeric>

#include "base/text.hpp"
#include "compiler/checks/checks.hpp"
#include "compiler/checks/hint_checks.hpp"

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

// For each innermost state, the most transitions that may leave it. To be removed is a way out too.
std::vector<std::int64_t> count_ways_out(const CheckedChart& chart, const std::vector<const Rule*>& rules,
                                         const std::vector<bool>& can_go_back) {
  const Program& program = chart.program;
  std::vector<std::int64_t> steps(program.tree.size() + 1);  // the difference from one state's count to the next
  const auto count = [&](StateIndex first, StateIndex end, int ways) {
    if (first >= end) return;
    steps[first] += ways;
    steps[end] -= ways;
  };
  for (const Rule* rule : rules) {
    const std::vector<Range> active = states_active_with(program, *rule);
    const auto add_way = [&](Range exits, StateIndex destination) {
      for (const Range run : active) {
        count(std::max(run.first, exits.first), std::min(run.first + run.count, exits.first + exits.count), 1);
        if (run.contains(destination) && exits.contains(destination)) count(destination, destination + 1, -1);
      }
    };
    const bool removes = chart.world.removes_itself(chart.number, rule->actions);
    if (removes || runs_cpp(program, *rule)) add_way(program.tree[0].subtree, missing);
    for (const Transition& transition : rule->transitions.of(program.transitions)) {
      if (const StateIndex last = transition.target.state; removes && last != missing)
        count(last, program.tree[last].end(), 1);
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

bool is_named_for_death(const StateNode& state) {
  const std::string name = fold(state.name());
  constexpr std::array<std::string_view, 6> words{"dead", "death", "die", "dying", "killed", "gameover"};
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return name.starts_with(word); });
}

// For each state, whether the agent's life ends there: it is final, has no way out, removes the agent, or leads
// only to such a state.
std::vector<bool> find_last_states(const HintedChart& hinted, const std::vector<std::int64_t>& ways_out) {
  const Program& program = hinted.chart.program;
  std::vector<bool> removes(program.tree.size());
  for (const Rule* rule : hinted.reach.rules) {
    const bool is_planned = rule->phase == Phase::enter || rule->timer != missing;
    if (is_planned && !rule->is_guarded() && hinted.chart.world.removes_itself(hinted.chart.number, rule->actions))
      removes[rule->state] = true;
  }
  const auto is_last = [&](StateIndex state) {
    return state != missing && program.tree[state].is_leaf() &&
           (program.tree[state].final || ways_out[state] == 0 || removes[state]);
  };
  std::vector<bool> leads_to_last(program.tree.size());
  std::vector<bool> leads_on(program.tree.size());
  for (const Rule* rule : hinted.reach.rules) {
    if (!rule->transitions.empty())
      (is_last(only_destination(program, *rule)) ? leads_to_last : leads_on)[rule->state] = true;
  }
  std::vector<bool> last(program.tree.size());
  for (StateIndex state = 1; state < program.tree.size(); ++state)
    last[state] =
        is_last(state) || (leads_to_last[state] && !leads_on[state]) || is_named_for_death(program.tree[state]);
  return last;
}

}  // namespace

void warn_of_dead_ends(const CheckedChart& chart, const Reachability& reach, const std::vector<bool>& can_go_back) {
  const std::vector<std::int64_t> ways_out = count_ways_out(chart, reach.rules, can_go_back);
  for (StateIndex state = 1; state < chart.tree.size(); ++state) {
    const StateNode& node = chart.tree[state];
    if (!node.is_leaf() || node.final || !reach.entered[state] || ways_out[state] > 0) continue;
    if (is_alone_in_region(chart.tree, state)) continue;
    chart.warn(Topic::dead_end, state,
               "the state " + chart.name(state) + " has no way out; add a " + chart.words.rule +
                   " that leaves it, or " + how_to_make_final(chart, state));
  }
}

void hint_at_only_ways_out(const HintedChart& hinted) {
  const CheckedChart& chart = hinted.chart;
  const Program& program = chart.program;
  const std::vector<std::int64_t> ways_out = count_ways_out(chart, hinted.reach.rules, hinted.can_go_back);
  const std::vector<bool> is_last = find_last_states(hinted, ways_out);
  std::vector<const Rule*> other_rules;
  std::vector<const Rule*> death_rules(chart.tree.size());  // by state: its own, or an ancestor's
  std::vector<bool> is_target(chart.tree.size());
  for (const Rule* rule : hinted.reach.rules) {
    const StateIndex end = only_destination(program, *rule);
    // A timer is certain to come, so it is a planned way out.
    if (end != missing && rule->timer == missing && !chart.tree[rule->state].is_leaf() &&
        (rule->state == 0 ? is_last[end] : is_named_for_death(chart.tree[end]))) {
      death_rules[rule->state] = rule;
      continue;
    }
    other_rules.push_back(rule);
    for (const Transition& transition : rule->transitions.of(program.transitions)) {
      const StateIndex target = certain_destination(program, transition);
      if (target != missing && target != rule->state) is_target[target] = true;
    }
  }
  const std::vector<std::int64_t> other_ways = count_ways_out(chart, other_rules, hinted.can_go_back);
  for (StateIndex state = 1; state < chart.tree.size(); ++state) {
    const StateNode& node = chart.tree[state];
    if (death_rules[state] == nullptr) death_rules[state] = death_rules[node.parent];
    const Rule* death = death_rules[state];
    // A state that the agent only starts in is its whole life, as in a chart of `Alive` and `Dead`.
    if (death == nullptr || !node.is_leaf() || !is_target[state] || is_last[state] || other_ways[state] > 0) continue;
    if (is_alone_in_region(chart.tree, state)) continue;
    if (!chart.confirms(Topic::hint, state, static_cast<std::uint64_t>(HintKind::only_way_out))) continue;
    const std::string_view note =
        node.first_draft == missing ? "" : program.source->rules[node.first_draft].note.c_str();
    hinted.hints.add(HintKind::only_way_out, chart.cell(state), {note, program.draft_of(*death).note},
                     "the only way out of " + chart.name(state) + " is " + chart.locate(*death, chart.cell(state)) +
                         ", to " + chart.name(only_destination(program, *death)) + "; add a row that leaves it" +
                         use_note(chart.use_of(state)));
  }
}

}  // namespace stance::detail::checks
