#include "compiler/checks/moves.hpp"

#include <algorithm>
#include <bit>

#include "ir/routes.hpp"

namespace stance::detail::checks {
namespace {

StateIndex common_ancestor(const StateTree& tree, StateIndex a, StateIndex b) {
  while (!tree[a].subtree.contains(b)) a = tree[a].parent;
  return a;
}

}  // namespace

bool are_side_by_side(const StateTree& tree, StateIndex a, StateIndex b) {
  const StateIndex common = common_ancestor(tree, a, b);
  return common != a && common != b && tree[common].parallel;
}

bool can_be_active_together(const StateTree& tree, StateIndex a, StateIndex b) {
  const StateIndex common = common_ancestor(tree, a, b);
  return common == a || common == b || tree[common].parallel;
}

std::vector<Waypoint> goals_of(const Program& program, const Choice& choice) {
  switch (choice.way) {
    case Way::go: return {Waypoint{choice.target}};
    case Way::resume: return {Waypoint{choice.target, History::deep}};
    case Way::resume_shallow: return {Waypoint{choice.target, History::shallow}};
    case Way::route: {
      const std::span<const Waypoint> goals = program.routes[choice.route].waypoints.of(program.waypoints);
      return {goals.begin(), goals.end()};
    }
    default: return {};
  }
}

Sweep sweep_of(const Program& program, StateIndex source, const Choice& choice) {
  const StateTree& tree = program.tree;
  if (choice.way == Way::stay) return {source, {}};
  if (choice.way == Way::back) return {tree[source].region, tree[tree[source].region].subtree};
  if (choice.way != Way::route) {
    StateIndex top = common_ancestor(tree, tree[choice.target].parent, source);
    while (tree[top].parallel && top != tree[choice.target].parent) top = child_towards(tree, top, choice.target);
    return {top, exited_states(tree, top, choice.target)};
  }
  StateIndex top = program.routes[choice.route].is_internal || source == 0 ? source : tree[source].parent;
  for (const Waypoint& goal : goals_of(program, choice)) top = common_ancestor(tree, top, tree[goal.state].parent);
  while (tree[top].parallel) top = tree[top].parent;
  return {top, exited_states(tree, top, missing)};
}

StateIndex landing_of(const Program& program, const Choice& choice) {
  for (std::vector<Waypoint> goals = goals_of(program, choice); goals.size() == 1;) {
    const Waypoint goal = goals[0];
    const StateNode& node = program.tree[goal.state];
    if (goal.history && !node.is_leaf()) break;
    if (node.is_leaf() || node.parallel) return goal.state;
    const std::uint32_t opening = program.states[goal.state].opening;
    if (opening != missing && !program.routes[opening].actions.empty()) break;
    goals = goals_of(program,
                     opening != missing ? Choice{.way = Way::route, .route = opening} : Choice{.target = node.initial});
  }
  return missing;
}

bool must_leave(const Program& program, const Row& row, const Choice& choice) {
  const std::vector<Waypoint> goals = goals_of(program, choice);
  return std::any_of(goals.begin(), goals.end(), [&](const Waypoint& goal) {
    const bool restarts = program.tree[goal.state].subtree.contains(row.state);
    // A statechart's history may lead to somewhere inside the row's state.
    if (restarts) return choice.way != Way::route || !goal.history;
    return !can_be_active_together(program.tree, goal.state, row.state);
  });
}

bool has_weight(const Program& program, const Choice& choice) {
  return std::bit_cast<float>(fixed_bits(program, choice.weight).value_or(0)) > 0;
}

bool is_decisive(const Program& program, const Row& row) {
  const std::span<const Choice> choices = row.choices.of(program.choices);
  return std::any_of(choices.begin(), choices.end(), [&](const Choice& choice) {
    if (!has_weight(program, choice)) return false;
    if (choice.way == Way::stay || choice.way == Way::route) return true;
    return choice.way != Way::back && (row.trigger == Trigger::event || must_leave(program, row, choice));
  });
}

bool runs_cpp(const Program& program, Range actions) {
  const std::span<const Instruction> code = actions.of(program.code.instructions);
  return std::any_of(code.begin(), code.end(), [&](const Instruction& instruction) {
    return instruction.op == Op::call && program.code.phrases[instruction.item].function.native;
  });
}

bool runs_cpp(const Program& program, const Row& row) {
  const RuleDraft& rule = program.source->rules[row.rule];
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
  return only.op == Op::to_real ? real_bits_of(bits) : bits;
}

Word real_bits_of(Word whole) { return std::bit_cast<Word>(static_cast<float>(static_cast<std::int32_t>(whole))); }

}  // namespace stance::detail::checks
