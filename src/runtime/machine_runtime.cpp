// How a machine starts, and how it runs on the interpreter.
#include "runtime/machine_runtime.hpp"

#include <algorithm>

#include "runtime/lookup.hpp"

namespace stance::detail {

MachineState::MachineState(const OwnerAndChart& chart, MachineOptions&& options, Host& host) {
  require(chart.program != nullptr, "a Machine cannot run a chart that was moved from");
  fixed_dt = Clock::at_rate(options.rate).dt;
  std::vector<Word> constants = evaluate_constants(*chart.program, options.rate, host);
  setup = std::make_shared<Setup>(Setup{chart.program, std::move(options), std::move(constants)});
  owner_offset = static_cast<std::byte*>(chart.chart_owner) - static_cast<std::byte*>(chart.owner);
  if (program().has_exact_names) mail.event_table.add_chart(program());
  words.resize(program().schema.words);
  wides.resize(program().schema.wides);
}

void MachineRuntime::copy(const MachineRuntime& other) {
  context().clock = other.interpreter.context.clock;
  if (started() && state.setup == other.state.setup) {
    // This is a rollback. The arrays have the same sizes, so all that points into them stays valid.
    std::copy(other.state.words.begin(), other.state.words.end(), state.words.begin());
    std::copy(other.state.wides.begin(), other.state.wides.end(), state.wides.begin());
    state.status = other.state.status;
    state.mail = other.state.mail;
    return;
  }
  state = other.state;
  if (started()) attach_state();
}

void MachineRuntime::replace_state(MachineState&& new_state, const Clock& clock) {
  state = std::move(new_state);
  context().clock = clock;
  attach_state();
}

// Points the interpreter, and the pointers that are kept ready, at `state`.
void MachineRuntime::attach_state() {
  context().game = state.options().game;
  interpreter.forget_code();
  interpreter.select(state.agent(nullptr));
  dispatch_ = state.program().dispatch.get();
  ticks_ = dispatch_->ticks();
  lane_ = &context().agent.lane(0);
}

void MachineRuntime::start(const OwnerAndChart& chart, MachineOptions&& options) {
  require(!busy_, "a Machine cannot be started from inside its own hook");
  const BusyScope busy{busy_};
  const std::optional<std::string> entry = std::move(state.entry);
  const Clock clock = Clock::at_rate(options.rate);
  replace_state({chart, std::move(options), *this}, clock);
  set_owner(chart.owner);
  interpreter.initialize(stream_start(state.options().seed, state.options().stream), 1, {}, state.program().code);
  interpreter.start(entry ? find_state(state.program(), *entry, 0, *this) : missing);
  run_mail_rounds(*this);
  notify_of_tick_end();
}

void MachineRuntime::repair(void* owner, std::span<const Slot> fresh) {
  const BusyScope busy{busy_};
  set_owner(owner);
  interpreter.repair(fresh, 1, {}, state.program().code);
  run_mail_rounds(*this);
}

void MachineRuntime::notify_of_tick_end() {
  for (TraceListener* listener : context().observers.listeners()) {
    listener->on_tick_end(context());
    listener->on_agent(context(), context().agent);
  }
}

void MachineRuntime::settle_and_deliver() {
  const ExactFloats exact;
  interpreter.settle();
  if (!state.mail.letters.empty()) run_mail_rounds(*this);
}

void MachineRuntime::interpret(void (Interpreter::*work)()) {
  const ExactFloats exact;
  (interpreter.*work)();
}

void MachineRuntime::interpret_tick() {
  const ExactFloats exact;
  state.mail.postponed = 0;
  interpreter.tick();
  if (!state.mail.letters.empty()) run_mail_rounds(*this);
  notify_of_tick_end();
}

bool MachineRuntime::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  if (state.status != Status::running) return false;
  if (options.after.count > 0) {
    queue_own_letter(events, options);
    return false;
  }
  if (busy_) {
    context().raise(events, options.from, options.with, true);
    return false;
  }
  const BusyScope busy{busy_};
  incoming_.assign(events);
  set_owner(owner);
  const bool handled = interpreter.receive(
      {.events = events, .keys = incoming_.keys(), .sender = options.from, .payload = &options.with, .is_mail = true});
  run_mail_rounds(*this);
  return handled;
}

void MachineRuntime::request(void* owner, const Target& target) {
  context().queue(Request{target});
  if (busy_) return;
  const ScopedFlag busy{busy_};
  set_owner(owner);
  settle_and_deliver();
}

}  // namespace stance::detail
