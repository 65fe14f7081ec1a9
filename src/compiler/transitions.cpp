// Writes the code that enters and leaves each state, and plans transitions ahead of time where the chart allows.
#include "compiler/compile.hpp"
#include "ir/transition_planner.hpp"

namespace stance::detail {
namespace {

void write_state_code(StateIndex state, Program& program) {
  std::vector<Instruction>& code = program.code.instructions;
  StateInfo& info = program.states[state];
  const auto add = [&](Op op) { code.push_back({.op = op, .item = state}); };

  const std::uint32_t first = size_of(code);
  add(Op::enter_state);
  if (!program.rules_of(state, Phase::enter).empty()) add(Op::run_enter_rules);
  program.for_each_timer(state, [&](const Timer& timer, const Rule& /*rule*/) {
    for (std::uint32_t index = timer.start.first; index < timer.start.end(); ++index) append(code, code[index]);
  });
  if (program.tree[state].final) add(Op::complete_parents);
  info.entry_code = added_since(first, code);

  add(Op::notify_exit);
  if (!program.rules_of(state, Phase::exit).empty()) add(Op::run_exit_rules);
  add(Op::leave_state);
  if (info.keeps_trail) add(Op::clear_trail);
  info.exit_code = added_since(info.entry_code.end(), code);

  for (Slot lane = 0; info.history != missing && lane < info.lanes.count; ++lane) {
    code.push_back({Op::copy, {Space::agent, info.history + lane}, {Space::agent, info.lanes.first + lane}});
  }
  info.history_code = added_since(info.exit_code.end(), code);
}

// The lanes that a transition's move depends on: those under the innermost state that is sure to stay active.
Range deciding_lanes(const Program& program, const Transition& transition) {
  const StateTree& tree = program.tree;
  StateIndex around = transition.source;
  for (const Target& target : program.targets_of(transition)) {
    if (target.history) return {};
    around = tree.common_ancestor(around, tree[target.state].parent);
  }
  if (transition.lowest_domain != missing) around = 0;
  // A default entry may lead to a history.
  const bool enters_history = program.has_history && program.source->scxml != nullptr;
  return transition.target.is_previous || enters_history ? Range{} : program.states[around].lanes;
}

}  // namespace

void plan_transitions(Program& program) {
  for (StateIndex state = 0; state < program.tree.size(); ++state) write_state_code(state, program);

  // If one lane decides and the source is a leaf, that lane holds the source. So an agent in that state stands for all.
  constexpr std::size_t most_steps = 16;  // Longer plans would take much memory, and save little of their time.
  std::vector<Word> words(program.schema.words);
  const Configuration example{&program, words.data()};
  TransitionPlanner planner;
  for (Transition& transition : program.transitions) {
    transition.deciding_lanes = deciding_lanes(program, transition);
    const StateIndex target = transition.target.state;
    if (!transition.may_restart && target != missing && !program.tree[target].subtree.contains(transition.source)) {
      transition.blocking_state = target;
    }
    const bool is_known = transition.deciding_lanes.count == 1 && program.tree[transition.source].is_leaf();
    if (transition.rule == missing || (!is_known && transition.target.changes_state())) continue;
    example.lane(transition.source) = transition.source;
    Move move{&transition, transition.source, transition.target};
    const std::size_t known_steps = program.steps.size();
    planner.resolve(example, move, true);
    planner.plan(example, move, program.steps);
    if (program.steps.size() - known_steps <= most_steps) {
      transition.fixed_move = move;
    } else {
      program.steps.resize(known_steps);
    }
  }
}

}  // namespace stance::detail
