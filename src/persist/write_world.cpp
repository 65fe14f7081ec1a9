// Saves a world. docs/save-format.md describes the format, and read_world.cpp reads it.
#include <algorithm>
#include <unordered_map>

#include "persist/extras_format.hpp"
#include "persist/mail_format.hpp"
#include "persist/revision.hpp"
#include "persist/run.hpp"
#include "persist/saved_agent.hpp"

namespace stance {
namespace detail {
namespace {

// Writes the charts that have agents. Returns the number that each crowd's chart has in the save.
std::vector<std::uint32_t> write_charts(const AgentStore& agents, ByteWriter& out) {
  std::vector<std::uint32_t> chart_numbers;
  std::uint32_t in_use = 0;
  for (const Crowd& crowd : agents.crowds) chart_numbers.push_back(crowd.size() > 0 ? in_use++ : missing);
  out.number(in_use);
  std::unordered_map<std::uint64_t, std::uint32_t> name_counts;
  for (const Crowd& crowd : agents.crowds) {
    const std::uint32_t earlier_of_name = name_counts[hash_name(crowd.program().name)]++;
    if (crowd.size() == 0) continue;
    write_chart_schema(chart_schema_of(crowd.program()), out);
    out.number(earlier_of_name);
    out.number(crowd.size());
  }
  return chart_numbers;
}

void write_charts_and_agents(WorldRuntime& world, ByteWriter& out, Diagnostics& errors) {
  AgentStore& agents = world.agents;
  const std::vector<std::uint32_t> chart_numbers = write_charts(agents, out);
  std::vector<AgentReader> readers;
  for (const Crowd& crowd : agents.crowds) readers.emplace_back(crowd.program(), world.clock(), world.payload_types);
  out.number(agents.directory.last_id());
  std::vector<AgentId> ids;
  for (std::uint32_t block = 0; block <= agents.directory.last_id() / ids_per_block; ++block) {
    ids.clear();
    agents.directory.everyone().for_each_from({std::max(block * ids_per_block, 1U)}, [&](AgentId id) {
      if (id.number / ids_per_block == block) ids.push_back(id);
      return id.number / ids_per_block == block;
    });
    out.number(ids.size());
    for (const AgentId id : ids) {
      const std::size_t crowd = agents.directory.locate(id)->crowd;
      out.number(id.number % ids_per_block);
      out.number(chart_numbers[crowd]);
      readers[crowd].write(agents.agent(id), out, errors);
    }
  }
}

void write_names(const AgentDirectory& directory, ByteWriter& out) {
  out.number(directory.namings().size());
  for (const auto& [first, naming] : directory.namings()) {
    out.number(first);
    out.name(naming.name);
    out.number(naming.numbered ? naming.count : 0);
  }
}

// Returns the number that each group has in the save.
std::vector<std::uint32_t> write_groups(const GroupTable& groups, ByteWriter& out) {
  std::vector<std::uint32_t> numbers(groups.end());
  std::uint32_t written = 0;
  out.number(groups.count() - 1);
  groups.for_each([&](std::uint32_t group) {
    if (group == GroupTable::all) return;
    numbers[group] = ++written;
    out.fixed(groups.key(group));
    const std::vector<Range> runs = groups[group].runs();
    out.number(runs.size());
    for (const Range run : runs) {
      out.number(run.first);
      out.number(run.count);
    }
  });
  return numbers;
}

void write_letters(const MailQueue& mail, const std::vector<std::uint32_t>& group_numbers, MailFormat format,
                   ByteWriter& out, Diagnostics& errors) {
  out.names(mail.event_table().spellings());
  std::uint64_t letters = 0;
  mail.for_each([&](const Letter& /*letter*/, std::int64_t /*wait*/) { ++letters; });
  out.number(letters);
  mail.for_each([&](const Letter& letter, std::int64_t wait) {
    out.number(static_cast<std::uint64_t>(wait - postponed_wait));
    out.number(letter.to_group != 0 ? letter.weight : 0);
    out.number(letter.to_group != 0 ? group_numbers[letter.to] : letter.to);
    format.write(mail.open(letter, true), out, errors);
  });
}

}  // namespace

Result<Save> WorldRun::save() {
  WorldRuntime& world = world_;
  world.require_idle();
  ByteWriter out;
  Diagnostics errors;
  out.fixed(world.seed);
  out.number(world.stats.delivered);
  out.number(world.stats.undeliverable);
  out.flag(world.stats.warned_of_rounds);
  out.flag(world.stats.halted);
  out.names(agent_rows_of(world.drafts));
  write_charts_and_agents(world, out, errors);
  write_names(world.agents.directory, out);
  write_letters(world.mail, write_groups(world.agents.directory.groups(), out), MailFormat{world.payload_types}, out,
                errors);
  const auto is_new = [](const Crowd& crowd) { return needs_format_2(crowd.program()); };
  if (out.version() > 1 || has_extras(world) ||
      std::any_of(world.agents.crowds.begin(), world.agents.crowds.end(), is_new)) {
    out.require_version(2);
    write_shared(world.shared, out);
    write_spawn_history(world, out);
  }
  return finish_save(SaveKind::world, world.clock(), out, errors);
}

}  // namespace detail

Result<Save> World::save() const { return detail::WorldRun{*runtime_}.save(); }

}  // namespace stance
