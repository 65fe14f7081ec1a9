// How a machine starts, and how it runs on the interpreter.
#include "runtime/machine_runtime.hpp"

#include <limits>

#include "runtime/lookup.hpp"

namespace stance::detail {

void MachineState::add_storage(Host& host) {
  mail.is_used = program().has_exact_names;
  if (program().has_exact_names) mail.event_table.add_chart(program());
  for (const SlotInfo& list : program().schema.lists()) agent(nullptr)[list.slot] = append(lists, {});
  shared.add(program(), options().rate, host);
}

void MachineState::clear() {
  if (mail.is_used) mail = {};
  lists.clear();
  entry.reset();
  kept.clear();
  shared = {};
}

void MachineRuntime::reserve(const Program& program) {
  interpreter.reserve(program);
  incoming_.reserve();
}

void MachineRuntime::attach(MachineData& data) {
  state.data = &data;
  if (!started()) return;
  context().game = state.options().game;
  interpreter.forget_code();
  interpreter.select(state.agent(nullptr));
}

void MachineRuntime::load_clock() {
  const MachineData& data = *state.data;
  context().clock = {started() ? state.options().rate : Clock{}.rate, data.dt, data.tick, data.now};
  state.clock = AgentClock::like(context().clock);
}

void MachineRuntime::store_clock() {
  state.data->tick = static_cast<std::uint32_t>(context().clock.tick);
  state.data->dt = context().clock.dt;
  state.data->now = context().clock.now;
}

bool MachineRuntime::is_needed() const {
  const ExecutionContext& own = interpreter.context;
  return is_kept_ || own.observers.was_used() || recorder != nullptr || has_reported() || own.has_queued_work() ||
         state.mail.is_used || !state.kept.empty() || !state.lists.empty() || !state.shared.empty() || state.entry ||
         state.clock != AgentClock::like(own.clock) || own.clock.tick >= std::numeric_limits<std::uint32_t>::max();
}

void MachineRuntime::copy(const MachineRuntime* other) {
  MachineData& data = *state.data;
  if (other != nullptr) {
    state = other->state;
    context().clock = other->interpreter.context.clock;
  } else {
    state.clear();
    load_clock();
  }
  attach(data);
  if (recorder != nullptr) recorder->on_replace();
}

void MachineRuntime::replace_state(MachineState&& new_state, const Clock& clock) {
  MachineData& data = *state.data = std::move(*new_state.data);
  state = std::move(new_state);
  context().clock = clock;
  attach(data);
  note_new_chart();
}

void MachineRuntime::note_new_chart() {
  if (recorder != nullptr) recorder->on_replace();
  const Program& program = state.program();
  if (program.game_warnings.empty() || program.has_warned_a_machine.exchange(true)) return;
  for (const Diagnostic& warning : program.game_warnings) report_once(warning);
}

void MachineRuntime::start(const OwnerAndChart& chart, MachineData&& data, const MachineOptions& options) {
  const BusyScope scope{state.data->is_busy};
  const std::optional<std::string> entry = std::move(state.entry);
  *state.data = std::move(data);
  state.clear();
  state.add_storage(*this);
  load_clock();
  attach(*state.data);
  note_new_chart();
  if (const std::optional<Diagnostic>& error = state.program().code.machine_error) return report(*error);
  set_owner(chart.owner);
  interpreter.initialize(stream_start(options.seed, options.stream), 1, {}, state.program().code);
  interpreter.start(entry ? find_state(state.program(), *entry, 0, *this) : missing);
  run_mail_rounds(*this);
  notify_of_tick_end();
}

void MachineRuntime::repair(void* owner, std::span<const Slot> fresh) {
  const BusyScope scope{state.data->is_busy};
  set_owner(owner);
  interpreter.repair(fresh, 1, {}, state.program().code);
  run_mail_rounds(*this);
}

void MachineRuntime::exit_states(void* owner, std::span<const StateIndex> states) {
  const BusyScope scope{state.data->is_busy};
  set_owner(owner);
  interpreter.exit_states(states);
}

void MachineRuntime::notify_of_tick_end() {
  if (!context().observers.tracers().empty()) context().observers.remove_finished_tracers();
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

void MachineRuntime::advance_clocks(double ticks, float dt) {
  state.clock.advance(context().clock, ticks, dt);
  context().clock.advance(ticks, dt);
  state.mail.postponed = 0;
}

void MachineRuntime::tick(void* owner, double ticks, float dt) {
  require(!busy(), "a Machine cannot be updated from inside its own hook");
  if (status() != Status::running) return;
  const BusyScope scope{state.data->is_busy};
  set_owner(owner);
  advance_clocks(ticks, dt);
  state.program().code.sees_others() ? tick_with_view() : interpreter.tick();
  deliver_mail();
  notify_of_tick_end();
}

bool MachineRuntime::submit(const Command& command, void* owner) {
  MachineRecorder* const listening = busy() ? nullptr : recorder.get();
  if (listening != nullptr) listening->before(owner);
  bool result = true;
  const auto stop = [&](command::Remove) {
    if (status() == Status::absent) return;
    context().queue_stop();
    settle_from_outside(owner);
  };
  std::visit(
      Overloaded{
          [&](command::Step) { tick(owner, 1, started() ? state.setup().fixed_dt : 0); },
          [&](command::Update update) { tick(owner, update.dt * context().clock.rate, static_cast<float>(update.dt)); },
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
  if (status() != Status::running) return false;
  if (const std::optional<Payload> fields =
          check_message(state.program(), events, options.with, state.options().payloads, *this))
    return receive(owner, events, {.after = options.after, .with = *fields, .from = options.from});
  if (options.after.count > 0) {
    queue_own_letter(events, options);
    return false;
  }
  if (busy()) {
    context().raise(events, options.from, options.with, true);
    return false;
  }
  const BusyScope scope{state.data->is_busy};
  incoming_.assign(events);
  set_owner(owner);
  const bool handled = interpreter.receive(
      {.events = events, .keys = incoming_.keys(), .sender = options.from, .payload = &options.with, .is_mail = true});
  run_mail_rounds(*this);
  return handled;
}

bool MachineRuntime::go(void* owner, const command::Go& go) {
  if (!started() || (status() == Status::absent && !busy())) {
    state.entry = go.state->name();
    return true;
  }
  const StateIndex target = find_state(state.program(), *go.state, 0, *this);
  if (target == missing || status() != Status::running) return false;
  context().queue(Request{{target, go.history}});
  settle_from_outside(owner);
  return true;
}

bool MachineRuntime::back(void* owner) {
  // Inside a hook the trail may be about to grow, so the request is judged when its turn comes.
  if (status() != Status::running || (!busy() && context().agent.previous_position(0) == missing)) return false;
  context().queue(Request{Target::previous()});
  settle_from_outside(owner);
  return true;
}

// Inside a hook it does nothing, since the machine settles after the hook.
void MachineRuntime::settle_from_outside(void* owner) {
  if (busy()) return;
  const ScopedFlag scope{state.data->is_busy};
  set_owner(owner);
  settle_and_deliver();
}

}  // namespace stance::detail
