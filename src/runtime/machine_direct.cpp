// A machine's tick and its simplest event, which are the two calls that a game makes most. Where the dispatch table
// allows, they call the hooks directly. All is inline here, because one more function call is measurably slower.
#include "base/floats.hpp"
#include "runtime/machine_runtime.hpp"

namespace stance::detail {

inline void MachineRuntime::call(const DirectHook& hook, Frame& frame) {
  frame.owner = context().agent.owner;
  frame.locals = context().agent.words + hook.locals;
  frame.state = hook.state;
  frame.dt = state.clock.dt;
  hook.run(hook.object, frame);
}

inline void MachineRuntime::take(const DirectMove& move) {
  const auto call_with_exact_floats = [&](const DirectHook& hook) {
    const ExactFloats exact;
    call(hook, frame_);
  };
  if (move.exit.run != nullptr) call_with_exact_floats(move.exit);
  if (move.from_stamp != missing) {
    Word* const words = context().agent.words;
    words[move.to_stamp] = 0;
    words[move.from_stamp] = next_stamp(context().agent);
  }
  if (move.action.run != nullptr) {
    *lane_ = move.lane_after_exit;
    call(move.action, frame_);
  }
  *lane_ = move.target;
  context().agent.wides[move.entry_time] = std::bit_cast<Wide>(state.clock.now);
  if (move.enter.run != nullptr) call_with_exact_floats(move.enter);
}

void MachineRuntime::take_decision() {
  const Request decision = std::exchange(decision_, {});
  const bool is_own_and_unobserved = decision.source != 0 && !context().observers.want_changes();
  if (const DirectMove* move = is_own_and_unobserved ? dispatch_->move_to(decision.target, decision.source) : nullptr) {
    return take(*move);
  }
  const ExactFloats exact;
  interpreter.take_requested_move(decision);
}

/// A back end for run_tick. It leaves to the interpreter whatever the dispatch table does not cover.
struct MachineRuntime::DirectBackend {
  MachineRuntime& machine;
  const DirectTick* hooks;  // of the active state
  bool has_called = false;  // Until a hook has run, the agent has nothing to settle and cannot have stopped.

  void tick_global_state() { update(hooks->global); }

  void settle(TickStage /*stage*/) {
    if (!has_called || !machine.context().has_queued_work()) return;
    machine.interpret(&Interpreter::run_settling_rounds);
    static constexpr DirectTick interpreted;
    hooks = machine.state.kept.empty() ? &machine.ticks_[*machine.lane_] : &interpreted;
  }

  void tick_states() {
    if (has_called && !hooks->has_only_hooks) {
      machine.interpret(&Interpreter::tick_states);
      return machine.interpret(&Interpreter::run_settling_rounds);
    }
    if (!has_called || machine.state.status == Status::running) update(hooks->own);
  }

  void update(const DirectHook& hook) {
    if (hook.run == nullptr) return;
    machine.call(hook, machine.update_frame_);
    has_called = true;
    if (!machine.decision_.target.changes_state()) return;
    machine.take_decision();
    hooks = &machine.ticks_[*machine.lane_];
  }
};

inline void MachineRuntime::tick(void* owner, double ticks, float dt) {
  require(!busy_, "a Machine cannot be updated from inside its own hook");
  if (state.status != Status::running) return;
  const ScopedFlag busy{busy_};
  set_owner(owner);
  DirectBackend direct{*this, &ticks_[*lane_]};
  if (!direct.hooks->has_only_hooks || !state.is_plain || !context().observers.listeners().empty())
    return interpret_tick(ticks, dt);
  context().clock.advance(ticks, dt);
  state.clock.now += ticks;
  state.clock.dt = dt;
  run_tick(direct);
  if (state.mail.letters.empty()) return;
  state.mail.postponed = 0;
  settle_and_deliver();
}

void MachineRuntime::finish_direct_event() {
  if (context().deferred_until) interpreter.keep_deferred_message(true);
  context().message = nullptr;
  settle_and_deliver();
}

inline bool MachineRuntime::send(void* owner, const Event& event) {
  const bool can_move_directly = !busy_ && state.status == Status::running && state.is_plain &&
                                 !context().observers.want_changes() && recorder == nullptr;
  const DirectMove* move = can_move_directly ? dispatch_->move_for(event, *lane_) : nullptr;
  if (move == nullptr) return send(owner, {&event, 1}, no_options_);
  const ScopedFlag busy{busy_};
  direct_message_.events = {&event, 1};
  context().message = &direct_message_;
  set_owner(owner);
  take(*move);
  if (context().has_queued_work() || !state.mail.letters.empty()) finish_direct_event();
  context().message = nullptr;
  return true;
}

void MachineRuntime::tick(void* owner, const Command& command) {
  const auto* update = std::get_if<command::Update>(&command.action);
  if (update == nullptr) return tick(owner, 1, state.fixed_dt);
  tick(owner, update->dt * context().clock.rate, static_cast<float>(update->dt));
}

void MachineCore::tick(void* owner) {
  if (runtime_ == nullptr) return;
  if (runtime_->recorder == nullptr) return runtime_->tick(owner, 1, runtime_->state.fixed_dt);
  runtime_->submit({{}, command::Step{}}, owner);
}

void MachineCore::update(void* owner, double dt) {
  require(dt >= 0 && is_finite(dt), "dt must be finite, and 0 or more");
  if (runtime_ == nullptr) return;
  if (runtime_->recorder == nullptr)
    return runtime_->tick(owner, dt * runtime_->context().clock.rate, static_cast<float>(dt));
  runtime_->submit({{}, command::Update{dt}}, owner);
}

bool MachineCore::send(void* owner, const Event& event) { return runtime_ != nullptr && runtime_->send(owner, event); }

}  // namespace stance::detail
