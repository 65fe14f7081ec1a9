// How a machine starts, and how it runs on the interpreter.
#include "runtime/machine_runtime.hpp"

#include <algorithm>

#include "runtime/lookup.hpp"

namespace stance::detail {

MachineState::MachineState(const OwnerAndChart& chart, MachineOptions&& options, Host& host) {
  require(chart.program != nullptr, "a Machine cannot run a chart that was moved from");
  fixed_dt = Clock::at_rate(options.rate).dt;
  clock.dt = fixed_dt;
  std::vector<Word> constants = evaluate_constants(*chart.program, options.rate, host);
  setup = std::make_shared<Setup>(Setup{chart.program, std::move(options), std::move(constants)});
  owner_offset = static_cast<std::byte*>(chart.chart_owner) - static_cast<std::byte*>(chart.owner);
  if (program().has_exact_names) mail.event_table.add_chart(program());
  words.resize(program().schema.words);
  wides.resize(program().schema.wides);
  for (const SlotInfo& list : program().schema.lists()) words[list.slot] = append(lists, {});
  shared.add(program(), setup->options.rate, host);
}

void MachineRuntime::copy(const MachineRuntime& other) {
  context().clock = other.interpreter.context.clock;
  if (started() && state.setup == other.state.setup) {
    // This is a rollback. The arrays have the same sizes, so all that points into them stays valid.
    std::copy(other.state.words.begin(), other.state.words.end(), state.words.begin());
    std::copy(other.state.wides.begin(), other.state.wides.end(), state.wides.begin());
    std::copy(other.state.lists.begin(), other.state.lists.end(), state.lists.begin());
    state.status = other.state.status;
    state.clock = other.state.clock;
    if (!state.is_plain || !other.state.is_plain) state.kept = other.state.kept;
    state.is_plain = other.state.is_plain;
    if (state.entry || other.state.entry) state.entry = other.state.entry;
    state.mail = other.state.mail;
    if (!state.shared.empty()) state.shared = other.state.shared;
  } else {
    state = other.state;
    if (started()) attach_state();
  }
  if (recorder != nullptr) recorder->on_replace();
}

void MachineRuntime::replace_state(MachineState&& new_state, const Clock& clock) {
  state = std::move(new_state);
  context().clock = clock;
  note_if_plain();
  attach_state();
  if (recorder != nullptr) recorder->on_replace();
  const Program& program = state.program();
  if (program.game_warnings.empty() || program.has_warned_a_machine.exchange(true)) return;
  for (const Diagnostic& warning : program.game_warnings) report_once(warning);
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
  if (const std::optional<Diagnostic>& error = state.program().code.machine_error) return report(*error);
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

void MachineRuntime::exit_states(void* owner, std::span<const StateIndex> states) {
  const BusyScope busy{busy_};
  set_owner(owner);
  interpreter.exit_states(states);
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

void MachineRuntime::note_if_plain() {
  state.is_plain =
      state.clock.timescale == 1 && state.clock.frozen_until == 0 && !state.clock.misses_tick && state.kept.empty();
}

void MachineRuntime::interpret_tick(double ticks, float dt) {
  const ExactFloats exact;
  state.clock.advance(context().clock, ticks, dt);
  context().clock.advance(ticks, dt);
  state.mail.postponed = 0;
  state.program().code.sees_others() ? tick_with_view() : interpreter.tick();
  if (!state.mail.letters.empty()) run_mail_rounds(*this);
  note_if_plain();
  notify_of_tick_end();
}

bool MachineRuntime::submit(const Command& command, void* owner) {
  MachineRecorder* const listening = busy_ ? nullptr : recorder.get();
  if (listening != nullptr) listening->before(owner);
  bool result = true;
  const auto stop = [&](command::Remove) {
    if (state.status == Status::absent) return;
    context().queue_stop();
    settle_from_outside(owner);
  };
  std::visit(
      Overloaded{
          [&](command::Step) { tick(owner, command); },
          [&](command::Update) { tick(owner, command); },
          [&](const command::Send& send) { result = receive(owner, send.events, *send.options); },
          [&](const command::Cancel& mail) { cancel(mail.set, std::nullopt); },
          [&](const command::Go& request) { result = go(owner, request); },
          [&](command::Back) { result = back(owner); },
          [&](command::Set set) {
            Agent agent = state.agent(owner);
            result = write_named(agent, *set.variable, *set.value, context().clock, *this);
          },
          [&](const command::ChangeClock& change) { change_clock(context().agent, change, context().clock, *this); },
          stop,
          [](const auto& /*other*/) { fail("this command needs a World"); },
      },
      command.action);
  if (listening != nullptr) listening->after(command);
  return result;
}

bool MachineRuntime::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  if (recorder == nullptr) return receive(owner, events, options);
  const Recipient itself{AgentId{}};
  return submit({options.from, command::Send{&itself, events, &options}}, owner);
}

bool MachineRuntime::receive(void* owner, std::span<const Event> events, const SendOptions& options) {
  if (state.status != Status::running) return false;
  if (const std::optional<Payload> fields =
          check_message(state.program(), events, options.with, state.options().payloads, *this))
    return receive(owner, events, {.after = options.after, .with = *fields, .from = options.from});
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

bool MachineRuntime::go(void* owner, const command::Go& go) {
  if (!started() || (state.status == Status::absent && !busy_)) {
    state.entry = go.state->name();
    return true;
  }
  const StateIndex target = find_state(state.program(), *go.state, 0, *this);
  if (target == missing || state.status != Status::running) return false;
  context().queue(Request{{target, go.history}});
  settle_from_outside(owner);
  return true;
}

bool MachineRuntime::back(void* owner) {
  // Inside a hook the trail may be about to grow, so the request is judged when its turn comes.
  if (state.status != Status::running || (!busy_ && context().agent.previous_position(0) == missing)) return false;
  context().queue(Request{Target::previous()});
  settle_from_outside(owner);
  return true;
}

// Inside a hook it does nothing, since the machine settles after the hook.
void MachineRuntime::settle_from_outside(void* owner) {
  if (busy_) return;
  const ScopedFlag busy{busy_};
  set_owner(owner);
  settle_and_deliver();
}

}  // namespace stance::detail
