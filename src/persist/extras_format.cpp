#include "persist/extras_format.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "persist/command_format.hpp"

namespace stance::detail {

namespace {

// Returns a line for people if the variable cannot keep its value.
void keep_or_note(std::string_view name, const Value& value, SharedVariables& shared, Changes& changes) {
  if (shared.keep(name, value)) return;
  changes.lines.push_back(shared.find(name) == missing ? "removed the shared variable " + quoted(name)
                                                       : "the shared variable " + quoted(name) +
                                                             " cannot hold its value any more, and started afresh");
}

void write_requests(const RequestQueue& requests, ByteWriter& out) {
  out.flag(requests.warned_of_rounds);
  out.number(requests.waiting().entries.size());
  for (const RequestQueue::Entry& entry : requests.waiting().entries) {
    out.flag(entry.site != missing);
    out.number(entry.count);
    out.number(entry.site != missing ? entry.by.number : entry.first);
    if (entry.site == missing) continue;
    const SpawnSite& site = *requests.sites()[entry.site].action;
    out.name(site.row.text);
    out.number(site.variables.size());
    for (const Property& variable : site.variables) {
      out.name(variable.name);
      out.number(static_cast<std::uint64_t>(std::min(variable.type, Type::first_options)));
      out.fixed(variable.key);
    }
    out.flag(entry.values_differ);
    std::size_t index = 0;
    for (const Word value : requests.values_of(entry, requests.waiting()))
      out.number(portable(site.variables[index++ % site.variables.size()].type, value));
  }
}

void read_requests(ByteReader& in, std::uint32_t last_id, RequestQueue& requests) {
  requests.warned_of_rounds = in.flag();
  for (std::uint32_t left = in.count(3); left > 0 && !in.failed(); --left) {
    const bool is_spawn = in.flag();
    const std::uint32_t count = in.word();
    const std::uint32_t agent = in.word();
    if (!in.expect(count > 0 && agent > 0 && std::uint64_t{agent} + (is_spawn ? 0 : count - 1) <= last_id,
                   "a request is about no agent"))
      return;
    if (!is_spawn) {
      requests.add_removal({agent, count});
      continue;
    }
    const auto site = std::make_shared<SpawnSite>();
    const std::string_view row = in.name();
    site->row = {std::string{row}, hash_name(row)};
    site->variables.resize(in.count(10));
    for (Property& variable : site->variables) {
      const std::string_view name = in.name();
      variable = {Property::Kind::variable, std::string{name}, in.enumerator(Type::first_options), hash_name(name),
                  in.fixed()};
    }
    std::vector<Word> values;
    for (std::uint64_t words = site->variables.size() * (in.flag() ? std::uint64_t{count} : 1);
         words > 0 && !in.failed(); --words) {
      const bool is_bool = site->variables[values.size() % site->variables.size()].type == Type::boolean;
      values.push_back(is_bool ? in.index(2) : in.word());
    }
    if (!in.failed()) requests.add_spawn({agent}, site, count, values);
  }
}

void write_remotes(const AgentDirectory& directory, ByteWriter& out) {
  out.name(directory.zone());
  out.number(directory.remotes().entries().size());
  for (const auto& [id, remote] : directory.remotes().entries()) {
    out.number(id);
    out.blob(remote.name);
    out.number(remote.newcomer.series + 1);  // `missing` becomes 0.
    out.number(remote.newcomer.index);
  }
}

void read_remotes(ByteReader& in, AgentDirectory& directory) {
  if (const std::string_view zone = in.name(); !zone.empty()) directory.set_zone(zone);
  std::uint32_t previous = 0;
  for (std::uint32_t left = in.count(4); left > 0 && !in.failed(); --left) {
    const AgentId id{in.word()};
    RemoteAgents::Entry remote{std::string{in.blob()},
                               {in.index(directory.spawn_history.series.size() + 1) - 1, in.word()}};
    const bool is_free = id.number > std::exchange(previous, id.number) && id.number <= directory.last_id() &&
                         directory.locate(id) == nullptr;
    if (in.expect(is_free && !remote.name.empty(), "a remote agent has no name or no free id"))
      directory.edit_remotes().add(id, std::move(remote));
  }
}

}  // namespace

// A chart has a `machine_error` if it spawns, removes or searches a named group.
bool needs_format_2(const Program& chart) {
  return chart.code.sees_others() || chart.code.machine_error || !chart.shared_variables().empty() ||
         !chart.world_names->field_lists.empty();
}

bool has_extras(const WorldState& world) {
  const AgentDirectory& directory = world.agents.directory;
  return !world.shared.empty() || !directory.spawn_history.empty() || !world.requests.empty() ||
         directory.has_zone_or_remotes();
}

void write_shared(const SharedVariables& shared, ByteWriter& out) {
  out.number(shared.size());
  for (std::uint32_t index = 0; index < shared.size(); ++index) {
    out.name(shared.info(index).name);
    write_value(shared.get(index), out);
  }
}

void read_shared(ByteReader& in, SharedVariables& shared, Changes& changes) {
  for (std::uint32_t left = in.count(3); left > 0 && !in.failed(); --left) {
    const std::string_view name = in.name();
    keep_or_note(name, read_value(in), shared, changes);
  }
}

// It is a sum, because their order depends on the order in which the world met its charts.
std::uint64_t hash_shared(const SharedVariables& shared) {
  std::uint64_t sum = 0;
  for (std::uint32_t index = 0; index < shared.size(); ++index)
    sum +=
        Hasher{}.add_name(shared.info(index).name).add(portable(shared.info(index).type, shared.word(index))).value();
  return sum;
}

void note_shared_changes(const SharedVariables& before, SharedVariables after, Changes& changes) {
  for (std::uint32_t index = 0; index < after.size(); ++index) {
    if (before.find(after.info(index).name) == missing)
      changes.lines.push_back("added the shared variable " + quoted(after.info(index).name));
  }
  for (std::uint32_t index = 0; index < before.size(); ++index)
    keep_or_note(before.info(index).name, before.get(index), after, changes);
}

void write_spawn_history(const WorldState& world, ByteWriter& out) {
  const AgentDirectory& directory = world.agents.directory;
  out.number(directory.spawn_history.series.size());
  for (const AgentDirectory::Series& series : directory.spawn_history.series) {
    out.name(series.name);
    out.number(series.last_index);
  }
  std::uint32_t previous = 0;
  directory.everyone().for_each([&](AgentId id) {
    if (const Newcomer newcomer = directory.newcomer(id); newcomer.series != missing) {
      out.number(id.number - std::exchange(previous, id.number));
      out.number(newcomer.series);
      out.number(newcomer.index);
    }
    return !directory.spawn_history.series.empty();
  });
  out.number(0);
  out.flag(directory.spawn_history.has_removals);
  out.number(directory.spawn_history.removed_names.size());
  for (const auto& [key, id] : directory.spawn_history.removed_names) {
    out.fixed(key);
    out.number(id);
  }
  write_requests(world.requests, out);
  if (directory.has_zone_or_remotes()) write_remotes(directory, out);
}

void read_spawn_history(ByteReader& in, WorldState& world) {
  AgentDirectory& directory = world.agents.directory;
  directory.spawn_history.series.resize(in.count(2));
  for (AgentDirectory::Series& series : directory.spawn_history.series) series = {std::string{in.name()}, in.word()};
  AgentId id;
  while (const std::uint32_t step = in.word()) {
    id.number += step;
    const Newcomer newcomer{in.index(directory.spawn_history.series.size()), in.word()};
    if (in.failed() || !in.expect(directory.locate(id) != nullptr, "a newcomer is not there")) return;
    directory.name_newcomer(id, newcomer);
  }
  directory.spawn_history.has_removals = in.flag();
  for (std::uint32_t left = in.count(9); left > 0; --left) {
    const std::uint64_t key = in.fixed();
    directory.spawn_history.removed_names[key] = in.word();
  }
  read_requests(in, directory.last_id(), world.requests);
  if (!in.at_end()) read_remotes(in, directory);
}

std::uint64_t hash_spawn_history(const WorldState& world) {
  ByteWriter out;
  write_spawn_history(world, out);
  return hash_exactly(out.bytes());
}

}  // namespace stance::detail
