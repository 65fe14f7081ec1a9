// Replaces the charts of a running world with edited ones.
#include <algorithm>

#include "persist/agent_transfer.hpp"
#include "persist/revision.hpp"

namespace stance {
namespace detail {
namespace {

std::vector<std::string> inputs_of(const LoadedDrafts& drafts) {
  std::vector<std::string> cells;
  for (const auto& loaded : drafts) {
    for (const InputDraft& input : tables_of(loaded->draft).inputs) {
      for (const Cell* cell : {&input.at, &input.agent, &input.event, &input.value, &input.action})
        cells.push_back(cell->text);
    }
  }
  return cells;
}

void migrate_crowd(std::size_t number, WorldRuntime& world, WorldSnapshot& snapshot, AgentTransfer& transfer,
                   Changes& changes) {
  Crowd& old = world.agents.crowds[number];
  const Program& program = snapshot.agents.crowds[number].program();
  AgentReader reader{old.program()};
  const Migration migration{chart_schema_of(old.program()), program, Origin::reload};
  snapshot.agents.crowds[number].reserve(old.size());
  std::size_t moved = 0;
  for (const AgentId id : old.ids()) {
    const Agent agent = world.agents.agent(id);
    moved += transfer.add(id, agent.owner, reader.read(agent), migration, snapshot) ? 1U : 0U;
  }
  note_edits(old.program(), program, migration, world.clock(), world, changes);
  note_changes(migration, moved, changes);
}

void check_owners_and_memory(const Revision& revision, WorldRuntime& world, Compilation& errors) {
  std::uint64_t bytes = 0;
  std::uint64_t bytes_before = 0;
  for (std::size_t number = 0; number < world.agents.crowds.size(); ++number) {
    const Crowd& crowd = world.agents.crowds[number];
    const Program& program = *revision.programs[number];
    bytes += crowd.size() * agent_bytes(program);
    bytes_before += crowd.size() * agent_bytes(crowd.program());
    if (have_same_owner(crowd.program(), program)) continue;
    errors.error(program.source->name,
                 "this " + quoted(program.name) + " is for another type of owner than the one that is running");
  }
  if (bytes > std::max<std::uint64_t>(bytes_before, world.options.max_agent_bytes)) {
    errors.error(Place{}, too_much_memory(world.options.max_agent_bytes));
  }
}

Changes commit_reload(const Revision& revision, const Draft* draft, WorldRuntime& world, Diagnostics& errors) {
  WorldSnapshot snapshot;
  take_snapshot(world, snapshot);
  apply_revision(revision, world, snapshot);
  Changes changes;
  AgentTransfer transfer;
  bool replaces_any = false;
  for (std::size_t number = 0; number < world.agents.crowds.size(); ++number) {
    if (&world.agents.crowds[number].program() == revision.programs[number].get()) continue;
    migrate_crowd(number, world, snapshot, transfer, changes);
    replaces_any = true;
  }
  if (draft != nullptr && !replaces_any)
    errors.warning(Cell{{}, tables_of(*draft).origin}, "this world runs none of these charts");
  note_agent_rows(agent_rows_of(world.drafts), revision.drafts, changes);
  if (inputs_of(world.drafts) != inputs_of(revision.drafts)) changes.lines.emplace_back("changed the inputs");
  transfer.finish(snapshot, {}, world);
  return changes;
}

Result<Changes> reload_world(WorldRuntime& world, const Draft* draft, const Programs& charts) {
  const ExactFloats exact;
  Compilation errors;
  const Revision revision = revise(world, draft, charts, UnknownChartPolicy::ignore, errors);
  if (!errors.failed()) check_owners_and_memory(revision, world, errors);
  if (errors.failed()) return Result<Changes>{errors.sorted()};
  Changes changes;
  world.record({{}, command::Load{}}, [&] { changes = commit_reload(revision, draft, world, errors); });
  return Result<Changes>{std::move(changes), errors.sorted()};
}

}  // namespace
}  // namespace detail

Result<Changes> World::reload(const Draft& draft) { return detail::reload_world(*runtime_, &draft, {}); }

Result<Changes> World::replace(const std::shared_ptr<const detail::Program>& program) {
  detail::require(program != nullptr, "a World cannot take a chart that was moved from");
  detail::Suggestion suggestion{program->name};
  for (const detail::Crowd& crowd : runtime_->agents.crowds) {
    const std::string& name = crowd.program().name;
    if (detail::same_name(name, program->name)) return detail::reload_world(*runtime_, nullptr, {program});
    suggestion.consider(name);
  }
  detail::Diagnostics errors;
  errors.error(program->source->name,
               "this world has no chart called " + detail::quoted(program->name) + suggestion.text());
  return Result<Changes>{errors.sorted()};
}

}  // namespace stance
