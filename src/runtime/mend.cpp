// What an agent does for itself when its chart has been edited.
#include <algorithm>

#include "ir/arithmetic.hpp"
#include "ir/routes.hpp"
#include "runtime/interpreter.hpp"
#include "runtime/timers.hpp"

namespace stance::detail {

void Stepper::mend(std::span<const Slot> fresh, std::int32_t index, std::span<const StartOverride> starts,
                   const Code& code) {
  turn_.index = index;
  for (const Slot variable : fresh) {
    const auto start = std::find_if(starts.begin(), starts.end(),
                                    [&](const StartOverride& candidate) { return candidate.variable == variable; });
    start_variable(variable, start == starts.end() ? nullptr : &*start, code);
  }
  start_new_timers(0);
  const std::uint64_t moves = moves_taken_;
  enter_missing(0);
  if (moves == moves_taken_) return;
  agent().for_each_active(0, [&](StateIndex state) {
    if (agent().plan(state).stamp != missing) agent()[agent().plan(state).stamp] = 0;  // it is no place to go back to
  });
  settle();
}

void Stepper::start_new_timers(StateIndex state) {
  for (const Row& row : program().rows_of(state, Phase::tick)) {
    if (!is_timer(row.trigger) || agent().time(row.mark) != unstarted) continue;
    const double length = turn_.clock.length(as_real(evaluator_.value(row.duration)));
    start_timer(agent(), row, length);
    agent().set_time(row.mark, agent().lasted(state, turn_.clock.now) + length);
  }
  program().tree.for_each_child(state, [&](StateIndex child) {
    if (agent().is_active(child)) start_new_timers(child);
  });
}

void Stepper::enter_missing(StateIndex state) {
  const auto complete = [&](StateIndex child) {
    if (agent().is_active(child)) return enter_missing(child);
    ++moves_taken_;
    enter_towards(child, {.way = Way::go});
  };
  if (agent().plan(state).opening != missing && agent().lane(state) == state) {
    ++moves_taken_;
    enter_by_default(state);
  } else if (agent().node(state).parallel) {
    program().tree.for_each_child(state, complete);
  } else if (!agent().node(state).is_leaf()) {
    complete(detail::child_towards(program().tree, state, agent().lane(state)));
  }
}

}  // namespace stance::detail
