#include "runtime/machine_runtime.hpp"

#include <utility>

#include "runtime/lookup.hpp"

namespace stance::detail {

void MachineRuntime::copy(const MachineRuntime& other) {
  // With the same setup the vectors keep their sizes, and so their places.
  const bool stays_put = life_.setup == other.life_.setup;
  life_ = other.life_;
  turn().clock = other.stepper_.clock();
  if (!stays_put && started()) move_in();
}

void MachineRuntime::move_in() {
  turn().game = life_.options().game;
  stepper_.evaluator().unbind();
  stepper_.select(agent(nullptr));
  shortcuts_ = &life_.program().shortcuts;
  updates_ = shortcuts_->updates.data();
  lane_ = &turn().agent.lane(0);
}

Life MachineRuntime::blank_life(const OwnerAndChart& part, MachineOptions&& options) {
  require(part.program != nullptr, "a Machine cannot run a chart that was moved from");
  const Clock clock = Clock::at_rate(options.rate);
  Life life;
  life.setup = std::make_shared<Life::Setup>(
      Life::Setup{part.program, std::move(options), work_out_constants(*part.program, clock, *this)});
  life.owner_offset = static_cast<std::byte*>(part.chart_owner) - static_cast<std::byte*>(part.owner);
  life.fixed_dt = clock.dt;
  if (part.program->is_statechart) life.signals.learn(*part.program);
  life.words.resize(part.program->words);
  life.wides.resize(part.program->wides);
  return life;
}

void MachineRuntime::take_up(Life&& life, const Clock& clock) {
  life_ = std::move(life);
  turn().clock = clock;
  move_in();
}

void MachineRuntime::start(const OwnerAndChart& part, MachineOptions&& options) {
  require(!busy_, "a Machine cannot be started from inside its own hook");
  const Running busy{busy_};
  const std::optional<std::string> entry = std::move(life_.entry);
  const Clock clock = Clock::at_rate(options.rate);
  take_up(blank_life(part, std::move(options)), clock);
  select(part.owner);
  stepper_.prepare(stream_start(life_.options().seed, life_.options().stream), 1, {}, life_.program().code);
  stepper_.start(entry ? find_state(life_.program(), *entry, 0, *this) : missing);
  deliver_due_mail();
  show_to_probes();
}

void MachineRuntime::show_to_probes() {
  for (Probe* probe : observers().probes()) {
    probe->end_tick(turn());
    probe->sample(turn(), turn().agent);
  }
}

void MachineRuntime::mend(void* owner, std::span<const Slot> fresh) {
  const Running busy{busy_};
  select(owner);
  stepper_.mend(fresh, 1, {}, life_.program().code);
  deliver_due_mail();
}

void MachineRuntime::finish_tick(void* owner, StateIndex ticked) {
  const ExactFloats exact;
  life_.postponed = 0;
  select(owner);
  if (ticked == missing) {
    stepper_.tick();
  } else {
    stepper_.obey(std::exchange(decision_, {}));
    stepper_.settle();
    if (ticked == 0) stepper_.tick_states();
  }
  if (!life_.letters.empty()) deliver_due_mail();
  show_to_probes();
}

void MachineRuntime::tie_up(void* owner) {
  const ExactFloats exact;
  select(owner);
  stepper_.settle();
  deliver_due_mail();
}

bool MachineRuntime::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  if (life_.status != Status::running) return false;
  if (options.after.count > 0) {
    keep_from_code(events, options);
    return false;
  }
  if (busy_) {
    turn().raise(events, options.from, options.with, true);
    return false;
  }
  const Running busy{busy_};
  incoming_.assign(events);
  select(owner);
  const bool handled = stepper_.receive(
      {.events = events, .keys = incoming_.keys(), .sender = options.from, .payload = &options.with, .is_mail = true});
  deliver_due_mail();
  return handled;
}

void MachineRuntime::request(void* owner, const Request& request) {
  turn().requests.push_back(request);
  if (busy_) return;
  const ScopedFlag busy{busy_};
  tie_up(owner);
}

}  // namespace stance::detail
