#include "testing/proof/growth.hpp"

#include <algorithm>

namespace stance::detail {

void GrowthSurvey::note(const std::string& name, double value, bool is_float) {
  if (!is_finite(value)) return;
  Quantity& quantity = quantities_[name];
  const std::set<double>& known = quantity.values;
  if (is_late_ && !known.empty() && (value < *known.begin() || value > *known.rbegin())) ++quantity.late_extremes;
  quantity.values.insert(value);
  quantity.is_float = is_float;
}

void GrowthSurvey::note_variable(const std::string& name, Type type, Word value) {
  if (type == Type::integer) note(name, as_int(value));
  if (type == Type::real) note(name, as_real(value), true);
}

void GrowthSurvey::add_agent(const WorldRuntime& world, const Agent& agent) {
  // The members of a group count as one, since each newcomer has a new name.
  const std::string name{world.agents.directory.row_and_index(agent.id).first};
  for (const SlotInfo& variable : agent.program->variables())
    note_variable(name + '.' + variable.name, variable.type, agent[variable.slot]);
  if (!agent.running()) return;
  agent.for_each_active(0, [&](StateIndex state) {
    if (agent.info(state).entry_time == missing) return;
    const std::string where = state == 0 ? name : name + " in " + agent.node(state).path;
    note("The elapsed time of " + where + ", in ticks,", agent.lasted(state), true);
    agent.program->for_each_timer(state, [&](const Timer& timer, const Rule& rule) {
      note("The time that is left on " + quoted(agent.program->draft_of(rule).on.text) + " of " + where + ", in ticks,",
           agent.time(timer.mark) - agent.lasted(state), true);
    });
  });
  if (agent.kept != nullptr)
    note("The number of messages that " + name + " keeps", static_cast<double>(agent.kept->size()));
}

void GrowthSurvey::add(WorldRuntime& world, bool is_late) {
  is_late_ = is_late;
  note("The world's own time, in ticks,", world.clock().now);
  note("The number of letters on their way", static_cast<double>(world.mail.pending()));
  note("The number of agents that have ever been spawned", world.agents.directory.last_id());
  for (std::uint32_t index = 0; index < world.shared.size(); ++index)
    note_variable(world.shared.info(index).name, world.shared.info(index).type, world.shared.word(index));
  world.agents.directory.everyone().for_each([&](AgentId id) {
    add_agent(world, world.agents.agent(id));
    return true;
  });
}

std::vector<std::string> GrowthSurvey::findings() const {
  using Entry = const decltype(quantities_)::value_type*;
  const auto grows = [](Entry entry) { return entry->second.late_extremes > 0 && entry->second.values.size() > 2; };
  std::vector<Entry> entries;
  for (const auto& entry : quantities_) {
    if (entry.second.values.size() > 1) entries.push_back(&entry);
  }
  std::stable_sort(entries.begin(), entries.end(), [&](Entry a, Entry b) {
    return std::pair{grows(a), a->second.values.size()} > std::pair{grows(b), b->second.values.size()};
  });
  constexpr std::size_t most_named = 3;
  std::vector<std::string> sentences;
  for (const Entry entry : std::span{entries}.first(std::min(entries.size(), most_named))) {
    if (!grows(entry) && !sentences.empty()) break;
    const auto text = [&](double value) {
      return entry->second.is_float ? shortest_text(static_cast<float>(value))
                                    : std::to_string(static_cast<std::int64_t>(value));
    };
    sentences.push_back(entry->first + (grows(entry) ? " kept growing" : " had the most different values") +
                        ": it went from " + text(*entry->second.values.begin()) + " to " +
                        text(*entry->second.values.rbegin()) + ".");
  }
  return sentences;
}

}  // namespace stance::detail
