#include "runtime/trail.hpp"

namespace stance::detail {

void list_trail(const Agent& agent, std::vector<StateIndex>& positions) {
  if (agent.program->trail_list != missing) {
    positions = agent.list(agent.program->trail_list);
    return;
  }
  positions.clear();
  for (const SlotInfo& stamp : agent.program->schema.trail_stamps()) {
    if (agent[stamp.slot] != 0) positions.push_back(stamp.state);
  }
  const auto stamp_of = [&](StateIndex position) { return agent[agent.info(position).trail_stamp]; };
  std::sort(positions.begin(), positions.end(), [&](StateIndex a, StateIndex b) { return stamp_of(a) < stamp_of(b); });
}

void renumber_trail(const Agent& agent) {
  std::vector<StateIndex> positions;
  list_trail(agent, positions);
  Word& counter = agent[agent.program->trail_counter] = 0;
  for (const StateIndex position : positions) agent[agent.info(position).trail_stamp] = ++counter;
}

void truncate_trail(const Agent& agent, StateIndex region, StateIndex first) {
  if (agent.program->trail_list != missing) {
    std::vector<Word>& trail = agent.list(agent.program->trail_list);
    const auto start = first == missing ? trail.begin() : std::find(trail.begin(), trail.end(), first);
    const auto is_in_region = [&](StateIndex position) { return agent.node(position).region == region; };
    trail.erase(std::remove_if(start, trail.end(), is_in_region), trail.end());
    return;
  }
  const Word first_stamp = first == missing ? 1 : agent[agent.info(first).trail_stamp];
  for (const SlotInfo& stamp : agent.info(region).trail.of(agent.program->schema.slots)) {
    if (agent[stamp.slot] >= first_stamp) agent[stamp.slot] = 0;
  }
}

}  // namespace stance::detail
