// How a machine starts, ticks and takes events.
#include "runtime/machine_runtime.hpp"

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
  // With the same setup the vectors keep their sizes, and so their addresses.
  const bool keeps_addresses = state.setup == other.state.setup;
  state = other.state;
  context().clock = other.interpreter.context.clock;
  if (!keeps_addresses && started()) attach_state();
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
  ticks_ = dispatch_->ticks.data();
  lane_ = &context().agent.lane(0);
}

void MachineRuntime::start(const OwnerAndChart& chart, MachineOptions&& options) {
  require(!busy_, "a Machine cannot be started from inside its own hook");
  const BusyScope busy{busy_};
  const std::optional<std::string> entry = std::move(state.entry);
  const Clock clock = Clock::at_rate(options.rate);
  replace_state({chart, std::move(options), *this}, clock);
  select(chart.owner);
  interpreter.initialize(stream_start(state.options().seed, state.options().stream), 1, {}, state.program().code);
  interpreter.start(entry ? find_state(state.program(), *entry, 0, *this) : missing);
  run_mail_rounds(*this);
  notify_of_tick_end();
}

void MachineRuntime::repair(void* owner, std::span<const Slot> fresh) {
  const BusyScope busy{busy_};
  select(owner);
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

/// A back end for run_tick, for a state whose tick is only `update` hooks. It calls them through the dispatch table,
/// and leaves everything else to the interpreter.
class MachineRuntime::DirectTick {
 public:
  explicit DirectTick(MachineRuntime& machine) : machine_(machine) {}

  void tick_global_state() { call(machine_.ticks_[*machine_.lane_].global); }

  void settle(TickStage /*stage*/) {
    if (machine_.context().has_queued_work()) interpret([](Interpreter& interpreter) { interpreter.settle(); });
  }

  void tick_states() {
    const DispatchTable::Tick& tick = machine_.ticks_[*machine_.lane_];
    if (!tick.is_whole) return interpret([](Interpreter& interpreter) { interpreter.tick_states(); });
    if (machine_.state.status == Status::running) call(tick.own);
  }

 private:
  template <class Work>
  void interpret(Work work) {
    const ExactFloats exact;
    work(machine_.interpreter);
  }

  void call(const DispatchTable::Hook& hook) {
    if (hook.run == nullptr) return;
    machine_.frame_.locals = machine_.context().agent.words + hook.locals;
    machine_.frame_.state = hook.state;
    hook.run(hook.object, machine_.frame_);
    if (!machine_.decision_.target.changes_state()) return;
    interpret([&](Interpreter& interpreter) { interpreter.obey(std::exchange(machine_.decision_, {})); });
  }

  MachineRuntime& machine_;
};

inline void MachineRuntime::tick(void* owner, double ticks, float dt) {
  require(!busy_, "a Machine cannot be updated from inside its own hook");
  if (state.status != Status::running) return;
  const ScopedFlag busy{busy_};
  Clock& clock = context().clock;
  ++clock.tick;
  clock.now += ticks;
  frame_.dt = clock.dt = dt;
  select(owner);
  frame_.owner = context().agent.owner;
  state.mail.postponed = 0;
  if (ticks_[*lane_].is_whole && context().observers.listeners().empty()) {
    DirectTick direct{*this};
    run_tick(direct);
    if (!state.mail.letters.empty()) settle_and_deliver();
    return;
  }
  const ExactFloats exact;
  interpreter.tick();
  if (!state.mail.letters.empty()) run_mail_rounds(*this);
  notify_of_tick_end();
}

// Where the dispatch table knows the move, no rule needs to be tried.
inline bool MachineRuntime::send(void* owner, const Event& event) {
  const bool is_quiet = !busy_ && state.status == Status::running && !context().observers.want_changes();
  const Move* move = is_quiet ? dispatch_->move_for(key_of(event), *lane_) : nullptr;
  if (move == nullptr) return send(owner, {&event, 1}, no_options_);
  const BusyScope busy{busy_};
  select(owner);
  direct_message_.events = {&event, 1};
  context().message = &direct_message_;
  run_moves(interpreter, {move, 1}, {move, 1});
  context().message = nullptr;
  if (context().has_queued_work() || !state.mail.letters.empty()) settle_and_deliver();
  return true;
}

bool MachineRuntime::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  if (state.status != Status::running) return false;
  if (options.after.count > 0) {
    keep(events, options);
    return false;
  }
  if (busy_) {
    context().raise(events, options.from, options.with, true);
    return false;
  }
  const BusyScope busy{busy_};
  incoming_.assign(events);
  select(owner);
  const bool handled = interpreter.receive(
      {.events = events, .keys = incoming_.keys(), .sender = options.from, .payload = &options.with, .is_mail = true});
  run_mail_rounds(*this);
  return handled;
}

void MachineRuntime::request(void* owner, const Target& target) {
  context().requests.push_back({target});
  if (busy_) return;
  const ScopedFlag busy{busy_};
  select(owner);
  settle_and_deliver();
}

// These calls of MachineCore are here, so that the functions above are inlined into them.

void MachineCore::tick(void* owner) {
  if (runtime_ != nullptr) runtime_->tick(owner, 1, runtime_->state.fixed_dt);
}

void MachineCore::update(void* owner, double dt) {
  require(dt >= 0 && std::isfinite(dt), "dt must be finite, and 0 or more");
  if (runtime_ != nullptr) runtime_->tick(owner, dt * runtime_->context().clock.rate, static_cast<float>(dt));
}

bool MachineCore::send(void* owner, const Event& event) { return runtime_ != nullptr && runtime_->send(owner, event); }

}  // namespace stance::detail
