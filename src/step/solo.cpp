#include "step/solo.hpp"

#include <utility>

#include "step/lookup.hpp"

namespace stance::detail {

void Solo::copy(const Solo& other) {
  life_ = other.life_;
  turn().clock = other.stepper_.clock();
  if (started()) move_in();
}

void Solo::move_in() {
  turn().game = life_.options.game;
  stepper_.evaluator().unbind();
  stepper_.select(agent(nullptr));
  shortcuts_ = &life_.program->shortcuts;
  updates_ = shortcuts_->updates.data();
  lane_ = &turn().agent.lane(0);
}

Agent Solo::agent(void* owner) {
  void* chart_owner = owner == nullptr ? nullptr : static_cast<std::byte*>(owner) + life_.owner_offset;
  return {life_.program.get(), life_.constants.data(), life_.words.data(), life_.wides.data(), 1,
          &life_.status,       life_.options.id,       chart_owner};
}

void Solo::start(void* owner, void* chart_owner, std::shared_ptr<const Program> program, MachineOptions&& options) {
  require(!busy_, "a Machine cannot be started from inside its own hook");
  const ScopedFlag busy{busy_};
  const std::optional<std::string> entry = std::move(life_.entry);
  life_ = {};
  life_.program = std::move(program);
  life_.options = std::move(options);
  life_.owner_offset = static_cast<std::byte*>(chart_owner) - static_cast<std::byte*>(owner);
  life_.words.resize(life_.program->words);
  life_.wides.resize(life_.program->wides);
  turn().clock = Clock::at_rate(life_.options.rate);
  life_.fixed_dt = turn().clock.dt;
  life_.constants = work_out_constants(*life_.program, turn().clock, *this);

  move_in();
  select(owner);
  stepper_.prepare(stream_start(life_.options.seed, life_.options.stream), 1, {}, life_.program->code);
  stepper_.start(entry ? find_state(*life_.program, *entry, 0, *this) : missing);
  deliver_due_mail();
}

void Solo::finish_tick(void* owner, StateIndex ticked) {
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
}

void Solo::tie_up(void* owner) {
  select(owner);
  stepper_.settle();
  deliver_due_mail();
}

bool Solo::send(void* owner, std::span<const Event> events, const SendOptions& options) {
  if (life_.status != Status::running) return false;
  if (options.after.count > 0) {
    keep_from_code(events, options);
    return false;
  }
  if (busy_) {
    turn().raise(events, options.from, options.with, true);
    return false;
  }
  const ScopedFlag busy{busy_};
  incoming_.assign(events);
  select(owner);
  const bool handled = stepper_.receive(
      {.events = events, .keys = incoming_.keys(), .sender = options.from, .payload = &options.with, .is_mail = true});
  deliver_due_mail();
  return handled;
}

void Solo::request(void* owner, const Request& request) {
  turn().requests.push_back(request);
  if (busy_) return;
  const ScopedFlag busy{busy_};
  tie_up(owner);
}

}  // namespace stance::detail
