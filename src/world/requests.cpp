#include "world/requests.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "world/newcomers.hpp"
#include "world/population.hpp"

namespace stance::detail {

namespace {

std::string agent_limit(const WorldRuntime& world) {
  return with_commas(world.options.max_agents) + " agents (max_agents)";
}
std::string memory_limit(const WorldRuntime& world) {
  return with_commas(world.options.max_agent_bytes) + " bytes for agents (max_agent_bytes)";
}

void halt(WorldRuntime& world, const SpawnSite& site, AgentId by, const std::string& limit) {
  world.stats.halted = true;
  report_to(world.options.report, diagnose(Severity::error, {{}, site.origin}, {},
                                           "the world halted on tick " + std::to_string(world.clock().tick) + ": " +
                                               quoted(world.name_of(by)) + " asked to spawn " + quoted(site.row.text) +
                                               ", and the limit is " + limit));
}

// A crowd that grows holds its old and its new columns at once.
std::string find_limit_for_one(const WorldRuntime& world, const Crowd& crowd) {
  const AgentDirectory& directory = world.agents.directory;
  if (directory.everyone().size() >= world.options.max_agents) return agent_limit(world);
  if (directory.ids_left() == 0) return "four billion agents in a world's life";
  if (crowd.size() < crowd.capacity()) return {};
  std::uint64_t bytes = crowd.next_capacity() * agent_bytes(crowd.program());
  for (const Crowd& any : world.agents.crowds) bytes += any.size() * agent_bytes(any.program());
  return bytes > world.options.max_agent_bytes ? memory_limit(world) : "";
}

// How many of these newcomers can be added with no further check.
std::uint32_t room_in(const WorldRuntime& world, const Crowd& crowd, std::uint32_t count) {
  const AgentDirectory& directory = world.agents.directory;
  const std::size_t present = std::min<std::size_t>(directory.everyone().size(), world.options.max_agents);
  return static_cast<std::uint32_t>(std::min({std::size_t{count}, std::size_t{directory.ids_left()},
                                              crowd.capacity() - crowd.size(), world.options.max_agents - present}));
}

void spawn(WorldRuntime& world, const RequestQueue::Entry& entry, const RequestQueue::Round& round) {
  const std::shared_ptr<const SpawnSite> site = world.requests.sites()[entry.site].action;
  std::string error;
  std::optional<RowSpawner> spawner = RowSpawner::find(world, site->row.text, error);
  if (!spawner) {
    world.requests.note_done(entry, entry.count);
    return world.report(diagnose(Severity::error, {{}, site->origin}, {}, error), entry.by);
  }
  std::vector<Slot> slots;  // A variable is `missing` if the chart has lost it since the request was made.
  for (const Property& variable : site->variables) {
    const SlotInfo* info = spawner->crowd().program().find_variable(variable);
    slots.push_back(info == nullptr ? missing : info->slot);
  }
  const Word* values = world.requests.values_of(entry, round).data();
  const std::span<const Slot> differing{slots.data(), entry.values_differ ? slots.size() : 0};
  bool may_copy = entry.count > 2;
  for (std::uint32_t done = 0; done < entry.count && !world.stats.halted; ++done) {
    if (const std::string limit = find_limit_for_one(world, spawner->crowd()); !limit.empty())
      return halt(world, *site, entry.by, limit);
    for (std::size_t index = 0; index < slots.size() && (done == 0 || entry.values_differ); ++index, ++values) {
      if (slots[index] != missing) spawner->give({slots[index], *values});
    }
    world.requests.note_done(entry, 1);
    const AgentId id = spawner->add();
    const std::uint64_t moves = world.interpreter.moves_taken();
    spawner->start(id, spawner->owner_for(id), entry.by);

    const std::uint32_t copies = may_copy ? room_in(world, spawner->crowd(), entry.count - done - 1) : 0;
    if (copies == 0) continue;
    may_copy = world.interpreter.moves_taken() == moves + 1 && spawner->can_copy(id, differing);
    if (!may_copy) continue;
    spawner->add_copies(id, copies, differing, values);
    world.requests.note_done(entry, copies);
    values += differing.size() * copies;
    done += copies;
  }
}

void remove(WorldRuntime& world, const RequestQueue::Entry& entry) {
  for (std::uint32_t done = 0; done < entry.count && !world.stats.halted; ++done) {
    erase_agent(world, {entry.first + done}, Exits::run, true);
    world.requests.note_done(entry, 1);
  }
}

void warn_of_rounds(WorldRuntime& world) {
  if (std::exchange(world.requests.warned_of_rounds, true)) return;
  const std::uint32_t site = world.requests.waiting().entries[0].site;
  report_to(
      world.options.report,
      diagnose(Severity::warning, {{}, site == missing ? Place{} : world.requests.sites()[site].action->origin}, {},
               "on tick " + std::to_string(world.clock().tick) +
                   ", agents were still asking to spawn or remove others after " +
                   std::to_string(limits::request_rounds) + " rounds; the rest waits for the next tick"));
}

}  // namespace

std::string find_limit(const WorldRuntime& world, const SpawnSite& site, std::uint32_t count) {
  const RequestQueue& requests = world.requests;
  const std::uint64_t present = world.agents.directory.everyone().size();
  if (present - std::min(present, requests.removals()) + requests.newcomers() + count > world.options.max_agents)
    return agent_limit(world);
  // The values are held in up to three lists on their way to the newcomers.
  const std::uint64_t words = requests.waiting().values.size() + std::uint64_t{count} * site.variables.size();
  return 3 * words * sizeof(Word) > world.options.max_agent_bytes || words >= missing ? memory_limit(world) : "";
}

void ask_spawn(WorldRuntime& world, AgentId by, const command::AskSpawn& spawn) {
  if (world.stats.halted) return;
  if (const std::string limit = find_limit(world, **spawn.site, spawn.count); !limit.empty())
    return halt(world, **spawn.site, by, limit);
  world.requests.add_spawn(by, *spawn.site, spawn.count, spawn.values);
}

void ask_removal(WorldRuntime& world, AgentId agent) {
  if (world.agents.directory.locate(agent) != nullptr) world.requests.add_removal({agent.number, 1});
}

void ask_group_removal(WorldRuntime& world, std::uint64_t group) {
  const GroupTable& groups = world.agents.directory.groups();
  const std::uint32_t number = groups.find(group);
  if (number == missing || groups[number].size() == 0) return;
  if (!world.requests.is_new_group_removal(group, groups[number].additions())) return;
  for (const Range ids : groups[number].runs()) world.requests.add_removal(ids);
}

std::uint32_t count_newcomers(const WorldRuntime& world, std::uint64_t group, AgentId asker) {
  const RequestQueue& requests = world.requests;
  if (!requests.has_spawns()) return 0;
  const auto joins = [&](const RequestQueue::Site& site) {
    const AgentRow* row = find_row(world.drafts, site.action->row.key).row;
    return row != nullptr && row->joins(group);
  };
  std::uint64_t count = 0;
  if (asker) {
    for (const std::uint32_t index : requests.asked_by(asker)) {
      const RequestQueue::Entry& entry = requests.waiting().entries[index];
      count += joins(requests.sites()[entry.site]) ? entry.count : 0;
    }
  } else {
    for (const RequestQueue::Site& site : requests.sites()) count += joins(site) ? site.newcomers : 0;
  }
  return static_cast<std::uint32_t>(count);
}

// What the game has asked for comes before each round, since a request may be about an agent that the game has spawned.
void carry_out_requests(WorldRuntime& world) {
  world.run_waiting_commands();
  if (world.requests.empty()) return;
  for (int round = 0; !world.requests.empty() && !world.stats.halted; ++round) {
    if (round == limits::request_rounds) return warn_of_rounds(world);
    world.requests.take_round(world.request_round);
    for (const RequestQueue::Entry& entry : world.request_round.entries) {
      if (!world.stats.halted) entry.site == missing ? remove(world, entry) : spawn(world, entry, world.request_round);
    }
    world.run_waiting_commands();
  }
  world.requests.clear();
}

}  // namespace stance::detail
