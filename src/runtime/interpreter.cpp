// The order of an agent's work.
#include "runtime/interpreter.hpp"

#include <algorithm>
#include <utility>

namespace stance::detail {

void Stepper::prepare(std::uint64_t stream, std::int32_t index, std::span<const StartOverride> starts,
                      const Code& code) {
  agent().wide(Program::stream) = stream;
  if (agent().plan(0).since != missing) agent().set_time(agent().plan(0).since, turn_.clock.now);
  turn_.index = index;
  for (Slot variable = 0; variable < program().variables.size(); ++variable) {
    const bool is_overridden = !starts.empty() && starts.front().variable == variable;
    start_variable(variable, is_overridden ? &starts.front() : nullptr, code);
    if (is_overridden) starts = starts.subspan(1);
  }
}

void Stepper::start_variable(Slot variable, const StartOverride* start, const Code& code) {
  if (start != nullptr) {
    agent().set_variable(variable, start->given ? *start->given : evaluate(code, start->value));
  } else if (program().variables[variable].has_start) {
    agent().set_variable(variable, evaluator_.value(program().variables[variable].start));
  }
}

void Stepper::start(StateIndex entry) {
  *agent().status = Status::running;
  enter_towards(0, {.way = Way::go, .target = entry});
  settle();
}

void Stepper::tick() {
  Move move;
  tick_state(0, move);
  settle();
  tick_states();
}

void Stepper::tick_states() {
  ticking_.clear();
  agent().for_each_active(0, [&](StateIndex state) {
    if (state != 0 && !program().rows_of(state, Phase::tick).empty()) ticking_.push_back(state);
  });
  Move move;
  for (auto next = ticking_.begin(); next != ticking_.end() && agent().running(); ++next) {
    if (*next == missing || !tick_state(*next, move)) continue;
    std::replace_if(
        next + 1, ticking_.end(), [&](StateIndex later) { return move.exits.contains(later); }, missing);
  }
  settle();
}

bool Stepper::tick_state(StateIndex state, Move& move) {
  if (!offer(state, Phase::tick, move)) return false;
  take({&move, 1});
  return true;
}

bool Stepper::fire(const Row& row, Move& move) {
  if (!act_on(row, move)) return false;
  take({&move, 1});
  return true;
}

void Stepper::obey(const Request& decision) {
  if (Move move; decide(decision, false, move)) take({&move, 1});
}

bool Stepper::receive(const Arrival& arrival) {
  handle(arrival);
  const bool handled = handled_;
  settle();
  return handled;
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

void Stepper::handle(const Arrival& arrival) {
  turn_.arrival = &arrival;
  if (arrival.is_mail && turn_.observers.want_trace()) {
    turn_.tell({.type = Record::Type::receive, .message = turn_.message()});
  }
  for (Probe* probe : turn_.observers.probes()) probe->handle(turn_);
  handled_ = false;
  if (gather_moves(Phase::event)) take(moves_);
  turn_.arrival = nullptr;
}

void Stepper::grant(Request request, Cycle* cycle) {
  // The state that asked may be gone, and its region with it.
  while (!agent().is_active(agent().node(request.source).region)) request.source = agent().node(request.source).parent;
  if (cycle != nullptr) cycle->note(agent().node(agent().lane(agent().node(request.source).region)).path, nullptr);
  Move move{.source = request.source, .way = request.way, .target = request.target};
  if (aim(move, true)) take({&move, 1});
}

void Stepper::settle_rounds() {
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
  turn_.clear_queues();
  next_raised_ = next_request_ = 0;
}

// False if there was nothing to do.
bool Stepper::settle_once(Cycle* cycle) {
  if (!agent().running()) return false;
  if (next_request_ < turn_.requests.size()) {
    grant(turn_.requests[next_request_++], cycle);
    return true;
  }
  if (program().has_always && gather_moves(Phase::always)) {
    if (cycle != nullptr) cycle->note(agent().node(agent().lane(moves_[0].source)).path, &moves_[0].row->origin);
    take(moves_);
    return true;
  }
  if (next_raised_ == turn_.raised.size()) return false;
  const Arrival raised = turn_.raised[next_raised_++];
  if (cycle != nullptr) {
    cycle->note(to_text(raised.events) + " in " + agent().node(agent().lane(0)).path, raised.origin);
  }
  handle(raised);
  return true;
}

}  // namespace stance::detail
