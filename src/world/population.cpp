#include "world/population.hpp"

#include <algorithm>

#include "compiler/builder_spec.hpp"
#include "runtime/lookup.hpp"
#include "world/newcomers.hpp"
#include "world/own_time.hpp"

namespace stance::detail {
namespace {

// Why no agent can be spawned. It is empty if one can.
std::string spawn_error(const WorldRuntime& world, const Program& program, std::string_view name) {
  const AgentDirectory& directory = world.agents.directory;
  if (world.stats.halted) return "the world has halted";
  if (directory.is_taken(name) || same_name(name, "all")) return "the name " + quoted(name) + " is taken";
  if (directory.everyone().size() >= world.options.max_agents) {
    return "the limit is " + with_commas(world.options.max_agents) + " agents (max_agents)";
  }
  if (directory.ids_left() == 0) return "this world has given out all of its four billion ids";
  return chart_error(world, program);
}

// Builds a chart again if a reload has replaced the draft that it was built from.
std::shared_ptr<const Program> latest_version(WorldRuntime& world, const std::shared_ptr<const Program>& program) {
  for (const auto& [before, after] : *world.edits) {
    if (program->builder_spec == nullptr || before.lock() != program->sheets || !has_sheet_of(after, *program))
      continue;
    Compilation errors;
    std::shared_ptr<const Program> edited = recompile(*program, after, errors);
    for (const Diagnostic& diagnostic : errors.sorted()) world.report_once(diagnostic);
    if (edited != nullptr) return edited;
    report_in(*program, "its edited sheet has errors, so it keeps its old rows", world);
  }
  return program;
}

// A Builder checks its dots only against the sheets, so another Builder may have given a variable another type.
void warn_of_other_types(const Program& reader, const Program& chart, Host& host) {
  for (const Property& property : reader.code.properties) {
    const SlotInfo* variable =
        property.kind == Property::Kind::variable ? chart.find_variable(Name{property.name}) : nullptr;
    if (variable == nullptr || variable->key == property.key) continue;
    host.report_once(diagnose(Severity::error, {}, {},
                              "the chart " + quoted(reader.name) + " reads " + quoted(property.text) + " as " +
                                  reader.describe(property.type) + ", but it is " + chart.describe(variable->type) +
                                  " in " + quoted(chart.name) +
                                  ", so it reads as zero there; give it one type in the sheets"));
  }
}

}  // namespace

void give_start(std::vector<StartOverride>& starts, const Assignment& assignment) {
  auto place = std::partition_point(starts.begin(), starts.end(),
                                    [&](const StartOverride& start) { return start.variable < assignment.variable; });
  if (place == starts.end() || place->variable != assignment.variable)
    place = starts.insert(place, {assignment.variable});
  place->given = assignment.word;
}

void request_change(WorldRuntime& world, const Command& change) {
  world.waiting_changes.push(change);
  if (!world.busy()) world.run_step([] {});
}

std::uint16_t crowd_for(WorldRuntime& world, const std::shared_ptr<const Program>& program) {
  AgentStore& agents = world.agents;
  if (const std::size_t known = agents.crowd_of(*program); known != missing) return static_cast<std::uint16_t>(known);
  const auto number = static_cast<std::uint16_t>(agents.crowds.size());
  const std::shared_ptr<const Program> latest = latest_version(world, program);
  for (const auto& version : {program, latest}) agents.crowd_numbers.edit()[version.get()] = {version, number};
  world.mail.event_table().add_chart(*latest);
  agents.crowds.emplace_back(latest, evaluate_constants(*latest, world.clock().rate, world));
  world.shared.add(*latest, world.clock().rate, world);
  world.note_new_code(latest->code);
  for (std::size_t other = 0; other < number && agents.sees_others && latest->builder_spec != nullptr; ++other) {
    warn_of_other_types(*latest, agents.crowds[other].program(), world);
    warn_of_other_types(agents.crowds[other].program(), *latest, world);
  }
  for (const Diagnostic& warning : latest->game_warnings) world.report_once(warning);
  return number;
}

std::string chart_error(const WorldRuntime& world, const Program& program) {
  if (world.agents.crowds.size() < limits::running_charts || world.agents.crowd_of(program) != missing) return {};
  return "the limit is " + with_commas(limits::running_charts) + " charts in one world";
}

std::optional<CheckedSpawn> check_spawn(WorldRuntime& world, const std::shared_ptr<const Program>& chart,
                                        std::string_view name, const SpawnOptions& options) {
  if (const std::string error = spawn_error(world, *chart, name); !error.empty()) {
    world.report(
        diagnose(Severity::error, {}, {}, "cannot spawn an agent of the chart " + quoted(chart->name) + ": " + error));
    return std::nullopt;
  }
  CheckedSpawn checked{crowd_for(world, chart)};
  const Program& program = world.agents.crowds[checked.crowd].program();
  if (!options.entry.empty()) checked.entry = find_state(program, options.entry, 0, world);
  if (checked.entry == missing && !options.entry.empty()) return std::nullopt;
  for (const Variable& start : options.starts) {
    const std::optional<Assignment> assignment = find_assignment(program, start.name, start.value, world);
    if (!assignment) return std::nullopt;
    give_start(checked.starts, *assignment);
  }
  return checked;
}

void add_remotes_named_by(WorldRuntime& world, const Program& program) {
  if (!world.options.forward) return;
  for (const AgentOrGroupName& name : program.code.names) {
    if (find_row(world.drafts, name.key).row == nullptr) world.agents.directory.find_anywhere(name.text);
  }
}

AgentId request_spawn(WorldRuntime& world, const command::SpawnArguments& spawn) {
  const std::optional<CheckedSpawn> checked = check_spawn(world, spawn.chart, spawn.name, spawn.options);
  if (!checked) return {};
  AgentDirectory& directory = world.agents.directory;
  const AgentId id = directory.add(1);
  directory.locate(id)->crowd = checked->crowd;
  if (!spawn.name.empty()) directory.name_agent(id, spawn.name);
  add_remotes_named_by(world, world.agents.crowds[checked->crowd].program());
  world.note_change(id);
  request_change(world, {id, command::Start{&spawn.owner, checked->entry, checked->starts}});
  return id;
}

bool request_removal(WorldRuntime& world, AgentId id, Exits exits) {
  AgentDirectory& directory = world.agents.directory;
  if (directory.remotes().find(id) != nullptr) {
    directory.edit_remotes().take(id);
    return true;
  }
  if (directory.locate(id) == nullptr) return false;
  request_change(world, {id, command::Erase{exits}});
  return true;
}

bool request_state(WorldRuntime& world, AgentId id, const Name& state) {
  const AgentLocation* location = world.agents.directory.locate(id);
  if (location == nullptr || location->status == Status::finished || location->status == Status::stopped) return false;
  const StateIndex target = find_state(world.agents.crowds[location->crowd].program(), state, 0, world);
  if (target != missing) request_change(world, {id, command::Enter{target}});
  return target != missing;
}

void add_agent(WorldRuntime& world, AgentId id, const command::Start& start) {
  const AgentDirectory& directory = world.agents.directory;
  if (directory.locate(id) == nullptr) return;
  if (directory.newcomer(id).series != missing) {
    std::string error;  // There is none, since the request has been checked.
    std::optional<RowSpawner> spawner = RowSpawner::find(world, directory.row_and_index(id).first, error);
    if (!spawner) return;
    for (const StartOverride& given : start.starts) spawner->give({given.variable, given.given.value_or(0)});
    return spawner->start(id, *start.owner, {}, start.entry);
  }
  add_row(world, id, *start.owner);
  give_variables(world, id, 1, start.starts, world.agents.agent(id).program->code);
  start_agent(world, id, {}, start.entry);
}

void erase_agent(WorldRuntime& world, AgentId id, Exits exits, bool is_by_sheet) {
  AgentDirectory& directory = world.agents.directory;
  const AgentLocation* location = directory.locate(id);
  if (location == nullptr) return;
  Crowd& crowd = world.agents.crowds[location->crowd];
  const MutedTracers muted{world.observers(), !world.traced.contains(id)};
  if (exits == Exits::run && (crowd.program().has_exit_rules || !world.observers().empty())) {
    world.interpreter.select(world.agents.agent(id));
    world.interpreter.exit_all_states();
  }
  if (exits == Exits::run && !world.waiting_calls.empty()) world.run_waiting_calls();  // They can still read the agent.
  if (!world.observers().empty()) {
    world.interpreter.select(world.agents.agent(id));
    world.observers().notify({.type = Record::Type::remove, .tick = world.clock().tick, .agent = id}, is_by_sheet);
  }
  if (is_by_sheet) directory.note_removal_by_sheet(id);
  directory.move(crowd.remove(location->row), location->row);
  if (StateBuckets* buckets = world.batches.buckets(location->crowd)) buckets->removed(location->row);
  if (crowd.program().ticks_in_order) world.agents.in_order.remove(id);
  directory.erase(id);
  world.note_change(id);
}

void enter_state(WorldRuntime& world, AgentId id, StateIndex state) {
  world.with_running(id, [&] {
    world.interpreter.context.queue(Request{{state}});
    world.interpreter.settle();
  });
}

void add_row(WorldRuntime& world, AgentId id, const AnyOwner& owner) {
  add_row(world, id, owner, AgentClock::like(world.clock()));
}

void add_row(WorldRuntime& world, AgentId id, const AnyOwner& owner, const AgentClock& clock) {
  const AgentLocation& location = world.agents.add_row(id, owner, clock);
  if (StateBuckets* buckets = world.batches.buckets(location.crowd)) buckets->added(location.row);
}

void give_variables(WorldRuntime& world, AgentId id, std::int32_t index, std::span<const StartOverride> starts,
                    const Code& code) {
  world.agents.directory.locate(id)->status = Status::running;
  world.interpreter.select(world.agents.agent(id));
  world.interpreter.initialize(stream_start(world.seed, id.number - 1), index, starts, code);
  world.note_change(id);
}

void start_agent(WorldRuntime& world, AgentId id, AgentId by, StateIndex entry) {
  if (world.traced.is_selective() && id.number == world.agents.directory.last_id()) world.update_traced_agents();
  world.with_running(
      id,
      [&] {
        if (!world.observers().empty()) {
          const std::string& chart = world.interpreter.context.agent.program->name;
          world.observers().notify(
              {.type = Record::Type::spawn, .tick = world.clock().tick, .agent = id, .name = chart, .by = by},
              world.agents.directory.newcomer(id).series != missing);
        }
        world.interpreter.start(entry);
      },
      by);
}

bool set_variable(WorldRuntime& world, AgentId id, const Name& variable, const Value& value) {
  const AgentLocation* location = world.agents.directory.locate(id);
  if (location == nullptr) return false;
  const Program& program = world.agents.crowds[location->crowd].program();
  if (is_shared(program, variable)) return world.shared.set(variable, value, world);
  if (const std::optional<command::ChangeClock> change = as_clock_change(program, variable, value))
    return change_clocks(world, id, *change);
  const std::optional<Assignment> assignment = find_assignment(program, variable, value, world);
  if (!assignment) return false;
  if (location->row != missing) {
    write_variable(world, id, assignment->variable, assignment->word);
    return true;
  }
  // The agent still waits to be spawned, so the value becomes the variable's start.
  for (std::size_t index = world.waiting_changes.size(); index-- > 0;) {
    const auto* start = std::get_if<command::Start>(&world.waiting_changes[index].action);
    if (start == nullptr || world.waiting_changes[index].agent != id) continue;
    std::vector<StartOverride> starts{start->starts.begin(), start->starts.end()};
    give_start(starts, *assignment);
    world.waiting_changes.replace(index, {id, command::Start{start->owner, start->entry, starts}});
    return true;
  }
  return false;
}

void write_variable(WorldRuntime& world, AgentId id, Slot variable, Word word) {
  const AgentLocation& location = *world.agents.directory.locate(id);
  const Agent agent = world.agents.agent(id);
  agent.set(agent.program->variables()[variable], word, &world);
  world.note_change(id);
  if (StateBuckets* buckets = world.batches.buckets(location.crowd)) buckets->written(location.row, variable);
}

bool join_group(WorldRuntime& world, AgentId id, std::string_view group) {
  AgentDirectory& directory = world.agents.directory;
  if (directory.locate(id) == nullptr || group.empty() || same_name(group, "all") || directory.find(group))
    return false;
  const std::uint32_t number = directory.group_number(hash_name(group));
  if (!directory.groups()[number].contains(id)) directory.join(number, id, 1);
  world.note_change(id);
  return true;
}

bool leave_group(WorldRuntime& world, AgentId id, std::string_view group) {
  const std::uint32_t number = world.agents.directory.find_group(group);
  if (number == missing || number == GroupTable::all || !world.agents.directory.leave(number, id)) return false;
  world.note_change(id);
  return true;
}

// Whether this happens depends only on what a save holds, so a restored world has the same hashes as the first one.
void forget_empty_groups(WorldRuntime& world) {
  AgentDirectory& directory = world.agents.directory;
  const GroupTable& groups = directory.groups();
  std::uint64_t tolerated = limits::empty_groups + world.mail.pending();
  for (const auto& draft : world.drafts) tolerated += draft->compiled.world_names->agents.names().size();
  if (groups.empty_count() <= tolerated || !world.group_keeper.expired()) return;

  std::vector<bool> is_needed(groups.end());
  is_needed[GroupTable::all] = true;
  world.mail.for_each([&](const Letter& letter, std::int64_t /*wait*/) {
    if (letter.to_group != 0) is_needed[letter.to] = true;
  });
  groups.for_each([&](std::uint32_t group) {
    const auto names_it = [&](const auto& draft) {
      return draft->compiled.world_names->agents.find(groups.key(group)) != nullptr;
    };
    if (groups[group].size() > 0 || is_needed[group] || std::any_of(world.drafts.begin(), world.drafts.end(), names_it))
      return;
    directory.forget_empty_group(group);
  });
  if (world.recorder != nullptr) world.recorder->on_groups_forgotten();
}

}  // namespace stance::detail
