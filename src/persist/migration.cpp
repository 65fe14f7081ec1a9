#include "persist/migration.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "runtime/timers.hpp"
#include "runtime/trail.hpp"

namespace stance::detail {
namespace {

// Finds the index of a name. It prefers the exact spelling, and otherwise ignores letter case.
class NameIndex {
 public:
  void add(std::string_view name) {
    exact_.try_emplace(name, size_);
    folded_.try_emplace(hash_name(name), size_++);
  }

  std::uint32_t find(std::string_view name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    const auto found = folded_.find(hash_name(name));
    return found == folded_.end() ? missing : found->second;
  }

 private:
  std::unordered_map<std::string_view, std::uint32_t> exact_;
  std::unordered_map<std::uint64_t, std::uint32_t> folded_;
  std::uint32_t size_ = 0;
};

// A timer keeps running if its rule is unchanged, if only its `on` was edited, or if only its other cells were. The
// matches are tried in that order.
std::vector<std::uint32_t> match_timers(const std::vector<ChartSchema::Timer>& from,
                                        const std::vector<ChartSchema::Timer>& to) {
  std::vector<std::uint32_t> sources(to.size(), missing);
  std::vector<bool> taken(from.size());
  for (const auto& [by_on, by_rest] : {std::pair{true, true}, {false, true}, {true, false}}) {
    for (std::size_t timer = 0; timer < to.size(); ++timer) {
      for (std::uint32_t old = 0; old < from.size() && sources[timer] == missing; ++old) {
        if (taken[old] || from[old].kind != to[timer].kind) continue;
        if ((by_on && from[old].on_hash != to[timer].on_hash) ||
            (by_rest && from[old].rest_hash != to[timer].rest_hash))
          continue;
        sources[timer] = old;
        taken[old] = true;
      }
    }
  }
  return sources;
}

Migration::StateMatch match_state(std::string_view path, const NameIndex& paths) {
  // State 0 is the global state, which no other state may match.
  if (const StateIndex same = paths.find(path); same != missing && same != 0) return {same, same};
  while (path.find('/') != std::string_view::npos) {
    path = path.substr(0, path.rfind('/'));
    if (const StateIndex ancestor = paths.find(path); ancestor != missing) return {missing, ancestor};
  }
  return {};
}

Migration::VariableMatch match_variable(const ChartSchema::Variable& variable, const ChartSchema& from,
                                        const NameIndex& names) {
  const Slot source = names.find(variable.name);
  if (source == missing || from.variables[source].type != variable.type) return {};
  Migration::VariableMatch match{source};
  NameIndex options;
  for (const std::string_view option : variable.options) options.add(option);
  for (const std::string_view option : from.variables[source].options) match.options.push_back(options.find(option));
  return match;
}

// Whether a state can be made active, given the states that have been made active so far.
bool has_room_for(const Configuration& agent, StateIndex state) {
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

Migration::Migration(ChartSchema old_chart, const Program& new_chart, Origin origin)
    : from(std::move(old_chart)), to(chart_schema_of(new_chart)), origin_(origin) {
  NameIndex paths;
  for (const ChartSchema::State& state : to.states) paths.add(state.path);
  for (const ChartSchema::State& old : from.states) {
    StateMatch& match = states.emplace_back(states.empty() ? StateMatch{0, 0} : match_state(old.path, paths));
    if (match.same == missing) continue;
    match.timers = match_timers(old.timers, to.states[match.same].timers);
    const std::uint32_t layout = new_chart.states[match.same].locals_layout;
    if (layout != missing) match.locals.emplace(old.locals, new_chart.layouts[layout]);
  }
  NameIndex names;
  for (const ChartSchema::Variable& variable : from.variables) names.add(variable.name);
  for (const ChartSchema::Variable& variable : to.variables)
    variables_.push_back(match_variable(variable, from, names));
}

bool Migration::is_unrelated() const {
  const auto is_matched = [](const StateMatch& state) { return state.same != missing; };
  const auto has_source = [](const VariableMatch& variable) { return variable.source != missing; };
  return states.size() > 1 && std::none_of(states.begin() + 1, states.end(), is_matched) &&
         std::none_of(variables_.begin(), variables_.end(), has_source);
}

std::vector<StateIndex> Migration::lost_states(const Agent& agent, const Program& new_chart) const {
  std::vector<StateIndex> lost;
  if (*agent.status != Status::running && *agent.status != Status::finished) return lost;
  std::vector<Word> words(new_chart.states[0].lanes.end());
  const Configuration kept{&new_chart, words.data()};
  agent.for_each_active(0, [&](StateIndex old) {
    const StateIndex state = states[old].same;
    if (state == missing || (state != 0 && !has_room_for(kept, state))) return lost.push_back(old);
    kept.lane(state) = state;
  });
  return lost;
}

Migration::Outcome Migration::apply(const SavedAgent& saved, const Agent& agent, std::vector<Slot>& unset) const {
  *agent.status = saved.status;

  agent.wide(Schema::random_stream) = saved.random_stream;
  if (!saved.kept.empty()) *agent.kept = saved.kept;
  const std::size_t known_unset = unset.size();
  copy_variables(saved, agent, unset);
  Outcome outcome{.needs_repair = unset.size() > known_unset};

  for (const SavedAgent::ActiveState& active : saved.active) {
    const StateIndex state = states[active.state].same;
    if (state == missing || (state != 0 && !has_room_for(agent, state))) continue;
    agent.lane(state) = state;
    if (!copy_times(saved, active, agent)) outcome.needs_repair = true;
    copy_locals(saved, active, agent);
  }
  copy_trail(saved, agent);
  copy_history(saved, agent);
  // It is a machine that the game has stopped, or an agent whose world halted before it could start.
  if (saved.status == Status::absent) return {};
  for (const SavedAgent::ActiveState& active : saved.active) {
    const StateIndex state = states[active.state].same;
    if (state != missing && agent.is_active(state) && lacks_a_child(agent, state)) outcome = {true, true};
  }

  // An agent that was stopped because it never settled runs again once its chart has been edited.
  if (saved.status != Status::stopped || origin_ == Origin::reload || outcome.must_move) {
    const StateNode& innermost = agent.node(agent.lane(0));
    *agent.status = innermost.final && innermost.parent == 0 ? Status::finished : Status::running;
  }
  return outcome;
}

void Migration::copy_variables(const SavedAgent& saved, const Agent& agent, std::vector<Slot>& unset) const {
  for (Slot slot = 0; slot < to.variables.size(); ++slot) {
    const auto& [source, options] = variables_[slot];
    // A value that stays in the owner is not written, unless it is an agent's id, which a machine may have renumbered.
    const bool stays_in_owner =
        source != missing && from.variables[source].is_bound && to.variables[slot].type != Type::agent;
    if (to.variables[slot].is_bound && (origin_ == Origin::save || stays_in_owner)) continue;
    const bool has_value = source != missing && (origin_ == Origin::reload || !from.variables[source].is_bound);
    const Word value = has_value ? saved.values[source] : 0;
    const bool is_option = value < options.size();
    if (has_value && !(is_option && options[value] == missing)) {
      agent.set(agent.program->schema.named()[slot], is_option ? options[value] : value);
    } else {
      unset.push_back(slot);
    }
  }
}

bool Migration::copy_times(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent) const {
  const ChartSchema::State& old = from.states[active.state];
  const StateMatch& match = states[active.state];
  const StateInfo& info = agent.info(match.same);
  if (info.entry_time == missing) return true;
  // If the old state had no entry time, it counts as entered now. The global state counts as entered at time 0.
  agent.set_time(info.entry_time, old.has_entry_time ? saved.times[active.first_time]
                                  : match.same == 0  ? 0
                                                     : saved.clock.now);

  bool all_run = true;
  auto source = match.timers.begin();
  agent.program->for_each_timer(match.same, [&](const Timer& timer, const Rule& /*rule*/) {
    const std::uint32_t old_timer = *source++;
    all_run = all_run && old_timer != missing;
    if (old_timer == missing) return agent.set_time(timer.mark, unstarted);
    std::uint32_t time = active.first_time + 1;
    for (std::uint32_t earlier = 0; earlier < old_timer; ++earlier) time += old.timers[earlier].time_count();
    agent.set_time(timer.mark, saved.times[time]);
    if (timer.length != missing) agent.set_time(timer.length, saved.times[time + 1]);
  });
  return all_run;
}

void Migration::copy_locals(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent) const {
  const StateMatch& match = states[active.state];
  if (!match.locals) return;
  const StateInfo& info = agent.info(match.same);
  const StructLayout& layout = agent.program->layouts[info.locals_layout];
  void* locals = &agent[info.locals];
  // A library that was built again may have a type of the same name with other members.
  const StructLayout& old = from.states[active.state].locals;
  if (old.type == layout.type && old.default_bytes.size() == layout.default_bytes.size() &&
      has_same_fields(old, layout)) {
    std::memcpy(locals, active.locals, layout.default_bytes.size());
  } else {
    match.locals->apply(std::span{saved.fields}.subspan(active.first_field), static_cast<std::byte*>(locals));
  }
}

void Migration::copy_trail(const SavedAgent& saved, const Agent& agent) const {
  for (const StateIndex old : saved.trail) {
    StateIndex position = states[old].same;
    if (position == missing) continue;
    while (!agent.node(position).is_leaf() && !agent.node(position).parallel) position = agent.node(position).initial;
    if (agent.info(position).is_trail_position && !agent.is_active(position) &&
        agent.is_active(agent.node(position).region)) {
      add_to_trail(agent, position);
    }
  }
}

void Migration::copy_history(const SavedAgent& saved, const Agent& agent) const {
  for (const SavedAgent::StateHistory& history : saved.histories) {
    const StateIndex top = states[history.state].same;
    if (top == missing || agent.info(top).history == missing) continue;
    for (const StateIndex leaf : history.leaves.of(saved.leaves)) {
      // For each state from the leaf upwards, the history's first lane of that state must tell which child to enter.
      for (StateIndex state = states[leaf].nearest; state != top && agent.node(top).subtree.contains(state);
           state = agent.node(state).parent) {
        Word& lane = agent[agent.info(top).history + agent.info(state).lanes.first - agent.info(top).lanes.first];
        if (agent.node(lane).subtree.contains(state)) lane = state;
      }
    }
  }
}

}  // namespace stance::detail
