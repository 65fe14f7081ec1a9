#include "runtime/trail.hpp"

namespace stance::detail {

void list_trail(const Agent& agent, std::vector<StateIndex>& positions) {
  if (agent.program->trail_list != missing) {
    positions = agent.list(agent.program->trail_list);
    return;
  }
  positions.clear();
  const auto stamp_of = [&](StateIndex position) { return agent.stamps()[agent.info(position).trail_stamp]; };
  for (const StateIndex position : agent.program->stamped_positions) {
    if (stamp_of(position) != 0) positions.push_back(position);
  }
  std::sort(positions.begin(), positions.end(), [&](StateIndex a, StateIndex b) { return stamp_of(a) < stamp_of(b); });
}

void truncate_trail(const Agent& agent, StateIndex region, StateIndex first) {
  if (agent.program->trail_list != missing) {
    std::vector<Word>& trail = agent.list(agent.program->trail_list);
    const auto start = first == missing ? trail.begin() : std::find(trail.begin(), trail.end(), first);
    const auto is_in_region = [&](StateIndex position) { return agent.node(position).region == region; };
    trail.erase(std::remove_if(start, trail.end(), is_in_region), trail.end());
    return;
  }
  const Word first_stamp = first == missing ? 1 : agent.stamps()[agent.info(first).trail_stamp];
  for (const StateIndex position : agent.info(region).trail.of(agent.program->stamped_positions)) {
    if (Byte& stamp = agent.stamps()[agent.info(position).trail_stamp]; stamp >= first_stamp) stamp = 0;
  }
}

}  // namespace stance::detail
