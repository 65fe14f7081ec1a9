// The two calls that a game makes most, cut short where ir/shortcuts.hpp has the answer. They are inline, since at a
// few nanoseconds another call would show.
#pragma once

#include "runtime/machine_runtime.hpp"
#include "runtime/trail.hpp"
#include "stance/message.hpp"

namespace stance::detail {

inline void MachineRuntime::call(void* owner, const DirectCall& call, Request* decision) {
  frame_.owner = turn().agent.owner = static_cast<std::byte*>(owner) + life_.owner_offset;
  frame_.locals = turn().agent.words + call.locals;
  frame_.decision = decision;
  frame_.state = call.state;
  frame_.dt = turn().clock.dt;
  call.run(call.object, frame_);
}

inline bool MachineRuntime::has_loose_ends() {
  return !turn().raised.empty() || !turn().requests.empty() || !life_.letters.empty();
}

// False if the hook has left more to do.
inline bool MachineRuntime::run_update(void* owner, const DirectCall& hook) {
  call(owner, hook, &decision_);
  return decision_.way == Way::stay && !has_loose_ends();
}

inline void MachineRuntime::advance(void* owner, double ticks, float dt) {
  require(!busy_, "a Machine cannot be updated from inside its own hook");
  if (life_.status != Status::running) return;
  const ScopedFlag busy{busy_};
  Clock& clock = turn().clock;
  ++clock.tick;
  clock.now += ticks;
  clock.dt = dt;
  const Updates& updates = updates_[*lane_];
  if (!updates.suffice || !observers().probes().empty()) return finish_tick(owner, missing);
  if (updates.global.run != nullptr && !run_update(owner, updates.global)) return finish_tick(owner, 0);
  if (updates.own.run != nullptr ? !run_update(owner, updates.own) : has_loose_ends()) finish_tick(owner, *lane_);
}

inline void MachineRuntime::tick(void* owner) { advance(owner, 1, life_.fixed_dt); }
inline void MachineRuntime::update(void* owner, double dt) {
  advance(owner, dt * turn().clock.rate, static_cast<float>(dt));
}

inline bool MachineRuntime::send(void* owner, const Event& event) {
  const bool is_idle = !busy_ && life_.status == Status::running && !observers().want_changes();
  const std::uint32_t hops = is_idle ? shortcuts_->events.find(key_of(event)) : missing;
  const StateIndex leaf = hops == missing ? 0 : *lane_;
  if (hops == missing || shortcuts_->hops[hops + leaf].target == missing) return send(owner, {&event, 1}, no_options_);

  const Hop& hop = shortcuts_->hops[hops + leaf];
  const ScopedFlag busy{busy_};
  const Agent& agent = turn().agent;
  if (hop.target != leaf) Trail{agent, 0}.moved(hop.source_stamp, hop.target_stamp);
  if (hop.action.run != nullptr) {
    *lane_ = hop.parent;

    hop_arrival_.events = {&event, 1};
    turn().arrival = &hop_arrival_;
    call(owner, hop.action, nullptr);
    turn().arrival = nullptr;
  }
  *lane_ = hop.target;
  agent.set_time(hop.target_since, turn().clock.now);
  if (has_loose_ends()) tie_up(owner);
  return true;
}

}  // namespace stance::detail
