// A machine's tick and its simplest event, which are the two calls that a game makes most. Where the dispatch table
// allows, they call the hooks directly. All is inline here, since at a few nanoseconds another call would show.
#include "runtime/machine_runtime.hpp"

namespace stance::detail {

/// A back end for run_tick. It leaves to the interpreter whatever the dispatch table does not cover.
class MachineRuntime::DirectBackend {
 public:
  DirectBackend(MachineRuntime& machine, void* owner) : machine_(machine), agent_(machine.context().agent) {
    machine.select(owner);
    machine.frame_.owner = agent_.owner;
  }

  bool can_tick() const { return tick_->is_whole; }
  void tick_global_state() { update(tick_->global); }

  void settle(TickStage /*stage*/) {
    if (!machine_.context().has_queued_work()) return;
    machine_.interpret(&Interpreter::run_settling_rounds);
    note_change();
  }

  void tick_states() {
    if (!can_tick()) return machine_.interpret(&Interpreter::tick_states);
    if (machine_.state.status == Status::running) update(tick_->own);
  }

  void take(const DirectMove& move) {
    call_with_exact_floats(move.exit);
    if (move.from_stamp != missing) push_trail(agent_, move.from_stamp, move.to_stamp);
    if (move.action.run != nullptr) {
      *machine_.lane_ = move.between;
      call(move.action, nullptr);
    }
    *machine_.lane_ = move.target;
    agent_.wides[move.entry_time] = std::bit_cast<Wide>(machine_.context().clock.now);
    call_with_exact_floats(move.enter);
  }

 private:
  void call(const DirectHook& hook, Request* decision) {
    machine_.frame_.locals = agent_.words + hook.locals;
    machine_.frame_.decision = decision;
    machine_.frame_.state = hook.state;
    machine_.frame_.dt = machine_.context().clock.dt;
    hook.run(hook.object, machine_.frame_);
  }

  void call_with_exact_floats(const DirectHook& hook) {
    if (hook.run == nullptr) return;
    const ExactFloats exact;
    call(hook, nullptr);
  }

  void update(const DirectHook& hook) {
    if (hook.run == nullptr) return;
    Request& decision = machine_.decision_;
    call(hook, &decision);
    if (!decision.target.changes_state()) return;
    const bool is_own_and_quiet = decision.source != 0 && !machine_.context().observers.want_changes();
    const DirectMove* move = is_own_and_quiet ? machine_.dispatch_->move_to(decision.target, decision.source) : nullptr;
    move != nullptr ? take(*move) : machine_.obey_decision();
    decision.target = {};
    note_change();
  }

  void note_change() { tick_ = &machine_.ticks_[*machine_.lane_]; }

  MachineRuntime& machine_;
  const Agent& agent_;
  const DirectTick* tick_ = &machine_.ticks_[*machine_.lane_];
};

inline void MachineRuntime::tick(void* owner, double ticks, float dt) {
  require(!busy_, "a Machine cannot be updated from inside its own hook");
  if (state.status != Status::running) return;
  const ScopedFlag busy{busy_};
  Clock& clock = context().clock;
  ++clock.tick;
  clock.now += ticks;
  clock.dt = dt;
  DirectBackend direct{*this, owner};
  if (!direct.can_tick() || !context().observers.listeners().empty() || state.mail.postponed > 0)
    return interpret_tick();
  run_tick(direct);
  if (!state.mail.letters.empty()) settle_and_deliver();
}

inline bool MachineRuntime::send(void* owner, const Event& event) {
  const bool is_quiet = !busy_ && state.status == Status::running && !context().observers.want_changes();
  const DirectMove* move = is_quiet ? dispatch_->move_for(event, *lane_) : nullptr;
  if (move == nullptr) return send(owner, {&event, 1}, no_options_);
  const ScopedFlag busy{busy_};
  direct_message_.events = {&event, 1};
  context().message = &direct_message_;
  DirectBackend{*this, owner}.take(*move);
  context().message = nullptr;
  if (context().has_queued_work() || !state.mail.letters.empty()) settle_and_deliver();
  return true;
}

void MachineCore::tick(void* owner) {
  if (runtime_ != nullptr) runtime_->tick(owner, 1, runtime_->state.fixed_dt);
}

void MachineCore::update(void* owner, double dt) {
  require(dt >= 0 && std::isfinite(dt), "dt must be finite, and 0 or more");
  if (runtime_ != nullptr) runtime_->tick(owner, dt * runtime_->context().clock.rate, static_cast<float>(dt));
}

bool MachineCore::send(void* owner, const Event& event) { return runtime_ != nullptr && runtime_->send(owner, event); }

}  // namespace stance::detail
