#include "world/batch/chart_facts.hpp"

#include <algorithm>
#include <initializer_list>

#include "ir/routes.hpp"

namespace stance::detail {
namespace {

// What some rows touch.
class Usage {
 public:
  explicit Usage(const Program& program)
      : reads(program.variables.size()), writes(program.variables.size()), program_(program) {}

  void add(const Row& row) {
    add(row.duration);
    add_decision(row);
    add(row.actions);
    draws = draws || row.choices.count > 1;
  }

  void add_decision(const Row& row) {
    add(row.guard);
    for (const Choice& choice : row.choices.of(program_.choices)) add(choice.weight);
  }

  std::vector<bool> reads;
  std::vector<bool> writes;
  bool draws = false;

 private:
  void read(Operand operand) {
    if (operand.space() == Space::variable) reads[operand.index()] = true;
  }

  void add(const Expression& expression) {
    add(expression.code);
    read(expression.result);
  }

  void add(Range range) {
    const Code& code = program_.code;
    for (const Instruction& step : range.of(code.instructions)) {
      for (const Operand operand : {step.out, step.a, step.b, step.c}) read(operand);
      if (step.out.space() == Space::variable) writes[step.out.index()] = true;
      draws = draws || is_draw(step.op);
      if (step.op != Op::say && step.op != Op::call) continue;
      for (const Argument& argument : code.phrases[step.item].arguments.of(code.arguments)) read(argument.value);
    }
  }

  const Program& program_;
};

// The marked variables, and all that the engine keeps for itself.
Footprint footprint(const Program& program, const std::vector<bool>& variables, bool draws) {
  Footprint slots;
  for (Slot slot = 0; slot < program.words; ++slot) {
    if (slot >= variables.size() || variables[slot]) slots.words.push_back(slot);
  }
  for (WideSlot slot = 0; slot < program.wides; ++slot) {
    if (draws || slot != Program::stream) slots.wides.push_back(slot);
  }
  return slots;
}

bool changes_by_itself(const Program& program, const Expression& expression) {
  const std::span<const Instruction> code = expression.code.of(program.code.instructions);
  return std::any_of(code.begin(), code.end(),
                     [](const Instruction& step) { return step.op == Op::elapsed || step.op == Op::named_agent; });
}

Stir stir_of(const Program& program, const Row& row) {
  if (row.trigger == Trigger::tick || row.trigger == Trigger::sustained) return Stir::nothing;
  if (row.trigger != Trigger::always) return Stir::timer;
  bool changes = changes_by_itself(program, row.guard);
  for (const Choice& choice : row.choices.of(program.choices))
    changes = changes || changes_by_itself(program, choice.weight);
  return changes ? Stir::nothing : Stir::write;
}

bool enters_final(const StateTree& tree, StateIndex state, StateIndex target) {
  if (tree[state].is_leaf()) return tree[state].final;
  if (!tree[state].parallel) return enters_final(tree, child_towards(tree, state, target), target);
  bool found = false;
  tree.for_each_child(state, [&](StateIndex child) { found = found || enters_final(tree, child, target); });
  return found;
}

// `exit_rows_before[s]` counts the states before s that have exit rows.
StateIndex fixed_top(const Program& program, const Row& row, const std::vector<std::uint32_t>& exit_rows_before) {
  const bool keeps_past = program.has_history || program.last_stamp != missing;
  const StateIndex target = sole_target(program, row);
  if (phase_of(row.trigger) != Phase::tick || target == missing || keeps_past || program.is_statechart) return missing;
  // The lowest ancestor of the target that the row's state shows to be active. Whether the child between them is
  // active too must be known as well, or not matter.
  const StateTree& tree = program.tree;
  StateIndex top = tree[target].parent;
  while (!tree[top].subtree.contains(row.state)) top = tree[top].parent;
  const bool is_child = tree[target].parent == top;
  if (top == row.state ? !is_child : tree[top].parallel && !tree[target].subtree.contains(row.state)) return missing;

  const Range exits = exited_states(tree, top, target);
  const bool is_chain = exited_lanes(program, top, target).count == 1 && tree[row.state].is_leaf();
  const bool runs_exit_rows = exit_rows_before[exits.first + exits.count] > exit_rows_before[exits.first];
  if (runs_exit_rows && !is_chain) return missing;
  return enters_final(tree, child_towards(tree, top, target), target) ? missing : top;
}

std::size_t passes_of(const Row& row) {
  constexpr std::size_t to_move = 4;
  return 1 + row.guard.code.count + row.actions.count + (row.choices.empty() ? 0 : to_move) +
         (is_timer(row.trigger) ? 3 : 0);
}

}  // namespace

ChartFacts::ChartFacts(const Program& program) : stirs(program.tree.size()) {
  const Range all_lanes = program.states[0].lanes;
  for (Slot lane = 0; lane < all_lanes.count; ++lane) lanes.push_back({all_lanes.first + lane, {}});

  std::vector<std::size_t> work(lanes.size());
  Usage on_tick{program};
  Usage on_mail{program};
  Usage deciding{program};
  const std::vector<Instruction>& code = program.code.instructions;
  const auto uses = [&](Op op) {
    return std::any_of(code.begin(), code.end(), [&](const Instruction& step) { return step.op == op; });
  };
  asks_for_states = uses(Op::in_state);
  for (const Row& row : program.rows) {
    const Phase phase = phase_of(row.trigger);
    on_tick.add(row);  // an event row too, since a tick may raise its event
    if (phase == Phase::event) on_mail.add(row);
    if (phase == Phase::always) deciding.add_decision(row);

    if (phase == Phase::tick) work[program.states[row.state].lanes.first - all_lanes.first] += passes_of(row);
    if (phase != Phase::event) mixed_passes += passes_of(row);
    has_timers = has_timers || is_timer(row.trigger);
    stirs[row.state] = std::max(stirs[row.state], stir_of(program, row));
  }
  busiest_lane = static_cast<std::size_t>(std::max_element(work.begin(), work.end()) - work.begin());
  watched = deciding.reads;
  tick_reads = footprint(program, on_tick.reads, on_tick.draws);
  tick_writes = footprint(program, on_tick.writes, on_tick.draws);
  mail_reads = footprint(program, on_mail.reads, on_mail.draws);

  std::vector<std::uint32_t> exit_rows_before{0};
  for (StateIndex state = 0; state < program.tree.size(); ++state) {
    exit_rows_before.push_back(exit_rows_before.back() + (program.rows_of(state, Phase::exit).empty() ? 0 : 1));
    if (state != 0) stirs[state] = std::max(stirs[state], stirs[program.tree[state].parent]);
    if (!program.tree[state].is_leaf()) continue;
    calmest = std::min(calmest, stirs[state]);
    lanes[program.states[state].lanes.first - all_lanes.first].leaves.push_back(state);
  }
  for (const Row& row : program.rows) fixed_tops.push_back(fixed_top(program, row, exit_rows_before));
}

Footprint dense_footprint(const Program& program, StateIndex leaf) {
  constexpr std::size_t largest = 4096;  // beyond this, working it out for every shelf would take too long
  if (program.rows.size() + program.words + program.wides > largest) return {};
  Usage usage{program};
  std::vector<bool> words(program.words);
  std::vector<bool> wides(program.wides);
  for (const Row& row : program.rows) {
    const StatePlan& plan = program.states[row.state];
    const bool is_shared = leaf != missing && program.tree[row.state].subtree.contains(leaf);
    const bool is_excluded = leaf != missing && !is_shared && plan.lanes.contains(program.states[leaf].lanes.first);
    const Phase phase = phase_of(row.trigger);
    if (is_excluded || phase == Phase::event || (leaf != missing && (phase == Phase::enter || phase == Phase::exit)))
      continue;
    leaf == missing || row.choices.empty() ? usage.add(row) : usage.add_decision(row);
    if (!is_shared) words[plan.lanes.first] = true;
    if (is_timer(row.trigger)) wides[plan.since] = wides[row.mark] = true;
  }
  wides[Program::stream] = usage.draws;
  Footprint slots;
  for (Slot slot = 0; slot < words.size(); ++slot) {
    if (words[slot] || (slot < usage.reads.size() && usage.reads[slot])) slots.words.push_back(slot);
  }
  for (WideSlot slot = 0; slot < wides.size(); ++slot) {
    if (wides[slot]) slots.wides.push_back(slot);
  }
  return slots;
}

}  // namespace stance::detail
