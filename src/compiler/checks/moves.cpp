#include "compiler/checks/moves.hpp"

#include <algorithm>
#include <bit>

#include "ir/arithmetic.hpp"

namespace stance::detail::checks {

bool are_side_by_side(const StateTree& tree, StateIndex a, StateIndex b) {
  const StateIndex common = tree.common_ancestor(a, b);
  return common != a && common != b && tree[common].parallel;
}

bool can_be_active_together(const StateTree& tree, StateIndex a, StateIndex b) {
  const StateIndex common = tree.common_ancestor(a, b);
  return common == a || common == b || tree[common].parallel;
}

std::span<const Range> sets_of(const Program& program, const Rule& row) {
  return (row.filter == missing ? Range{} : program.filters[row.filter].sets).of(program.event_sets);
}

bool waits_for_done(const Program& program, const Rule& row) {
  return row.filter != missing && program.filters[row.filter].done_state != missing;
}

Sweep sweep_of(const Program& program, const Transition& transition) {
  const StateTree& tree = program.tree;
  const StateIndex source = transition.source;
  const StateIndex target = transition.target.state;
  if (!transition.target.changes_state()) return {source, {}};
  if (transition.target.is_previous) return {tree[source].region, tree[tree[source].region].subtree};
  StateIndex top = has_own_domain(transition) ? transition.lowest_domain : source;
  for (const Target& goal : program.targets_of(transition)) top = tree.common_ancestor(top, tree[goal.state].parent);
  while (tree[top].parallel && has_own_domain(transition)) top = tree[top].parent;
  while (tree[top].parallel && top != tree[target].parent) top = tree.child_towards(top, target);
  return {top, tree.exited_states(top, target)};
}

StateIndex landing_of(const Program& program, const Transition& transition) {
  for (std::vector<Target> goals = program.targets_of(transition); goals.size() == 1;) {
    const Target goal = goals[0];
    const StateNode& node = program.tree[goal.state];
    if (goal.history && !node.is_leaf()) break;
    if (node.is_leaf() || node.parallel) return goal.state;
    const std::uint32_t entry = program.states[goal.state].default_entry;
    if (entry != missing && !program.transitions[entry].actions.empty()) break;
    goals = entry != missing ? program.targets_of(program.transitions[entry]) : std::vector{Target{node.initial}};
  }
  return missing;
}

bool must_leave(const Program& program, const Rule& row, const Transition& transition) {
  const std::vector<Target> goals = program.targets_of(transition);
  return std::any_of(goals.begin(), goals.end(), [&](const Target& goal) {
    const bool restarts = program.tree[goal.state].subtree.contains(row.state);
    // A statechart's history may lead to somewhere inside the row's state.
    if (restarts) return !has_own_domain(transition) || !goal.history;
    return !can_be_active_together(program.tree, goal.state, row.state);
  });
}

bool has_weight(const Program& program, const Transition& transition) {
  return std::bit_cast<float>(fixed_bits(program, transition.weight).value_or(0)) > 0;
}

bool is_decisive(const Program& program, const Rule& row) {
  // Of a trigger with any other condition, the checks cannot tell when it is due.
  const bool waits = row.timer != missing || row.filter != missing;
  if (row.conditions.count > (waits ? 1U : 0U) + (row.is_guarded() ? 1U : 0U)) return false;
  const std::span<const Transition> transitions = row.transitions.of(program.transitions);
  return std::any_of(transitions.begin(), transitions.end(), [&](const Transition& transition) {
    if (!has_weight(program, transition)) return false;
    if (!transition.target.changes_state() || has_own_domain(transition)) return true;
    return !transition.target.is_previous && (row.phase == Phase::event || must_leave(program, row, transition));
  });
}

bool runs_cpp(const Program& program, Range actions) {
  const std::span<const Instruction> code = actions.of(program.code.instructions);
  return std::any_of(code.begin(), code.end(), [&](const Instruction& instruction) {
    return instruction.op == Op::call && program.code.call_sites[instruction.item].function.native;
  });
}

bool runs_cpp(const Program& program, const Rule& row) {
  const RuleDraft& rule = program.draft_of(row);
  return rule.native_guard || rule.native_action || runs_cpp(program, row.actions);
}

Expression past_constants(const Program& program, Expression value) {
  while (value.result.space() == Space::constant) value = program.constants[value.result.index()];
  return value;
}

std::optional<Word> fixed_bits(const Program& program, Expression value) {
  value = past_constants(program, value);
  const Instruction only = value.code.count == 1 ? program.code.instructions[value.code.first] : Instruction{};
  if (only.op == Op::to_real) value = past_constants(program, {.result = only.a});
  if (value.result.space() != Space::literal) return std::nullopt;
  const Word bits = program.code.literals[value.result.index()];
  return only.op == Op::to_real ? Arithmetic<Op::to_real>{}(bits, 0, 0) : bits;
}

}  // namespace stance::detail::checks
