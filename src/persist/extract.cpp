// Takes agents and letters out of a world. docs/save-format.md describes the format, and insert.cpp reads it.
#include <map>
#include <unordered_set>

#include "persist/references.hpp"
#include "world/population.hpp"

namespace stance {
namespace detail {
namespace {

class AgentsWriter {
 public:
  explicit AgentsWriter(WorldRuntime& world) : world_(world) { out_.require_version(2); }

  /// Writes the agents' charts, and then the agents.
  void write_agents(std::span<const AgentId> ids) {
    std::map<std::uint16_t, Chart> charts;  // by crowd
    for (const AgentId id : ids) {
      const std::uint16_t crowd = directory_.locate(id)->crowd;
      charts.try_emplace(crowd, world_, world_.agents.crowds[crowd].program());
    }
    out_.number(charts.size());
    std::uint32_t number = 0;
    for (auto& [crowd, chart] : charts) {
      chart.number = number++;
      write_chart_schema(chart.schema, out_);
      out_.number(world_.agents.earlier_of_name(crowd));
    }
    if (!ids.empty()) note_removal_requests();
    out_.number(ids.size());
    for (const AgentId id : ids) write_agent(id, charts.find(directory_.locate(id)->crowd)->second);
  }

  /// Returns whether there were any.
  bool write_letters_to(const Group& agents) {
    std::vector<std::pair<Letter, std::int64_t>> letters;
    world_.mail.for_each([&](const Letter& letter, std::int64_t wait) {
      if (letter.to_group == 0 && agents.contains({letter.to})) letters.emplace_back(letter, wait);
    });
    out_.number(letters.size());
    for (const auto& [letter, wait] : letters) write_letter({letter.to}, {}, wait, world_.mail.open(letter, true));
    return !letters.empty();
  }

  void write_one_letter(std::string_view to, const Message& message) {
    out_.number(1);
    write_letter({}, to, 0, {.events = message.events(), .sender = message.sender(), .payload = &message.payload()});
  }

  /// Ends the file with the names of the agents that it refers to.
  Result<Save> finish() {
    std::vector<std::pair<std::uint32_t, std::string>> names;
    references_.for_each([&](AgentId id) {
      if (std::string name = directory_.global_name(id); !name.empty()) names.emplace_back(id.number, std::move(name));
      return true;
    });
    out_.number(names.size());
    for (const auto& [id, name] : names) {
      out_.number(id);
      out_.blob(name);
    }
    return finish_save(SaveKind::agents, world_.clock(), out_, errors_);
  }

 private:
  struct Chart {
    Chart(WorldRuntime& world, const Program& program)
        : schema(chart_schema_of(program)), reader(program, world.clock(), world.payload_types) {}

    ChartSchema schema;
    AgentReader reader;
    std::uint32_t number = 0;
  };

  // A sheet may have asked for these since the last step.
  void note_removal_requests() {
    for (const RequestQueue::Entry& entry : world_.requests.waiting().entries) {
      for (AgentId id{entry.first}; entry.site == missing && id.number - entry.first < entry.count; ++id.number) {
        if (!to_be_removed_.contains(id)) to_be_removed_.add(id, 1);
      }
    }
  }

  AgentId note_reference(AgentId id) {
    if (id && !references_.contains(id)) references_.add(id, 1);
    return id;
  }

  void write_agent(AgentId id, Chart& chart) {
    out_.number(id.number);
    out_.number(chart.number);
    const std::string name = directory_.global_name(id);
    if (!name.empty() && !names_.insert(hash_name(name)).second)
      errors_.error(Place{}, "cannot extract two agents that are both called " + quoted(name));
    out_.blob(name);
    out_.flag(to_be_removed_.contains(id));
    const std::vector<std::uint64_t> groups = directory_.group_keys(id);
    out_.number(groups.size());
    for (const std::uint64_t key : groups) out_.fixed(key);
    map_references(chart.reader.write(world_.agents.agent(id), out_, errors_), chart.schema, world_.payload_types,
                   [&](AgentId other) { return note_reference(other); });
  }

  // The letter is for one of the file's agents, or else for a name.
  void write_letter(AgentId to, std::string_view name, std::int64_t wait, const IncomingMessage& message) {
    out_.number(static_cast<std::uint64_t>(wait - postponed_wait));
    out_.number(to.number);
    if (!to) out_.blob(name);
    MailFormat{world_.payload_types}.write(message, out_, errors_);
    KeptMessage copy = KeptMessage::of(message, nullptr, never);
    map_references(copy, world_.payload_types, [&](AgentId other) { return note_reference(other); });
  }

  WorldRuntime& world_;
  const AgentDirectory& directory_ = world_.agents.directory;
  ByteWriter out_;
  Diagnostics errors_;
  Group references_;
  Group to_be_removed_;
  std::unordered_set<std::uint64_t> names_;
};

void make_remote(WorldRuntime& world, AgentId id) {
  AgentDirectory& directory = world.agents.directory;
  RemoteAgents::Entry remote{directory.global_name(id), directory.newcomer(id)};
  erase_agent(world, id, Exits::skip);
  if (!remote.name.empty()) directory.edit_remotes().add(id, std::move(remote));
}

Result<Save> extract_agents(WorldRuntime& world, std::span<const AgentId> listed) {
  world.require_idle();
  Group leaving;
  std::vector<AgentId> ids;  // The game's list may be a column, which changes as the agents leave.
  for (const AgentId id : listed) {
    if (world.agents.agent(id).program == nullptr || world.stats.halted) {
      const std::string reason = world.stats.halted ? "the world has halted" : "it is not in this world";
      return Result<Save>{
          {diagnose(Severity::error, {}, {}, "cannot extract " + quoted(world.name_of(id)) + ": " + reason)}};
    }
    if (leaving.contains(id)) continue;
    leaving.add(id, 1);
    ids.push_back(id);
  }
  AgentsWriter writer{world};
  writer.write_agents(ids);
  const bool has_mail = writer.write_letters_to(leaving);
  Result<Save> save = writer.finish();
  if (!save) return save;
  world.record({{}, command::Extract{ids}}, [&] {
    world.run_step([&] {
      if (has_mail) world.mail.drop_letters_to(leaving);
      for (const AgentId id : ids) make_remote(world, id);
    });
  });
  return save;
}

}  // namespace
}  // namespace detail

Result<Save> World::extract(std::span<const AgentId> agents) { return detail::extract_agents(*runtime_, agents); }

Result<Save> World::save_letter(std::string_view to, const Message& message) const {
  detail::AgentsWriter writer{*runtime_};
  writer.write_agents({});
  writer.write_one_letter(to, message);
  return writer.finish();
}

}  // namespace stance
