#include "persist/world_hash.hpp"

#include "persist/mail_format.hpp"
#include "persist/saved_agent.hpp"

namespace stance {
namespace detail {
namespace {

// A sum, since the order of rows is no part of the state.
std::uint64_t hash_agents(WorldRuntime& world) {
  world.require_idle();
  std::uint64_t sum = 0;
  for (Crowd& crowd : world.agents.crowds) {
    if (crowd.size() == 0) continue;
    AgentReader reader{crowd.program()};
    for (const AgentId id : crowd.ids()) {
      reader.read(world.agents.agent(id));
      sum += Hasher{}.add(id.number).add(reader.hash()).value();
    }
  }
  return sum;
}

std::uint64_t hash_directory(const AgentDirectory& directory) {
  Hasher hasher;
  hasher.add(directory.last_id());
  for (const auto& [first, naming] : directory.namings())
    hasher.add(first).add_name(naming.name).add(naming.numbered ? naming.count : 0);
  std::uint64_t groups = 0;
  for (std::uint32_t group = 0; group < directory.group_keys().size(); ++group) {
    Hasher members;
    members.add(directory.group_keys()[group]);
    for (const auto& [last, first] : directory.group(group).runs()) members.add(first).add(last);
    groups += members.value();
  }
  return hasher.add(groups).value();
}

std::uint64_t hash_mail(const WorldRuntime& world) {
  const MailQueue& post = world.mail;
  MailFormat format{world.options.payloads};
  Hasher hasher;
  hasher.add(world.stats.delivered).add(world.stats.undeliverable).add(world.stats.halted ? 1 : 0);
  post.for_each([&](const Letter& letter, std::int64_t wait) {
    hasher.add(static_cast<std::uint64_t>(wait)).add(letter.weight);
    hasher.add(letter.to_group != 0 ? world.agents.directory.group_keys()[letter.to] : letter.to);
    format.hash(post.open(letter, true), hasher);
  });
  return hasher.value();
}

}  // namespace

WorldHash::WorldHash(WorldRuntime& world, Scope scope)
    : clock(Hasher{}
                .add(static_cast<std::uint64_t>(world.clock().tick))
                .add_time(world.clock().rate)
                .add(world.seed)
                .value()),
      agents(scope == with_agents ? hash_agents(world) : 0),
      directory(hash_directory(world.agents.directory)),
      mail(hash_mail(world)) {}

std::uint64_t WorldHash::total() const { return Hasher{}.add(clock).add(agents).add(directory).add(mail).value(); }

}  // namespace detail

std::uint64_t World::hash() const { return detail::WorldHash{*runtime_}.total(); }

}  // namespace stance
