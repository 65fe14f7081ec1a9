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

Migration::Migration(const ChartSchema& from, const Program& to, Origin origin)
    : from_(from), to_(chart_schema_of(to)), origin_(origin), matching_(from_, to_), converters_(from.states.size()) {
  for (std::size_t old = 0; old < from_.states.size(); ++old) {
    const StateIndex state = matching_.states[old].same;
    if (state == missing || to.states[state].locals_layout == missing) continue;
    converters_[old].emplace(from_.states[old].locals, to.layouts[to.states[state].locals_layout]);
  }
}

Migration::Outcome Migration::apply(const SavedAgent& saved, const Agent& agent, double now,
                                    std::vector<Slot>& fresh) const {
  *agent.status = saved.status;
  if (saved.status == Status::absent) return {};  // its world halted before it could start
  agent.wide(Schema::random_stream) = saved.stream;
  const std::size_t known_fresh = fresh.size();
  carry_variables(saved, agent, fresh);
  Outcome outcome{.needs_repair = fresh.size() > known_fresh};

  for (const SavedAgent::ActiveState& active : saved.active) {
    const StateIndex state = matching_.states[active.state].same;
    if (state == missing || (state != 0 && !has_room_for(agent, state))) continue;
    agent.lane(state) = state;
    if (!carry_times(saved, active, agent, now)) outcome.needs_repair = true;
    carry_locals(saved, active, agent);
  }
  for (const SavedAgent::ActiveState& active : saved.active) {
    const StateIndex state = matching_.states[active.state].same;
    if (state != missing && agent.is_active(state) && lacks_a_child(agent, state)) outcome = {true, true};
  }
  carry_trail(saved, agent);
  carry_history(saved, agent);

  // An edit is a new chance for an agent that never settled.
  if (saved.status != Status::stopped || origin_ == Origin::reload || outcome.must_move) {
    const StateNode& innermost = agent.node(agent.lane(0));
    *agent.status = innermost.final && innermost.parent == 0 ? Status::finished : Status::running;
  }
  return outcome;
}

void Migration::carry_variables(const SavedAgent& saved, const Agent& agent, std::vector<Slot>& fresh) const {
  for (Slot slot = 0; slot < to_.variables.size(); ++slot) {
    const auto& [source, options] = matching_.variables[slot];
    // What stays in the owner is left alone, but for ids, which a machine may have renumbered.
    const bool stays_in_owner =
        source != missing && from_.variables[source].is_bound && to_.variables[slot].type != Type::agent;
    if (to_.variables[slot].is_bound && (origin_ == Origin::save || stays_in_owner)) continue;
    const bool has_value = source != missing && (origin_ == Origin::reload || !from_.variables[source].is_bound);
    const Word value = has_value ? saved.values[source] : 0;
    const bool is_option = value < options.size();
    if (has_value && !(is_option && options[value] == missing)) {
      agent.set(agent.program->schema.named()[slot], is_option ? options[value] : value);
    } else {
      fresh.push_back(slot);
    }
  }
}

bool Migration::carry_times(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent,
                            double now) const {
  const ChartSchema::State& old = from_.states[active.state];
  const Matching::State& match = matching_.states[active.state];
  const StateInfo& info = agent.info(match.same);
  if (info.entry_time == missing) return true;
  // Where no time was kept, it counts from now; the global state was taken to be as old as the world.
  agent.set_time(info.entry_time, old.keeps_time ? saved.times[active.first_time] : match.same == 0 ? 0 : now);

  bool all_run = true;
  auto source = match.timers.begin();
  agent.program->for_each_timer(match.same, [&](const Timer& timer, const Rule& /*rule*/) {
    const std::uint32_t old_timer = *source++;
    all_run = all_run && old_timer != missing;
    if (old_timer == missing) return agent.set_time(timer.mark, unstarted);
    std::uint32_t time = active.first_time + 1;
    for (std::uint32_t earlier = 0; earlier < old_timer; ++earlier) time += old.timers[earlier].times();
    agent.set_time(timer.mark, saved.times[time]);
    if (timer.length != missing) agent.set_time(timer.length, saved.times[time + 1]);
  });
  return all_run;
}

void Migration::carry_locals(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent) const {
  if (!converters_[active.state]) return;
  const StateInfo& info = agent.info(matching_.states[active.state].same);
  const StructLayout& layout = agent.program->layouts[info.locals_layout];
  void* locals = &agent[info.locals];
  if (from_.states[active.state].locals_type == layout.type) {
    std::memcpy(locals, active.locals, layout.default_bytes.size());
  } else {
    converters_[active.state]->apply(std::span{saved.fields}.subspan(active.first_field),
                                     static_cast<std::byte*>(locals));
  }
}

void Migration::carry_trail(const SavedAgent& saved, const Agent& agent) const {
  for (const StateIndex old : saved.trail) {
    StateIndex position = matching_.states[old].same;
    if (position == missing) continue;
    while (!agent.node(position).is_leaf() && !agent.node(position).parallel) position = agent.node(position).initial;
    const Slot stamp = agent.info(position).trail_stamp;
    if (stamp == missing || agent.is_active(position) || !agent.is_active(agent.node(position).region)) continue;
    agent[stamp] = ++agent[agent.program->trail_counter];
  }
}

void Migration::carry_history(const SavedAgent& saved, const Agent& agent) const {
  for (const SavedAgent::StateHistory& history : saved.histories) {
    const StateIndex top = matching_.states[history.state].same;
    if (top == missing || agent.info(top).history == missing) continue;
    for (const StateIndex leaf : history.leaves.of(saved.leaves)) {
      // Each state on the way up must find, in its first lane, which of its children to enter.
      for (StateIndex state = matching_.states[leaf].nearest; state != top && agent.node(top).subtree.contains(state);
           state = agent.node(state).parent) {
        Word& lane = agent[agent.info(top).history + agent.info(state).lanes.first - agent.info(top).lanes.first];
        if (agent.node(lane).subtree.contains(state)) lane = state;
      }
    }
  }
}

}  // namespace stance::detail
