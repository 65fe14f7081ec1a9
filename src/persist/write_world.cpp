// Saving a world.
#include <algorithm>

#include "persist/mail_format.hpp"
#include "persist/revision.hpp"
#include "persist/saved_agent.hpp"
#include "persist/world_format.hpp"

namespace stance {
namespace detail {
namespace {

class WorldSaver {
 public:
  explicit WorldSaver(WorldRuntime& world) : world_(world), directory_(world.agents.directory) { world.require_idle(); }

  Result<Save> run() {
    const MailStats& stats = world_.stats;
    out_.fixed(world_.seed);
    out_.number(stats.delivered);
    out_.number(stats.undeliverable);
    out_.number(stats.warned_of_rounds ? 1 : 0);
    out_.number(stats.halted ? 1 : 0);
    out_.names(agent_rows_of(world_.drafts));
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
    std::unordered_map<std::uint64_t, std::uint32_t> name_counts;
    std::uint32_t in_use = 0;
    for (std::size_t crowd = 0; crowd < world_.agents.crowds.size(); ++crowd) {
      chart_numbers_.push_back(world_.agents.crowd(crowd)->size() > 0 ? in_use++ : missing);
    }
    out_.number(in_use);
    for (std::size_t crowd = 0; crowd < world_.agents.crowds.size(); ++crowd) {
      const std::uint32_t earlier_of_name = name_counts[hash_name(world_.agents.crowd(crowd)->program().name)]++;
      if (chart_numbers_[crowd] == missing) continue;
      write_chart_schema(readers_.of(crowd, world_.agents.crowds[crowd].program()).schema(), out_);
      out_.number(earlier_of_name);
      out_.number(world_.agents.crowd(crowd)->size());
    }
  }

  void write_agents() {
    out_.number(directory_.last_id());
    std::vector<AgentId> ids;
    for (std::uint32_t block = 0; block <= directory_.last_id() / ids_per_block; ++block) {
      ids.clear();
      directory_.everyone().for_each_from({std::max(block * ids_per_block, 1U)}, [&](AgentId id) {
        if (id.number / ids_per_block == block) ids.push_back(id);
        return id.number / ids_per_block == block;
      });
      out_.number(ids.size());
      for (const AgentId id : ids) {
        out_.number(id.number % ids_per_block);
        out_.number(chart_numbers_[directory_.locate(id)->crowd]);
        Agent agent = world_.agents.agent(id);
        agent.owner = nullptr;
        AgentReader& reader = readers_.of(directory_.locate(id)->crowd, *agent.program);
        reader.read(agent);
        reader.write(out_, errors_);
      }
    }
  }

  void write_namings() {
    out_.number(directory_.namings().size());
    for (const auto& [first, naming] : directory_.namings()) {
      out_.number(first);
      out_.name(naming.name);
      out_.number(naming.numbered ? naming.count : 0);
    }
  }

  void write_groups() {
    out_.number(directory_.group_keys().size() - 1);
    for (std::uint32_t group = AgentDirectory::group_of_all + 1; group < directory_.group_keys().size(); ++group) {
      out_.fixed(directory_.group_keys()[group]);
      out_.number(directory_.group(group).runs().size());
      for (const auto& [last, first] : directory_.group(group).runs()) {
        out_.number(first);
        out_.number(last - first + 1);
      }
    }
  }

  void write_mail() {
    const MailQueue& post = world_.mail;
    out_.names(post.event_table().spellings());
    std::uint64_t letters = 0;
    post.for_each([&](const Letter& /*letter*/, std::int64_t /*wait*/) { ++letters; });
    out_.number(letters);
    MailFormat format{world_.options.payloads};
    post.for_each([&](const Letter& letter, std::int64_t wait) {
      out_.number(static_cast<std::uint64_t>(wait - postponed_wait));
      out_.number(letter.to_group != 0 ? letter.weight : 0);
      out_.number(letter.to);
      format.write(post.open(letter, true), out_, errors_);
    });
  }

  WorldRuntime& world_;
  const AgentDirectory& directory_;
  AgentReaders readers_;
  std::vector<std::uint32_t> chart_numbers_;  // by crowd
  ByteWriter out_;
  Diagnostics errors_;
};

}  // namespace

Result<Save> save_world(WorldRuntime& world) { return WorldSaver{world}.run(); }

}  // namespace detail

Result<Save> World::save() const { return detail::save_world(*runtime_); }

}  // namespace stance
