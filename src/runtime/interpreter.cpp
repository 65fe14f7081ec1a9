// Starts, ticks and settles one agent, and repairs it after its chart was edited.
#include "runtime/interpreter.hpp"

#include <algorithm>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "runtime/timers.hpp"

namespace stance::detail {

/// Lists the last rounds of an agent that does not settle, so that the error can name the cycle.
class Interpreter::CycleLog {
 public:
  void add(std::string step, const Place* origin) {
    steps_.push_back(std::move(step));
    if (origin != nullptr) origin_ = *origin;
  }

  Diagnostic explain(const std::string& agent, std::uint32_t all_rounds) const {
    const std::ptrdiff_t longest = std::min<std::ptrdiff_t>(12, std::ssize(steps_));
    std::ptrdiff_t period = 1;
    while (period <= longest && !std::equal(steps_.begin() + period, steps_.end(), steps_.begin())) ++period;
    std::string path;
    for (auto step = steps_.begin(); step != steps_.begin() + std::min(period, longest); ++step) path += *step + " -> ";
    path += period <= longest ? steps_.front() : "...";
    return diagnose(Severity::error, {{}, origin_}, {},
                    quoted(agent) + " never settles, and was stopped after " + with_commas(all_rounds) +
                        " rounds of the cycle " + path);
  }

 private:
  std::vector<std::string> steps_;
  Place origin_;
};

void Interpreter::reserve(const Program& chart) {
  constexpr std::size_t usual = 8;
  temporaries_.resize(chart.code.temporaries);
  planner_.reserve(usual);
  steps_.reserve(4 * usual);
  moves_.reserve(usual);
  candidates_.reserve(usual);
  ticking_.reserve(usual);
  arguments_.reserve(usual);
  words_.reserve(usual);
  context.raised.reserve(usual);
  context.requests.reserve(usual);
}

void Interpreter::initialize(std::uint64_t stream, std::int32_t index, std::span<const StartOverride> starts,
                             const Code& code) {
  agent().wide(Schema::random_stream) = stream;
  // A start may read `elapsed` before the global state has been entered.
  if (agent().info(0).entry_time != missing) agent().set_time(agent().info(0).entry_time, agent().clock->now);
  context.index = index;
  for (const SlotInfo& variable : program().schema.named()) {
    const bool is_overridden = !starts.empty() && starts[0].variable == variable.slot;
    start_variable(variable, is_overridden ? starts.data() : nullptr, code);
    if (is_overridden) starts = starts.subspan(1);
  }
}

inline void Interpreter::start_variable(const SlotInfo& variable, const StartOverride* start, const Code& code) {
  if (start != nullptr) {
    agent().set(variable, start->given ? *start->given : evaluate(code, start->value), &context.host);
  } else if (variable.start) {
    agent().set(variable, value(*variable.start), &context.host);
  }
}

void Interpreter::start(StateIndex entry) {
  *agent().status = Status::running;
  enter(0, false, entry);
  settle();
}

void Interpreter::enter(StateIndex state, bool is_active, StateIndex goal) {
  ++moves_taken_;
  steps_.clear();
  planner_.plan_entry(agent(), state, is_active, goal, steps_);
  for (const Range code : steps_) is_traced() ? run_traced(code) : run(code);
}

void Interpreter::tick(TickStage from, std::uint32_t rounds) {
  if (from == TickStage::global_rules && (agent().clock->misses_tick || tick_by_routine())) return;
  used_rounds_ = rounds;
  run_tick(*this, from);
}

void Interpreter::tick_global_state() {
  if (Move move; !program().rules_of(0, Phase::tick).empty()) tick_state(0, move);
}

// Only the states that are active now tick, and only if no earlier one's transition leaves them.
void Interpreter::tick_states(Range states) {
  ticking_.clear();
  agent().for_each_active(0, [&](StateIndex state) {
    if (state != 0 && states.contains(state) && !program().rules_of(state, Phase::tick).empty())
      ticking_.push_back(state);
  });
  Move move;
  for (auto next = ticking_.begin(); next != ticking_.end() && agent().running(); ++next) {
    if (!tick_state(*next, move) || next + 1 == ticking_.end()) continue;
    const auto first = std::lower_bound(next + 1, ticking_.end(), move.exited.first);
    const auto last = std::lower_bound(first, ticking_.end(), move.exited.end());
    if (first == next + 1) {
      next = last - 1;
    } else {
      ticking_.erase(first, last);
    }
  }
}

bool Interpreter::receive(const IncomingMessage& message) {
  handle(message);
  const bool handled = handled_;
  settle();
  return handled;
}

void Interpreter::handle(const IncomingMessage& message) {
  context.message = &message;
  if (message.is_mail && context.observers.want_all_records()) {
    context.notify({.type = Record::Type::receive, .message = context.public_message()});
  }
  for (TraceListener* listener : context.observers.listeners()) listener->on_message(context);
  handled_ = false;
  const std::uint64_t changes = state_changes_;
  if (!(program().has_defer_rules && keep_if_rules_defer()) && select_moves(Phase::event)) take(moves_);
  if (context.deferred_until) keep_deferred_message(changes != state_changes_);
  context.message = nullptr;
}

void Interpreter::run_settling_rounds() {
  const std::uint32_t limit = most_rounds(program());
  std::uint32_t round = used_rounds_;
  is_unchanged_ = false;
  while (round < limit - listed_rounds && settle_once(nullptr)) ++round;
  if (round >= limit - listed_rounds) {
    CycleLog cycle;
    while (round < limit && settle_once(&cycle)) ++round;
    if (round == limit && agent().running()) {
      *agent().status = Status::stopped;
      context.host.report(cycle.explain(context.host.name_of(agent().id), limit), agent().id);
    }
  }
  if (context.is_stopping()) {
    exit_all_states();
    *agent().status = Status::absent;
  }
  clear_queues();
}

void Interpreter::clear_queues() {
  context.clear_queues();
  next_raised_ = next_request_ = 0;
}

void Interpreter::exit_states(std::span<const StateIndex> states) {
  for (std::size_t index = states.size(); index-- > 0;) {
    const Range code = agent().info(states[index]).exit_code;
    is_traced() ? run_traced(code) : run(code);
  }
  clear_queues();
}

void Interpreter::exit_all_states() {
  if (*agent().status != Status::running && *agent().status != Status::finished) return;
  ticking_.clear();
  agent().for_each_active(0, [&](StateIndex state) { ticking_.push_back(state); });
  exit_states(ticking_);
}

// Returns false if there was nothing to do.
bool Interpreter::settle_once(CycleLog* cycle) {
  const auto path_in = [&](StateIndex state) -> const std::string& { return agent().node(agent().lane(state)).path; };
  if (!agent().running() || context.is_stopping()) return false;
  if (next_request_ < context.requests.size()) {
    const Request request = context.requests[next_request_++];
    Move move{.source = request.source, .target = request.target};
    // The state that asked may have been left, and its region with it.
    while (!agent().is_active(agent().node(move.source).region)) move.source = agent().node(move.source).parent;
    if (cycle != nullptr) cycle->add(path_in(agent().node(move.source).region), nullptr);
    if (planner_.resolve(agent(), move, true)) take({&move, 1});
  } else if (!is_unchanged_ && has_always_rules() && select_moves(Phase::always)) {
    if (cycle != nullptr) {
      cycle->add(path_in(moves_[0].source),
                 &program().draft_of(program().rules[moves_[0].transition->rule]).target.place);
    }
    take(moves_);
  } else if (next_raised_ < context.raised.size()) {
    const IncomingMessage raised = context.raised[next_raised_++];
    if (cycle != nullptr) cycle->add(to_text(raised.events) + " in " + path_in(0), raised.origin);
    handle(raised);
    // A tracer lists each test of a rule, and the game's code may give another answer at any time.
    is_unchanged_ = !handled_ && !program().runs_game_code && !is_traced();
  } else {
    const std::shared_ptr<const OwnedEvents> events = agent().has_kept_messages() ? handle_kept_message() : nullptr;
    if (events == nullptr) return false;
    if (cycle != nullptr) cycle->add("the kept " + to_text(events->events()), nullptr);
    is_unchanged_ = false;
  }
  return true;
}

void Interpreter::repair(std::span<const Slot> fresh, std::int32_t index, std::span<const StartOverride> starts,
                         const Code& code) {
  context.index = index;
  for (const Slot slot : fresh) {
    const auto start =
        std::find_if(starts.begin(), starts.end(), [&](const StartOverride& one) { return one.variable == slot; });
    start_variable(program().schema.slots[slot], start == starts.end() ? nullptr : &*start, code);
  }
  // An edit may have left the lanes incomplete, so the states are visited through the tree.
  for (StateIndex state = 0; state < program().tree.size();) {
    if (!agent().is_active(state)) {
      state = agent().node(state).end();
      continue;
    }
    program().for_each_timer(state++, [&](const Timer& timer, const Rule& /*rule*/) {
      if (agent().time(timer.mark) != unstarted) return;
      run(timer.start);
      agent().set_time(timer.mark, agent().lasted(timer.state) + agent().time(timer.mark));
    });
  }

  const std::uint64_t moves = moves_taken_;
  enter_missing_states(0);
  if (moves == moves_taken_) return;
  // `back` must not lead to a state that is active.
  agent().for_each_active(0, [&](StateIndex state) {
    if (agent().info(state).is_trail_position) remove_from_trail(agent(), state);
  });
  settle();
}

void Interpreter::enter_missing_states(StateIndex state) {
  const StateNode& node = agent().node(state);
  if (!node.is_leaf() && !node.parallel && agent().lane(state) == state) return enter(state, true);
  program().tree.for_each_child(state, [&](StateIndex child) {
    if (agent().is_active(child)) return enter_missing_states(child);
    if (node.parallel) enter(child, false);
  });
}

ConstantEvaluation::ConstantEvaluation(const Program& program, double rate, Host& host)
    : constants(program.constants.size()), interpreter_(host, rate) {
  interpreter_.select({{&program}, constants.data()});
  for (std::size_t index = 0; index < constants.size(); ++index)
    constants[index] = evaluate(program.code, program.constants[index]);
}

Word ConstantEvaluation::evaluate(const Code& code, const Expression& expression) {
  const ExactFloats exact;
  return interpreter_.evaluate(code, expression);
}

}  // namespace stance::detail
