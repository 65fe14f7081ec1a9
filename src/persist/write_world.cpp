// Saving a world.
#include <algorithm>

#include "persist/gallery.hpp"
#include "persist/mail_format.hpp"
#include "persist/revision.hpp"
#include "persist/world_format.hpp"

namespace stance {
namespace detail {
namespace {

class WorldSaver {
 public:
  explicit WorldSaver(WorldRuntime& world) : world_(world), roster_(world.roster()), gallery_(world) {}

  Result<Save> run() {
    const Tally& tally = world_.tally();
    out_.fixed(world_.options().seed);
    out_.number(tally.delivered);
    out_.number(tally.undeliverable);
    out_.number(tally.warned_of_rounds ? 1 : 0);
    out_.number(tally.halted ? 1 : 0);
    out_.names(cast_of(world_.stagings()));
    write_charts();
    write_agents();
    write_namings();
    write_groups();
    write_mail();
    if (errors_.failed()) return Result<Save>{errors_.sorted()};
    return Result<Save>{seal(SaveKind::world, world_.clock(), out_.bytes())};
  }

 private:
  void write_charts() {
    std::unordered_map<std::uint64_t, std::uint32_t> namesakes;
    std::uint32_t in_use = 0;
    for (std::size_t crowd = 0; crowd < world_.crowds(); ++crowd) {
      chart_numbers_.push_back(world_.crowd(crowd)->size() > 0 ? in_use++ : missing);
    }
    out_.number(in_use);
    for (std::size_t crowd = 0; crowd < world_.crowds(); ++crowd) {
      const std::uint32_t earlier_namesakes = namesakes[hash_name(world_.crowd(crowd)->program().name)]++;
      if (chart_numbers_[crowd] == missing) continue;
      write_outline(gallery_.of_crowd(crowd).outline(), out_);
      out_.number(earlier_namesakes);
      out_.number(world_.crowd(crowd)->size());
    }
  }

  void write_agents() {
    out_.number(roster_.last_id());
    std::vector<AgentId> ids;
    for (std::uint32_t block = 0; block <= roster_.last_id() / ids_per_block; ++block) {
      ids.clear();
      roster_.group(Roster::everyone).for_each_from({std::max(block * ids_per_block, 1U)}, [&](AgentId id) {
        if (id.number / ids_per_block == block) ids.push_back(id);
        return id.number / ids_per_block == block;
      });
      out_.number(ids.size());
      for (const AgentId id : ids) {
        out_.number(id.number % ids_per_block);
        out_.number(chart_numbers_[roster_.address(id)->crowd]);
        Agent agent = world_.agent(id);
        agent.owner = nullptr;
        gallery_.of_agent(id).take(agent);
        gallery_.of_agent(id).write(out_, errors_);
      }
    }
  }

  void write_namings() {
    out_.number(roster_.namings().size());
    for (const auto& [first, naming] : roster_.namings()) {
      out_.number(first);
      out_.name(naming.name);
      out_.number(naming.numbered ? naming.count : 0);
    }
  }

  void write_groups() {
    out_.number(roster_.group_keys().size() - 1);
    for (std::uint32_t group = Roster::everyone + 1; group < roster_.group_keys().size(); ++group) {
      out_.fixed(roster_.group_keys()[group]);
      out_.number(roster_.group(group).runs().size());
      for (const auto& [last, first] : roster_.group(group).runs()) {
        out_.number(first);
        out_.number(last - first + 1);
      }
    }
  }

  void write_mail() {
    const PostOffice& post = world_.post_office();
    out_.names(post.signals().spellings());
    std::uint64_t letters = 0;
    post.for_each([&](const Letter& /*letter*/, std::int64_t /*wait*/) { ++letters; });
    out_.number(letters);
    MailFormat format{world_.options().payloads};
    post.for_each([&](const Letter& letter, std::int64_t wait) {
      out_.number(static_cast<std::uint64_t>(wait - left_over));
      out_.number(letter.to_group != 0 ? letter.weight : 0);
      out_.number(letter.to);
      format.write(post.contents(letter), out_, errors_);
    });
  }

  WorldRuntime& world_;
  const Roster& roster_;
  Gallery gallery_;
  std::vector<std::uint32_t> chart_numbers_;  // by crowd
  ByteWriter out_;
  Diagnostics errors_;
};

}  // namespace

Result<Save> save_world(WorldRuntime& world) { return WorldSaver{world}.run(); }

}  // namespace detail

Result<Save> World::save() const { return detail::save_world(*runtime_); }

}  // namespace stance
