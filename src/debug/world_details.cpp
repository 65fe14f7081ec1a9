#include "debug/world_details.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "debug/deadline.hpp"
#include "debug/trace_values.hpp"
#include "runtime/message_fields.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {
namespace {

WorldRuntime& runtime_to_read(const World& world) { return runtime_of(const_cast<World&>(world)); }

// Visits the code of the running charts, and that of the inputs tables.
template <class Visit>
void for_each_code(const WorldRuntime& world, Visit visit) {
  for (const Crowd& crowd : world.agents.crowds) visit(crowd.program().code);
  for (const auto& draft : world.drafts) {
    for (const WorldProgram::Chart& chart : draft->compiled.charts) visit(chart.code);
  }
}

bool is_listed_as(const World& world, std::string_view name, NameKind wanted) {
  const LoadedDrafts& drafts = runtime_to_read(world).drafts;
  return std::any_of(drafts.begin(), drafts.end(), [&](const auto& draft) {
    const NameKind* kind = draft->compiled.world_names->agents.find(name);
    return kind != nullptr && *kind == wanted;
  });
}

}  // namespace

std::vector<Variable> fields_of(const World& world, AgentId recipient, const Message& message) {
  const std::optional<MessageFields> fields = message.get<MessageFields>();
  const Program* program = fields ? runtime_to_read(world).agents.agent(recipient).program : nullptr;
  if (program == nullptr) return {};
  return named_fields(*fields, program->world_names->field_lists);
}

OwnTime own_time_of(const World& world, AgentId agent) {
  if (world.status(agent) != Status::running) return {};
  WorldRuntime& runtime = runtime_to_read(world);
  const Agent view = runtime.agents.agent(agent);
  OwnTime time{frozen_ticks(*view.clock, runtime.clock()), view.clock->timescale};
  if (view.kept == nullptr) return time;
  for (const KeptMessage& message : *view.kept) {
    if (!message.has_expired(view.clock->now)) time.kept.push_back(to_text(message.events->events()));
  }
  return time;
}

bool may_draw(const World& world) {
  const WorldRuntime& runtime = runtime_to_read(world);
  bool found = false;
  for_each_code(runtime, [&](const Code& code) {
    found = found || code.has_effect(added_since(0, code.instructions), Effect::draws);
  });
  const auto picks = [](const Rule& rule) { return rule.transitions.count > 1 && !rule.selector; };
  for (const Crowd& crowd : runtime.agents.crowds)
    found = found || std::any_of(crowd.program().rules.begin(), crowd.program().rules.end(), picks);
  return found;
}

std::int64_t last_input_tick(const World& world) {
  std::int64_t last = 0;
  for (const auto& draft : runtime_to_read(world).drafts) {
    if (!draft->schedule.empty()) last = std::max(last, draft->schedule.back().first);
    // A late row runs at the start of the next step.
    if (!draft->late_schedule.empty())
      last = std::max(last, std::min<std::int64_t>(draft->late_schedule.back().first, INT64_MAX - 1) + 1);
  }
  return last;
}

bool agents_come_and_go(const World& world) {
  const auto is_request = [](const Instruction& instruction) {
    return instruction.op == Op::spawn || instruction.op == Op::remove || instruction.op == Op::remove_group;
  };
  bool found = false;
  for_each_code(runtime_to_read(world), [&](const Code& code) {
    found = found || std::any_of(code.instructions.begin(), code.instructions.end(), is_request);
  });
  // A typed input, or the game that wrote a save, may have asked too.
  const AgentDirectory::SpawnHistory& spawn_history = runtime_to_read(world).agents.directory.spawn_history;
  return found || spawn_history.has_removals || !spawn_history.series.empty() ||
         !runtime_to_read(world).requests.empty();
}

std::vector<std::string> spawned_rows(const World& world) {
  std::vector<std::string> rows;
  for_each_code(runtime_to_read(world), [&](const Code& code) {
    for (const auto& site : code.spawn_sites) rows.push_back(site->row.text);
  });
  return rows;
}

bool is_listed_group(const World& world, std::string_view name) { return is_listed_as(world, name, NameKind::group); }

bool is_listed_agent(const World& world, std::string_view name) {
  const std::size_t mark = name.rfind('#');
  if (mark == std::string_view::npos) return is_listed_as(world, name, NameKind::agent);
  const AgentRow* row = find_row(runtime_to_read(world).drafts, hash_name(name.substr(0, mark))).row;
  return row != nullptr && row->is_group && whole_number(name.substr(mark + 1)).value_or(0) > 0;
}

bool is_in_group(const World& world, AgentId agent, std::string_view group) {
  const AgentDirectory& directory = runtime_to_read(world).agents.directory;
  const std::uint32_t number = directory.find_group(group);
  return number != missing && directory.groups()[number].contains(agent);
}

}  // namespace stance::detail
