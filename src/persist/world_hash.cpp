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

// The directory is slow to ask, since rows are not in the order of ids.
void find_statuses(WorldRuntime& world, std::size_t crowd, std::size_t first_row, std::span<Status> statuses) {
  StateBuckets* const buckets = world.batches.buckets(crowd);
  if (buckets != nullptr && !buckets->chunks()[first_row / StateBuckets::chunk_rows].has_ended)
    return std::fill(statuses.begin(), statuses.end(), Status::running);
  const AgentId* id = &world.agents.crowds[crowd].ids()[first_row];
  for (Status& status : statuses) status = world.agents.directory.locate(*id++)->status;
}

template <class AgentHasher>
std::uint64_t hash_crowd(WorldRuntime& world, std::size_t number) {
  Crowd& crowd = world.agents.crowds[number];
  if (crowd.size() == 0) return 0;
  constexpr std::size_t fewest_for_columns = 32;
  AgentReader reader{crowd.program(), world.clock(), world.payload_types};
  std::array<Status, block_rows> statuses;
  std::array<AgentHasher, block_rows> hashes;
  std::uint64_t sum = 0;
  const auto add = [&](AgentId id, std::uint64_t hash) { sum += Hasher{}.add(id.number).add(hash).value(); };
  for (std::size_t first = 0; first < crowd.size(); first += block_rows) {
    const std::span<const AgentId> ids = crowd.ids().subspan(first, std::min(block_rows, crowd.size() - first));
    const std::span<const KeptMessages> kept =
        crowd.kept().empty() ? crowd.kept() : crowd.kept().subspan(first, ids.size());
    if (crowd.program().has_owner || ids.size() < fewest_for_columns || !crowd.clocks().is_shared() ||
        !std::all_of(kept.begin(), kept.end(), [](const KeptMessages& one) { return one.empty(); })) {
      for (const AgentId id : ids) add(id, reader.hash<AgentHasher>(world.agents.agent(id)));
      continue;
    }
    find_statuses(world, number, first, std::span{statuses}.first(ids.size()));
    reader.hash_rows(crowd.agent(first, nullptr), statuses, std::span{hashes}.first(ids.size()));
    for (std::size_t row = 0; row < ids.size(); ++row) add(ids[row], hashes[row].value());
  }
  return sum;
}

template <class AgentHasher>
std::uint64_t hash_world(WorldRuntime& world) {
  world.require_idle();
  std::uint64_t agents = 0;  // It is a sum, because the order of a crowd's rows is not part of the state.
  for (std::size_t crowd = 0; crowd < world.agents.crowds.size(); ++crowd)
    agents += hash_crowd<AgentHasher>(world, crowd);
  Hasher hasher;
  hasher.add(hash_clock_and_seed(world)).add(agents).add(hash_directory(world)).add(hash_mail(world));
  if (has_extras(world)) hasher.add(hash_shared(world.shared)).add(hash_spawn_history(world));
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

std::uint64_t WorldRun::hash() { return hash_world<Hasher>(world_); }

}  // namespace detail

std::uint64_t World::hash() const { return detail::WorldRun{*runtime_}.hash(); }
std::uint64_t World::checksum() const { return detail::hash_world<detail::QuickHasher>(*runtime_); }

}  // namespace stance
