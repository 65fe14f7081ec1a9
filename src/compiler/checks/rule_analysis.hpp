// What the checks can tell about a rule or a transition without running it.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "ir/arithmetic.hpp"
#include "ir/program.hpp"

namespace stance::detail::checks {

/// Whether the two states lie in different regions of one parallel state.
inline bool are_orthogonal(const StateTree& tree, StateIndex a, StateIndex b) {
  const StateIndex common = tree.common_ancestor(a, b);
  return common != a && common != b && tree[common].parallel;
}

inline bool can_be_active_together(const StateTree& tree, StateIndex a, StateIndex b) {
  const StateIndex common = tree.common_ancestor(a, b);
  return common == a || common == b || tree[common].parallel;
}

inline std::span<const Range> event_sets_of(const Program& program, const Rule& rule) {
  return (rule.filter == missing ? Range{} : program.filters[rule.filter].sets).of(program.event_sets);
}

inline std::string_view event_name(const Program& program, std::uint64_t key) {
  return program.code.events.names()[program.code.events.place(key)];
}

/// The `where` of a letter, or null.
inline const Query* readers_of(const MailTemplate& mail) {
  return (mail.looped_readers != nullptr ? mail.looped_readers : mail.readers).get();
}

/// The group that a letter goes to, or null.
inline const AgentOrGroupName* group_of(const MailTemplate& mail) {
  if (mail.looped_readers != nullptr) return &mail.looped_readers->group;
  return mail.group ? &*mail.group : nullptr;
}

inline bool waits_for_done(const Program& program, const Rule& rule) {
  return rule.filter != missing && program.filters[rule.filter].done_state != missing;
}

inline bool waits_only_for_done(const Program& program, const Rule& rule) {
  return waits_for_done(program, rule) && event_sets_of(program, rule).empty();
}

/// Whether the transition finds its domain as SCXML does. It may then have several targets.
inline bool has_own_domain(const Transition& transition) {
  return transition.lowest_domain != missing && transition.target.changes_state();
}

/// Whether the transition simply goes to one state, as a sheet's `to` does when it holds only a name.
inline bool is_plain_move(const Transition& transition) {
  return transition.target.state != missing && !transition.target.history && !has_own_domain(transition);
}

struct ExitSet {
  StateIndex domain = 0;  // the innermost state that stays active
  Range exits{};
};

/// All states that the transition may leave, whichever states are active.
inline ExitSet largest_exit_set(const Program& program, const Transition& transition) {
  const StateTree& tree = program.tree;
  const StateIndex source = transition.source;
  const StateIndex target = transition.target.state;
  if (!transition.target.changes_state()) return {source, {}};
  if (transition.target.is_previous) return {tree[source].region, tree[tree[source].region].subtree};
  StateIndex domain = has_own_domain(transition) ? transition.lowest_domain : source;
  for (const Target& goal : program.targets_of(transition))
    domain = tree.common_ancestor(domain, tree[goal.state].parent);
  while (tree[domain].parallel && has_own_domain(transition)) domain = tree[domain].parent;
  while (tree[domain].parallel && domain != tree[target].parent) domain = tree.child_towards(domain, target);
  return {domain, tree.exited_states(domain, target)};
}

/// The innermost or parallel state in which the transition must end, or `missing` if that is not certain.
inline StateIndex certain_destination(const Program& program, const Transition& transition) {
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

/// Whether the transition leaves the rule's own state, if only to restart it. Such a transition can always be taken.
inline bool must_leave(const Program& program, const Rule& rule, const Transition& transition) {
  const std::vector<Target> goals = program.targets_of(transition);
  return std::any_of(goals.begin(), goals.end(), [&](const Target& goal) {
    const bool restarts = program.tree[goal.state].subtree.contains(rule.state);
    // `best` restarts nothing, and a history of SCXML may lead to a state inside the rule's state.
    if (restarts) return !rule.selector && (!has_own_domain(transition) || !goal.history);
    return !can_be_active_together(program.tree, goal.state, rule.state);
  });
}

/// If the expression only names a constant, returns the constant's definition.
inline Expression resolve_constants(const Program& program, Expression value) {
  constexpr int longest_chain = 256;  // so that a huge chart is checked quickly
  for (int step = 0; step < longest_chain && value.result.space() == Space::constant; ++step)
    value = program.constants[value.result.index()];
  return value;
}

/// The expression's instruction, if it has only one and that gives the result. Otherwise a `copy`.
inline Instruction only_instruction(const Program& program, const Expression& value) {
  const bool has_one = value.code.count == 1 && program.code.instructions[value.code.first].out == value.result;
  return has_one ? program.code.instructions[value.code.first] : Instruction{};
}

/// The value of the expression, if it is a plain number or a constant for one.
inline std::optional<Word> constant_bits(const Program& program, Expression value) {
  value = resolve_constants(program, value);
  const Instruction only = only_instruction(program, value);
  if (only.op == Op::to_real) value = resolve_constants(program, {.result = only.a});
  if (value.result.space() != Space::literal) return std::nullopt;
  const Word bits = program.code.literals[value.result.index()];
  return only.op == Op::to_real ? Arithmetic<Op::to_real>{}(bits, 0, 0) : bits;
}

/// The same for an operand of any code that was compiled against the program, such as that of an input.
inline std::optional<Word> constant_bits(const Program& program, const Code& code, Operand operand) {
  if (operand.space() == Space::literal) return code.literals[operand.index()];
  return constant_bits(program, {.result = operand});
}

inline bool has_positive_weight(const Program& program, const Transition& transition) {
  return as_real(constant_bits(program, transition.weight).value_or(0)) > 0;
}

/// Whether a `best` has a winner, whatever its weights that vary.
inline bool always_has_a_winner(const Program& program, const Rule& rule) {
  const std::span<const Transition> transitions = rule.transitions.of(program.transitions);
  return std::any_of(transitions.begin(), transitions.end(), [&](const Transition& transition) {
    return transition.target.changes_state() && has_positive_weight(program, transition);
  });
}

inline bool only_leaves(const Program& program, const Rule& rule) {
  const std::span<const Transition> transitions = rule.transitions.of(program.transitions);
  return std::all_of(transitions.begin(), transitions.end(),
                     [&](const Transition& one) { return must_leave(program, rule, one); });
}

/// Whether the rule is chosen whenever it is due and its `if` holds.
inline bool is_chosen_when_due(const Program& program, const Rule& rule) {
  // If a trigger has any other condition, the checks cannot tell when it is due.
  const bool waits = rule.timer != missing || rule.filter != missing;
  if (rule.conditions.count > (waits ? 1U : 0U) + (rule.is_guarded() ? 1U : 0U)) return false;
  if (rule.selector)
    return always_has_a_winner(program, rule) && (rule.phase == Phase::event || only_leaves(program, rule));
  const std::span<const Transition> transitions = rule.transitions.of(program.transitions);
  return std::any_of(transitions.begin(), transitions.end(), [&](const Transition& transition) {
    if (!has_positive_weight(program, transition)) return false;
    if (!transition.target.changes_state() || has_own_domain(transition)) return true;
    return !transition.target.is_previous && (rule.phase == Phase::event || must_leave(program, rule, transition));
  });
}

/// Whether the game's C++ runs. It may then ask for any transition, and read or set any variable.
inline bool runs_cpp(const Program& program, Range actions) {
  const std::span<const Instruction> code = actions.of(program.code.instructions);
  return std::any_of(code.begin(), code.end(), [&](const Instruction& instruction) {
    return instruction.op == Op::call && program.code.call_sites[instruction.item].function.native;
  });
}

inline bool runs_cpp(const Program& program, const Rule& rule) {
  const RuleDraft& draft = program.draft_of(rule);
  return draft.native_guard || draft.native_action || runs_cpp(program, rule.actions);
}

}  // namespace stance::detail::checks
