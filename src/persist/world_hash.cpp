#include "persist/world_hash.hpp"

#include "persist/gallery.hpp"
#include "persist/mail_format.hpp"

namespace stance {
namespace detail {
namespace {

// A sum, since the order of rows is no part of the state.
std::uint64_t hash_agents(WorldRuntime& world) {
  Gallery gallery{world};
  std::uint64_t sum = 0;
  for (std::size_t crowd = 0; crowd < world.crowds(); ++crowd) {
    for (const AgentId id : world.crowd(crowd)->ids()) {
      Portraitist& portraitist = gallery.of_crowd(crowd);
      portraitist.take(world.agent(id));
      sum += Digest{}.add(id.number).add(portraitist.hash()).value();
    }
  }
  return sum;
}

std::uint64_t hash_roster(const Roster& roster) {
  Digest digest;
  digest.add(roster.last_id());
  for (const auto& [first, naming] : roster.namings())
    digest.add(first).add_name(naming.name).add(naming.numbered ? naming.count : 0);
  std::uint64_t groups = 0;
  for (std::uint32_t group = 0; group < roster.group_keys().size(); ++group) {
    Digest members;
    members.add(roster.group_keys()[group]);
    for (const auto& [last, first] : roster.group(group).runs()) members.add(first).add(last);
    groups += members.value();
  }
  return digest.add(groups).value();
}

std::uint64_t hash_mail(const WorldRuntime& world) {
  const PostOffice& post = world.post_office();
  MailFormat format{world.options().payloads};
  Digest digest;
  digest.add(world.tally().delivered).add(world.tally().undeliverable).add(world.tally().halted ? 1 : 0);
  post.for_each([&](const Letter& letter, std::int64_t wait) {
    digest.add(static_cast<std::uint64_t>(wait)).add(letter.weight);
    digest.add(letter.to_group != 0 ? world.roster().group_keys()[letter.to] : letter.to);
    format.digest(post.contents(letter), digest);
  });
  return digest.value();
}

}  // namespace

WorldHash::WorldHash(WorldRuntime& world, Scope scope)
    : clock(Digest{}
                .add(static_cast<std::uint64_t>(world.clock().tick))
                .add_time(world.clock().rate)
                .add(world.options().seed)
                .value()),
      agents(scope == with_agents ? hash_agents(world) : 0),
      roster(hash_roster(world.roster())),
      mail(hash_mail(world)) {}

std::uint64_t WorldHash::total() const { return Digest{}.add(clock).add(agents).add(roster).add(mail).value(); }

}  // namespace detail

std::uint64_t World::hash() const { return detail::WorldHash{*runtime_}.total(); }

}  // namespace stance
