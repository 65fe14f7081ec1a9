// Hashes a world. Two worlds have the same hash if they have the same state, however their agents are stored.
#include "persist/extras_format.hpp"
#include "persist/hasher.hpp"
#include "persist/mail_format.hpp"
#include "persist/run.hpp"
#include "persist/saved_agent.hpp"

namespace stance {
namespace detail {
namespace {

std::uint64_t hash_clock_and_seed(const WorldRuntime& world) {
  const Clock& clock = world.clock();
  return Hasher{}.add(static_cast<std::uint64_t>(clock.tick)).add_time(clock.rate).add(world.seed).value();
}

std::uint64_t hash_directory(const WorldRuntime& world) {
  const AgentDirectory& directory = world.agents.directory;
  Hasher hasher;
  hasher.add(directory.last_id());
  for (const auto& [first, naming] : directory.namings())
    hasher.add(first).add_name(naming.name).add(naming.numbered ? naming.count : 0);
  std::uint64_t groups = 0;
  directory.groups().for_each([&](std::uint32_t group) {
    Hasher members;
    members.add(directory.groups().key(group));
    for (const Range run : directory.groups()[group].runs()) members.add(run.first).add(run.end() - 1);
    groups += members.value();
  });
  return hasher.add(groups).value();
}

std::uint64_t hash_mail(WorldRuntime& world) {
  MailFormat format{world.payload_types};
  Hasher hasher;
  hasher.add(world.stats.delivered).add(world.stats.undeliverable).add(world.stats.halted ? 1 : 0);
  world.mail.for_each([&](const Letter& letter, std::int64_t wait) {
    hasher.add(static_cast<std::uint64_t>(wait)).add(letter.weight);
    hasher.add(letter.to_group != 0 ? world.agents.directory.groups().key(letter.to) : letter.to);
    format.hash(world.mail.open(letter, true), hasher);
  });
  return hasher.value();
}

}  // namespace

std::vector<std::pair<std::string_view, std::uint64_t>> WorldRun::hash_parts() {
  world_.require_idle();
  std::vector<std::pair<std::string_view, std::uint64_t>> parts{{"(tick, rate or seed)", hash_clock_and_seed(world_)},
                                                                {"(ids, names or groups)", hash_directory(world_)},
                                                                {"(mail)", hash_mail(world_)}};
  if (has_extras(world_)) {
    parts.emplace_back("(shared variables)", hash_shared(world_.shared));
    parts.emplace_back("(spawns and removals)", hash_spawn_history(world_));
  }
  return parts;
}

std::uint64_t WorldRun::hash() {
  WorldRuntime& world = world_;
  world.require_idle();
  std::uint64_t agents = 0;  // It is a sum, because the order of a crowd's rows is not part of the state.
  for (Crowd& crowd : world.agents.crowds) {
    if (crowd.size() == 0) continue;
    AgentReader reader{crowd.program(), world.clock(), world.payload_types};
    for (const AgentId id : crowd.ids())
      agents += Hasher{}.add(id.number).add(reader.hash(world.agents.agent(id))).value();
  }
  Hasher hasher;
  hasher.add(hash_clock_and_seed(world)).add(agents).add(hash_directory(world)).add(hash_mail(world));
  if (has_extras(world)) hasher.add(hash_shared(world.shared)).add(hash_spawn_history(world));
  return hasher.value();
}

}  // namespace detail

std::uint64_t World::hash() const { return detail::WorldRun{*runtime_}.hash(); }

}  // namespace stance
