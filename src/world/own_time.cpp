#include "world/own_time.hpp"

namespace stance::detail {

namespace {

bool change_agents_clock(WorldRuntime& world, AgentId id, const command::ChangeClock& change) {
  const AgentLocation* location = world.agents.directory.locate(id);
  if (location == nullptr) return false;
  if (location->row == missing) {
    world.waiting_changes.push(
        {id, command::ChangeClock{change.kind, change.amount}});  // It follows the agent's Start.
    return true;
  }
  Agent agent = world.agents.agent(id);
  const float timescale = agent.clock->timescale;
  change_clock(agent, change, world.clock(), world);
  StateBuckets* const buckets = world.batches.buckets(location->crowd);
  if (buckets != nullptr && agent.clock->timescale != timescale) buckets->timescale_changed(location->row);
  return true;
}

}  // namespace

bool change_clocks(WorldRuntime& world, AgentId agent, const command::ChangeClock& change) {
  const AgentDirectory& directory = world.agents.directory;
  if (change.name.empty()) return change_agents_clock(world, agent, change);
  if (const AgentId named = directory.find(change.name)) return change_agents_clock(world, named, change);
  const std::uint32_t group = directory.find_group(change.name);
  if (group == missing) return false;
  directory.groups()[group].for_each([&](AgentId id) { return change_agents_clock(world, id, change); });
  return true;
}

}  // namespace stance::detail
