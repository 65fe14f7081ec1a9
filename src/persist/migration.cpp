#include "persist/migration.hpp"

#include <cstring>

#include "runtime/timers.hpp"

namespace stance::detail {
namespace {

// Whether a state can join those that have been made active so far.
bool has_room_for(const Agent& agent, StateIndex state) {
  const StateIndex parent = agent.node(state).parent;
  return agent.is_active(parent) &&
         (agent.node(parent).parallel ? !agent.is_active(state) : agent.lane(parent) == parent);
}

bool lacks_a_child(const Agent& agent, StateIndex state) {
  if (!agent.node(state).parallel) return !agent.node(state).is_leaf() && agent.lane(state) == state;
  bool lacks = false;
  agent.program->tree.for_each_child(state, [&](StateIndex child) { lacks = lacks || !agent.is_active(child); });
  return lacks;
}

}  // namespace

Migration::Migration(const Outline& from, const Program& to, Origin origin)
    : from_(from), to_(outline_of(to)), origin_(origin), matching_(from_, to_), reshapings_(from.states.size()) {
  for (std::size_t old = 0; old < from_.states.size(); ++old) {
    const StateIndex state = matching_.states[old].same;
    if (state == missing || to.states[state].layout == missing) continue;
    reshapings_[old].emplace(from_.states[old].locals, to.layouts[to.states[state].layout]);
  }
}

Migration::Outcome Migration::apply(const Portrait& portrait, const Agent& agent, double now,
                                    std::vector<Slot>& fresh) const {
  *agent.status = portrait.status;
  if (portrait.status == Status::absent) return {};  // its world halted before it could start
  agent.wide(Program::stream) = portrait.stream;
  const std::size_t known_fresh = fresh.size();
  carry_variables(portrait, agent, fresh);
  Outcome outcome{.needs_mending = fresh.size() > known_fresh};

  for (const Portrait::Active& active : portrait.active) {
    const StateIndex state = matching_.states[active.state].same;
    if (state == missing || (state != 0 && !has_room_for(agent, state))) continue;
    agent.lane(state) = state;
    if (!carry_times(portrait, active, agent, now)) outcome.needs_mending = true;
    carry_locals(portrait, active, agent);
  }
  for (const Portrait::Active& active : portrait.active) {
    const StateIndex state = matching_.states[active.state].same;
    if (state != missing && agent.is_active(state) && lacks_a_child(agent, state)) outcome = {true, true};
  }
  carry_trail(portrait, agent);
  carry_history(portrait, agent);

  // An edit is a new chance for an agent that never settled.
  if (portrait.status != Status::stopped || origin_ == Origin::reload || outcome.must_move) {
    const StateNode& innermost = agent.node(agent.lane(0));
    *agent.status = innermost.final && innermost.parent == 0 ? Status::finished : Status::running;
  }
  return outcome;
}

void Migration::carry_variables(const Portrait& portrait, const Agent& agent, std::vector<Slot>& fresh) const {
  for (Slot slot = 0; slot < to_.variables.size(); ++slot) {
    const auto& [source, options] = matching_.variables[slot];
    // What stays in the owner is left alone, but for ids, which a machine may have renumbered.
    const bool stays_in_owner =
        source != missing && from_.variables[source].is_bound && to_.variables[slot].type != Type::agent;
    if (to_.variables[slot].is_bound && (origin_ == Origin::save || stays_in_owner)) continue;
    const bool has_value = source != missing && (origin_ == Origin::reload || !from_.variables[source].is_bound);
    const Word value = has_value ? portrait.values[source] : 0;
    const bool is_option = value < options.size();
    if (has_value && !(is_option && options[value] == missing)) {
      agent.set_variable(slot, is_option ? options[value] : value);
    } else {
      fresh.push_back(slot);
    }
  }
}

bool Migration::carry_times(const Portrait& portrait, const Portrait::Active& active, const Agent& agent,
                            double now) const {
  const Outline::State& old = from_.states[active.state];
  const Matching::State& match = matching_.states[active.state];
  const StatePlan& plan = agent.plan(match.same);
  if (plan.since == missing) return true;
  // Where no time was kept, it counts from now; the global state was taken to be as old as the world.
  agent.set_time(plan.since, old.keeps_time ? portrait.times[active.first_time] : match.same == 0 ? 0 : now);

  bool all_run = true;
  auto source = match.timers.begin();
  for (const Row& row : agent.program->rows_of(match.same, Phase::tick)) {
    if (!is_timer(row.trigger)) continue;
    const std::uint32_t timer = *source++;
    if (timer == missing) {
      agent.set_time(row.mark, unstarted);
      all_run = false;
      continue;
    }
    std::uint32_t time = active.first_time + 1;
    for (std::uint32_t earlier = 0; earlier < timer; ++earlier) time += old.timers[earlier].times();
    agent.set_time(row.mark, portrait.times[time]);
    if (row.length != missing) agent.set_time(row.length, portrait.times[time + 1]);
  }
  return all_run;
}

void Migration::carry_locals(const Portrait& portrait, const Portrait::Active& active, const Agent& agent) const {
  if (!reshapings_[active.state]) return;
  const StatePlan& plan = agent.plan(matching_.states[active.state].same);
  const StructLayout& layout = agent.program->layouts[plan.layout];
  void* locals = &agent[plan.locals];
  if (from_.states[active.state].locals_type == layout.type) {
    std::memcpy(locals, active.locals, layout.fresh.size());
  } else {
    reshapings_[active.state]->apply(std::span{portrait.fields}.subspan(active.first_field),
                                     static_cast<std::byte*>(locals));
  }
}

void Migration::carry_trail(const Portrait& portrait, const Agent& agent) const {
  for (const StateIndex old : portrait.trail) {
    StateIndex position = matching_.states[old].same;
    if (position == missing) continue;
    while (!agent.node(position).is_leaf() && !agent.node(position).parallel) position = agent.node(position).initial;
    const Slot stamp = agent.plan(position).stamp;
    if (stamp == missing || agent.is_active(position) || !agent.is_active(agent.node(position).region)) continue;
    agent[stamp] = ++agent[agent.program->last_stamp];
  }
}

void Migration::carry_history(const Portrait& portrait, const Agent& agent) const {
  for (const Portrait::Memory& memory : portrait.memories) {
    const StateIndex top = matching_.states[memory.state].same;
    if (top == missing || agent.plan(top).history == missing) continue;
    for (const StateIndex leaf : memory.leaves.of(portrait.leaves)) {
      // Each state on the way up must find, in its first lane, which of its children to enter.
      for (StateIndex state = matching_.states[leaf].nearest; state != top && agent.node(top).subtree.contains(state);
           state = agent.node(state).parent) {
        Word& lane = agent[agent.plan(top).history + agent.plan(state).lanes.first - agent.plan(top).lanes.first];
        if (agent.node(lane).subtree.contains(state)) lane = state;
      }
    }
  }
}

}  // namespace stance::detail
