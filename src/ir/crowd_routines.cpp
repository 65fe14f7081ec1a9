#include "ir/crowd_routines.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace stance::detail {

namespace {

// No processor has a vector instruction for this, so a loop that has it works out every step for every row in turn.
bool divides_by_a_variable(const Routine& routine) {
  return std::any_of(routine.steps.begin(), routine.steps.end(), [](const Step& step) {
    return step.op == StepOp::modulo && step.b.base != Location::Base::literal;
  });
}

}  // namespace

std::size_t passes_of(const Rule& rule) {
  constexpr std::size_t for_a_move = 4;
  constexpr std::size_t for_a_timer = 3;
  return 1 + rule.guard.code.count + rule.actions.count + (rule.selector ? rule.selector->code.count : 0) +
         (rule.transitions.empty() ? 0 : for_a_move) + (rule.timer == missing ? 0 : for_a_timer);
}

Slot busiest_lane(const Program& program) {
  const Range lanes = program.states[0].lanes;
  std::vector<std::size_t> work(lanes.count);
  for (const Rule& rule : program.rules) {
    if (rule.phase == Phase::tick) work[program.states[rule.state].lanes.first - lanes.first] += passes_of(rule);
  }
  return lanes.first + static_cast<Slot>(std::max_element(work.begin(), work.end()) - work.begin());
}

CrowdRoutines::CrowdRoutines(const Program& program) : leaves(program.tree.size()) {
  constexpr std::size_t most_steps_for_any_state = 160;
  std::size_t steps_left = limits::compiled_steps;
  const auto write = [&](StateIndex leaf, bool takes_moves, std::size_t most_steps) {
    std::optional<Routine> routine = write_routine(program, {leaf, takes_moves, &uniforms}, most_steps);
    if (routine) steps_left -= std::min(steps_left, routine->steps.size());
    return routine;
  };
  any_state = write(missing, true, most_steps_for_any_state);
  if (any_state && divides_by_a_variable(*any_state)) any_state.reset();
  const Slot lane = busiest_lane(program);
  for (StateIndex leaf = 1; leaf < program.tree.size() && is_complete; ++leaf) {
    if (!program.tree[leaf].is_leaf() || program.states[leaf].lanes.first != lane) continue;
    leaves[leaf].row = write(leaf, true, steps_left);
    is_complete = leaves[leaf].row.has_value() && leaf < limits::compiled_states;
    if (is_complete) leaves[leaf].without_moves = write(leaf, false, steps_left);
  }
}

std::uint64_t CrowdRoutines::fingerprint() const {
  std::uint64_t hash = 0;
  const auto add = [&](const std::optional<Routine>& routine) {
    hash = mix(hash + (routine ? routine->fingerprint(false) : 1));
  };
  add(any_state);
  for (const Leaf& leaf : leaves) {
    add(leaf.without_moves);
    add(leaf.row);
  }
  return hash;
}

}  // namespace stance::detail
