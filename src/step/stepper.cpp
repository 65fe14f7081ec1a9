// The order of an agent's work.
#include "step/stepper.hpp"

#include <algorithm>
#include <utility>

#include "step/values.hpp"

namespace stance::detail {

void Stepper::prepare(std::uint64_t stream, std::int32_t index, std::span<const StartOverride> starts,
                      const Code& code) {
  agent().set_wide(program().stream, stream);
  if (agent().plan(0).since != missing) agent().set_time(agent().plan(0).since, turn_.clock.now);
  turn_.index = index;
  for (Slot variable = 0; variable < program().variables.size(); ++variable) {
    if (!starts.empty() && starts.front().variable == variable) {
      agent()[variable] = evaluate(code, starts.front().value);
      starts = starts.subspan(1);
    } else {
      agent()[variable] = evaluator_.value(program().variables[variable].start);
    }
  }
}

void Stepper::start() {
  *agent().status = Status::running;
  enter_towards(0, {});
  settle();
}

void Stepper::tick() {
  tick_state(0, {});
  settle();
  ticking_.clear();
  agent().for_each_active(0, [&](StateIndex state) {
    if (state != 0 && !program().rows_of(state, Phase::tick).empty()) ticking_.push_back(state);
  });
  for (std::size_t index = 0; index < ticking_.size() && agent().running(); ++index) {
    if (ticking_[index] != missing) tick_state(ticking_[index], std::span{ticking_}.subspan(index + 1));
  }
  settle();
}

void Stepper::tick_state(StateIndex state, std::span<StateIndex> waiting) {
  Move move;
  if (!offer(state, Phase::tick, move)) return;
  take({&move, 1});
  for (StateIndex& later : waiting) {
    if (move.exits.contains(later)) later = missing;
  }
}

void Stepper::receive(const Arrival& arrival) {
  if (turn_.observers.want_trace()) {
    const Payload payload = to_payload(arrival.type, arrival.value);
    const Message message{arrival.events, arrival.sender, payload};
    turn_.tell({.type = Record::Type::receive, .message = &message});
  }
  handle(arrival);
  settle();
}

void Stepper::perform(const Code& code, Range actions) {
  evaluator_.bind(code);
  evaluator_.run(actions);
  evaluator_.bind(program().code);
  settle();
}

Word Stepper::evaluate(const Code& code, const Expression& expression) {
  evaluator_.bind(code);
  const Word value = evaluator_.value(expression);
  evaluator_.bind(program().code);
  return value;
}

bool Stepper::handle(const Arrival& arrival) {
  turn_.arrival = &arrival;
  const bool moves = gather_moves(Phase::event);
  if (moves) take(moves_);
  turn_.arrival = nullptr;
  return moves;
}

void Stepper::settle() {
  if (!program().has_always && turn_.raised.empty()) return;
  int round = 0;
  while (round < limits::settle_rounds - Cycle::rounds && settle_once(nullptr)) ++round;
  if (round == limits::settle_rounds - Cycle::rounds) {
    Cycle cycle;
    while (round < limits::settle_rounds && settle_once(&cycle)) ++round;
    if (round == limits::settle_rounds && agent().running()) {
      *agent().status = Status::stopped;
      std::string name;
      turn_.host.append_name(agent().id, name);
      turn_.host.report(cycle.explain(name));
    }
  }
  turn_.raised.clear();
  next_raised_ = 0;
}

// False if there was nothing to do.
bool Stepper::settle_once(Cycle* cycle) {
  if (!agent().running()) return false;
  if (program().has_always && gather_moves(Phase::always)) {
    if (cycle != nullptr) cycle->note(agent().node(agent().lane(moves_[0].source)).path, &moves_[0].row->origin);
    take(moves_);
    return true;
  }
  if (next_raised_ == turn_.raised.size()) return false;
  const Arrival raised = turn_.raised[next_raised_++];
  if (cycle != nullptr) {
    const std::string event = raised.done == missing ? to_text(raised.events) : "done";
    cycle->note(event + " in " + agent().node(agent().lane(0)).path, raised.origin);
  }
  handle(raised);
  return true;
}

}  // namespace stance::detail
