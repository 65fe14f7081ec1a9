#include "runtime/direct_run.hpp"

namespace stance::detail {

// The machine keeps the runtime for as long as it is busy.
MachineRuntime& DirectRun::runtime() {
  if (!has_runtime()) machine_.take_runtime(nullptr);
  MachineRuntime& runtime = *machine_.runtime_;
  runtime.context().agent.owner = static_cast<std::byte*>(owner_);
  if (event_ != nullptr) runtime.set_message(*event_);
  return runtime;
}

void DirectRun::end() {
  machine_.runtime_->context().message = nullptr;
  machine_.return_runtime_if_unused();
}

bool DirectRun::interpret_decision(Move& move) {
  const ExactFloats exact;
  const Target target = target_of(std::exchange(frame.decision, {Decision::Kind::open}));
  return runtime().interpreter.take_requested_move({target, frame.state}, move);
}

const DirectTick* DirectRun::settle() {
  MachineRuntime& own = runtime();
  if (own.context().has_queued_work()) {
    const ExactFloats exact;
    own.interpreter.settle();
  }
  const DirectTick& hooks = setup().ticks[own.context().agent.lane(0)];
  return hooks.has_only_hooks && own.state.kept.empty() && own.status() == Status::running ? &hooks : nullptr;
}

void DirectRun::interpret_states() {
  const ExactFloats exact;
  runtime().interpreter.tick_states();
  runtime().interpreter.settle();
}

void DirectRun::finish_tick(Rest rest) {
  MachineRuntime& own = runtime();
  if (rest != Rest::nothing || own.context().has_queued_work()) {
    const ExactFloats exact;
    own.interpreter.finish_routine(rest);
  }
  own.deliver_mail();
}

void DirectRun::finish_event() {
  MachineRuntime& own = runtime();
  if (!own.context().has_queued_work() && own.state.mail.letters.empty()) return;
  if (own.context().deferred_until) own.interpreter.keep_deferred_message(true);
  own.context().message = nullptr;
  own.settle_and_deliver();
}

}  // namespace stance::detail
