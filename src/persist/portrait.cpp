#include "persist/portrait.hpp"

#include <algorithm>

#include "persist/digest.hpp"

namespace stance::detail {

void Portrait::clear() {
  values.clear();
  active.clear();
  times.clear();
  fields.clear();
  trail.clear();
  memories.clear();
  leaves.clear();
}

Portraitist::Portraitist(const Program& program) : program_(program), outline_(outline_of(program)) {
  for (StateIndex state = 0; state < program.tree.size(); ++state) {
    state_keys_.push_back((program.is_statechart ? hash_exactly : hash_name)(program.tree[state].path));
    if (program.states[state].history != missing) remembered_.push_back(state);
  }
  Digest names;
  names.add_name(program.name);
  for (const VariableInfo& variable : program.variables) names.add_name(variable.name);
  names_key_ = names.value();
}

Portrait& Portraitist::take(const Agent& agent) {
  portrait_.clear();
  portrait_.status = *agent.status;
  portrait_.stream = agent.wide(Program::stream);
  for (Slot slot = 0; slot < program_.variables.size(); ++slot) {
    const VariableInfo& variable = program_.variables[slot];
    portrait_.values.push_back(variable.load && agent.owner == nullptr ? 0
                                                                       : portable(variable.type, agent.variable(slot)));
  }
  add_active(agent, 0);
  agent.for_each_active(0, [&](StateIndex state) {
    if (state != 0) add_active(agent, state);
  });
  add_past(agent);
  return portrait_;
}

void Portraitist::add_active(const Agent& agent, StateIndex state) {
  const StatePlan& plan = agent.plan(state);
  const void* locals = plan.locals == missing ? nullptr : &agent[plan.locals];
  portrait_.active.push_back({state, size_of(portrait_.times), size_of(portrait_.fields), locals});
  if (plan.since != missing) portrait_.times.push_back(agent.time(plan.since));
  for (const Row& row : plan.has_timers ? program_.rows_of(state, Phase::tick) : std::span<const Row>{}) {
    if (row.mark != missing) portrait_.times.push_back(agent.time(row.mark));
    if (row.length != missing) portrait_.times.push_back(agent.time(row.length));
  }
  if (locals == nullptr) return;
  for (const Field& field : program_.layouts[plan.layout].fields) {
    portrait_.fields.push_back(field_value(field, static_cast<const std::byte*>(locals)));
  }
}

void Portraitist::add_past(const Agent& agent) {
  const auto stamp = [&](StateIndex position) { return agent[agent.plan(position).stamp]; };
  for (const StateIndex position : program_.positions) {
    if (stamp(position) != 0) portrait_.trail.push_back(position);
  }
  std::sort(portrait_.trail.begin(), portrait_.trail.end(),
            [&](StateIndex a, StateIndex b) { return stamp(a) < stamp(b); });
  for (const StateIndex state : remembered_) {
    const std::uint32_t first = size_of(portrait_.leaves);
    for (Slot lane = 0; lane < agent.plan(state).lanes.count; ++lane) {
      if (const StateIndex leaf = agent[agent.plan(state).history + lane]; leaf != 0) portrait_.leaves.push_back(leaf);
    }
    if (portrait_.leaves.size() > first) portrait_.memories.push_back({state, added_since(first, portrait_.leaves)});
  }
}

Likeness Portraitist::likeness() const {
  Digest states;
  Digest timers;
  Digest past;
  Digest locals;
  states.add(static_cast<std::uint64_t>(portrait_.status));
  for (const Portrait::Active& active : portrait_.active) states.add(state_keys_[active.state]);
  for (const double time : portrait_.times) timers.add_time(time);
  for (const StateIndex position : portrait_.trail) past.add(state_keys_[position]);
  for (const Portrait::Memory& memory : portrait_.memories) {
    past.add(~state_keys_[memory.state]);
    for (const StateIndex leaf : memory.leaves.of(portrait_.leaves)) past.add(state_keys_[leaf]);
  }
  for (const std::uint64_t field : portrait_.fields) locals.add(field);
  return {states.value(), timers.value(), past.value(), locals.value()};
}

std::uint64_t Portraitist::hash() const {
  const Likeness parts = likeness();
  Digest digest;
  digest.add(names_key_).add(portrait_.stream).add(parts.states).add(parts.timers).add(parts.past).add(parts.locals);
  for (const Word value : portrait_.values) digest.add(value);
  return digest.value();
}

}  // namespace stance::detail
