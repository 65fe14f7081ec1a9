// A machine's tick and its simplest event, which are the two calls that a game makes most. Where the dispatch table
// allows, they need no interpreter. Each takes only a few nanoseconds, so one more call or store is measurably slower.
//
// On many processors, a load waits until the addresses of all earlier stores are known. So this code keeps addresses
// in registers, and reads what it needs before it writes.
#include <limits>

#include "base/inlining.hpp"
#include "runtime/direct_run.hpp"
#include "runtime/routine_runner.hpp"

namespace stance::detail {

namespace {

/// Calls hooks and takes moves, and keeps the machine busy. No hook sees this object, so it can stay in registers.
struct HookCaller {
  HookCaller(DirectRun& its_run, MachineCore& its_machine, Byte* its_slots, void* its_owner)
      : run(its_run),
        machine(its_machine),
        slots(its_slots),
        owner(its_owner),
        busy(DirectRun::data_of(machine).is_busy) {}

  DirectRun& run;
  MachineCore& machine;
  Byte* slots;
  void* owner;
  ScopedFlag busy;

  bool has_runtime() const { return DirectRun::runtime_of(machine).has_runtime(); }

  /// A hook may throw an exception, so the machine must not point to a state that it may have left.
  void forget_tick() const {
    if (!has_runtime()) DirectRun::runtime_of(machine).set_tick(nullptr);
  }

  void call(const DirectHook& hook) const {
    run.frame.locals = slots + hook.locals;
    run.frame.state = hook.state;
    hook.run(hook.object, run.frame, owner);
  }

  void take(const DirectMove& move) const {
    run.frame.decision = {};
    if (move.exit.run != nullptr) call(move.exit);
    const DirectHook action = move.action;
    Byte* const lane = slots + move.lane;
    if (move.stamps != missing) push_stamp(slots + move.stamps, move.stamp_count, move.from_stamp, move.to_stamp);
    if (action.run != nullptr) {
      store(lane, move.lane_after_exit);
      forget_tick();
      call(action);
    }
    RuntimeOrTick& runtime = DirectRun::runtime_of(machine);
    double now = DirectRun::data_of(machine).now;
    if (runtime.has_runtime()) [[unlikely]] {
      now = run.now();
    } else {
      runtime.set_tick(move.next_tick);
    }
    Byte* const entry_time = slots + move.entry_time;
    store(lane, move.target);
    store(entry_time, now);
    if (move.enter.run != nullptr) call(move.enter);
  }

  void open_decision(const MachineSetup& setup) const {
    run.frame.states = setup.states;
    run.frame.decision = {Decision::Kind::open};
  }
  bool has_decided() const { return run.frame.decision.kind != Decision::Kind::open; }

  /// Takes the move that the innermost state's own hook has asked for. Returns false if the interpreter must do that.
  bool try_to_take_decision(const DirectTick& tick) const {
    const DirectMove* move = has_runtime() && run.wants_changes() ? nullptr : tick.move_to(run.frame.decision);
    if (move == nullptr) [[unlikely]]
      return false;
    take(*move);
    return true;
  }
};

/// A back end for run_tick, for a state whose tick has only hooks.
struct HookBackend : HookCaller {
  const DirectTick* hooks;  // of the active state. It is null if the interpreter must go on.

  void tick_global_state() {
    if (hooks->global.run == nullptr) return;
    call(hooks->global);
    if (has_decided()) [[unlikely]]
      interpret_decision();
  }

  void settle(TickStage stage) {
    if (!has_runtime()) [[likely]]
      return;
    if (stage == TickStage::first_settling) hooks = run.settle();
    if (stage == TickStage::last_settling) run.finish_tick(Rest::nothing);
  }

  void tick_states() {
    if (hooks == nullptr) return run.interpret_states();
    if (hooks->own.run == nullptr) return;
    call(hooks->own);
    if (has_decided() && !try_to_take_decision(*hooks)) interpret_decision();
  }

  void interpret_decision() { interpret(run); }
  STANCE_NEVER_INLINE static void interpret(DirectRun& run) {
    Move move;
    run.interpret_decision(move);
  }
};

void* chart_owner(const MachineSetup& setup, void* owner) {
  return static_cast<std::byte*>(owner) + setup.owner_offset;
}

// In the functions below, `owner` is the chart's.
STANCE_INLINE_ALL void tick_hooks(MachineCore& machine, void* owner, float dt, Byte* slots, const DirectTick& tick) {
  DirectRun run{machine, owner, dt};
  HookBackend backend{{run, machine, slots, owner}, &tick};
  backend.open_decision(*DirectRun::data_of(machine).setup());
  run_tick(backend);
}

struct RoutineWithHooks : RoutineCall {
  const HookCaller* caller;
  const DirectTick* tick;
};

Rest perform_step(RoutineCall& call, std::uint32_t number) {
  const HookCaller& caller = *static_cast<RoutineWithHooks&>(call).caller;
  const DirectTick& tick = *static_cast<RoutineWithHooks&>(call).tick;
  DirectRun& run = caller.run;
  const Step& step = tick.routine->steps[number];
  if (step.kind == Step::Kind::leave_if_queued && !run.has_runtime()) return Rest::next_step;
  if (step.kind != Step::Kind::hook) return run.runtime().interpreter.perform(step);
  const Rule& rule = run.setup().program.rules[step.rule];
  caller.open_decision(run.setup());
  caller.call(direct_hook(run.setup().program, rule.hook));
  const bool has_decided = caller.has_decided();
  if (!has_decided && !run.has_runtime()) return Rest::next_step;
  const bool is_innermost = rule.state == load<Word>(caller.slots + run.setup().lane_offset);
  if (has_decided && is_innermost && caller.try_to_take_decision(tick)) return Rest::last_settling;
  Move move;
  const bool is_chosen = has_decided && run.interpret_decision(move);
  return run.runtime().interpreter.after_step(rule, is_chosen, move);
}

RoutineData prepare_call(MachineData& data, Byte* slots, void* owner, RoutineCall& call) {
  MachineSetup& setup = *data.setup();
  call.time = {data.now, setup.options.rate, data.dt};
  return {setup.constants.data(), slots, slots + setup.wides_offset, owner};
}

// A routine may have changed the state.
void note_next_tick(MachineCore& machine, const Byte* slots) {
  const MachineSetup& setup = *DirectRun::data_of(machine).setup();
  DirectRun::runtime_of(machine).set_tick(setup.ticks + load<Word>(slots + setup.lane_offset));
}

STANCE_NEVER_INLINE void tick_routine_with_hooks(MachineCore& machine, MachineData& data, void* owner,
                                                 const DirectTick& tick) {
  DirectRun run{machine, owner, data.dt};
  const HookCaller caller{run, machine, data.slots(), owner};
  caller.forget_tick();
  RoutineWithHooks call;
  call.perform = perform_step;
  call.caller = &caller;
  call.tick = &tick;
  const Rest rest = run_routine(*tick.routine, prepare_call(data, caller.slots, owner, call), call);
  if (!run.has_runtime()) note_next_tick(machine, caller.slots);
  if (run.has_runtime() || rest == Rest::first_settling ||
      (rest == Rest::last_settling && run.setup().program.has_always))
    run.finish_tick(rest);
}

STANCE_NEVER_INLINE void finish_routine(MachineCore& machine, MachineData& data, void* owner, Rest rest) {
  DirectRun run{machine, owner, data.dt};
  const ScopedFlag busy{data.is_busy};
  run.finish_tick(rest);
}

STANCE_NEVER_INLINE STANCE_INLINE_ALL void tick_routine(MachineCore& machine, void* owner, Byte* slots,
                                                        const DirectTick& tick) {
  MachineData& data = DirectRun::data_of(machine);
  if (tick.routine->performs) return tick_routine_with_hooks(machine, data, owner, tick);
  RoutineCall call;
  const Rest rest = run_routine(*tick.routine, prepare_call(data, slots, owner, call), call);
  rest == Rest::nothing ? note_next_tick(machine, slots) : finish_routine(machine, data, owner, rest);
}

STANCE_NEVER_INLINE STANCE_INLINE_ALL void tick_plain_kernel(MachineCore& machine, void* owner, Byte* slots,
                                                             const DirectTick& tick) {
  MachineData& data = DirectRun::data_of(machine);
  RoutineCall call;
  set_bases(prepare_call(data, slots, owner, call), call);
  const Rest rest = tick.plain_kernel(call, tick.arguments);
  rest == Rest::nothing ? note_next_tick(machine, slots) : finish_routine(machine, data, owner, rest);
}

bool can_tick_directly(const DirectTick* tick, const MachineData& data) {
  return tick != nullptr && (tick->has_only_hooks || tick->routine != nullptr) && !data.is_busy &&
         data.tick < std::numeric_limits<std::uint32_t>::max();
}

}  // namespace

// Returns null unless the machine runs, and has no runtime.
const DirectTick* MachineCore::find_tick() {
  if (runtime_.has_runtime() || data_.status != Status::running || data_.is_busy) return nullptr;
  note_next_tick(*this, data_.slots());
  return runtime_.tick();
}

// `dt` is null for a tick of the fixed length.
inline void MachineCore::tick(void* owner, const double* dt) {
  const DirectTick* const tick = runtime_.tick();
  // With a branch in place of a sum, a hook need not wait for the offset.
  if (!can_tick_directly(tick, data_) || data_.setup()->owner_offset != 0) [[unlikely]]
    return find_tick_and_run(owner, dt);
  start_tick(owner, dt, *tick, data_.slots());
}

STANCE_NEVER_INLINE void MachineCore::find_tick_and_run(void* owner, const double* dt) {
  const DirectTick* const tick = find_tick();
  if (!can_tick_directly(tick, data_))
    return tick_with_runtime(owner, dt == nullptr ? std::nullopt : std::optional{*dt});
  start_tick(chart_owner(*data_.setup(), owner), dt, *tick, data_.slots());
}

inline void MachineCore::start_tick(void* owner, const double* dt, const DirectTick& tick, Byte* slots) {
  const MachineSetup& setup = *data_.setup();
  ++data_.tick;
  data_.dt = dt == nullptr ? setup.fixed_dt : static_cast<float>(*dt);
  data_.now += dt == nullptr ? 1 : *dt * setup.options.rate;
  if (tick.has_only_hooks) return tick_hooks(*this, owner, data_.dt, slots, tick);
  tick.plain_kernel != nullptr ? tick_plain_kernel(*this, owner, slots, tick) : tick_routine(*this, owner, slots, tick);
}

void MachineCore::tick(void* owner) { tick(owner, nullptr); }

void MachineCore::update(void* owner, double dt) {
  require(dt >= 0 && is_finite(dt), "dt must be finite, and 0 or more");
  tick(owner, &dt);
}

STANCE_NEVER_INLINE void MachineCore::tick_with_runtime(void* owner, std::optional<double> dt) {
  if (!started()) return;
  const BorrowedRuntime runtime{*this};
  const MachineSetup& setup = *data_.setup();
  const DirectTick& tick = setup.ticks[runtime->context().agent.lane(0)];
  if (!tick.has_only_hooks || !runtime->can_run_directly() || !runtime->context().observers.listeners().empty()) {
    runtime->submit(dt ? Command{{}, command::Update{*dt}} : Command{{}, command::Step{}}, owner);
    return;
  }
  runtime->advance_clocks(dt ? *dt * setup.options.rate : 1, dt ? static_cast<float>(*dt) : setup.fixed_dt);
  tick_hooks(*this, chart_owner(setup, owner), runtime->state.clock.dt, data_.slots(), tick);
}

STANCE_NEVER_INLINE bool MachineCore::interpret_event(void* owner, const Event& event) {
  return send(owner, {&event, 1}, {});
}

inline bool MachineCore::take_event(void* owner, const Event& event, const DirectTick& tick, float dt) {
  const MachineSetup& setup = *data_.setup();
  const DirectMove* move = tick.move_for(setup.events, event);
  if (move == nullptr) [[unlikely]]
    return interpret_event(owner, event);
  owner = chart_owner(setup, owner);
  DirectRun run{*this, owner, dt, &event};
  const HookCaller caller{run, *this, data_.slots(), owner};
  caller.take(*move);
  if (caller.has_runtime()) [[unlikely]]
    run.finish_event();
  return true;
}

STANCE_NEVER_INLINE bool MachineCore::find_tick_and_send(void* owner, const Event& event) {
  if (const DirectTick* tick = find_tick()) return take_event(owner, event, *tick, data_.dt);
  if (!runtime_.has_runtime() || !runtime_->can_run_directly() || runtime_->context().observers.want_changes())
    return interpret_event(owner, event);
  return take_event(owner, event, data_.setup()->ticks[agent(nullptr).lane(0)], runtime_->state.clock.dt);
}

STANCE_INLINE_ALL bool MachineCore::send(void* owner, const Event& event) {
  const DirectTick* const tick = runtime_.tick();
  if (tick == nullptr || data_.is_busy) [[unlikely]]
    return find_tick_and_send(owner, event);
  return take_event(owner, event, *tick, data_.dt);
}

}  // namespace stance::detail
