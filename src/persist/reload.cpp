// Replaces the charts of a running world with edited ones.
#include <algorithm>

#include "compiler/builder_spec.hpp"
#include "persist/agent_transfer.hpp"
#include "persist/extras_format.hpp"
#include "persist/group_edits.hpp"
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
  AgentReader reader{old.program(), world.clock(), world.payload_types};
  const Migration migration{chart_schema_of(old.program()), program, Origin::reload};
  snapshot.agents.crowds[number].reserve(old.size());
  std::size_t moved = 0;
  for (const AgentId id : old.ids()) {
    const Agent agent = world.agents.agent(id);
    moved += transfer.add(id, world.agents.owner(id), reader.read(agent), migration, snapshot) ? 1U : 0U;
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

void exit_lost_states(const Revision& revision, WorldRuntime& world) {
  std::vector<std::pair<std::uint32_t, std::vector<StateIndex>>> losses;
  for (std::size_t number = 0; number < world.agents.crowds.size(); ++number) {
    Crowd& crowd = world.agents.crowds[number];
    const Program& program = *revision.programs[number];
    if (&crowd.program() == &program) continue;
    const Migration migration{chart_schema_of(crowd.program()), program, Origin::reload};
    for (const AgentId id : crowd.ids()) {
      std::vector<StateIndex> lost = migration.lost_states(world.agents.agent(id), program);
      if (!lost.empty()) losses.emplace_back(id.number, std::move(lost));
    }
  }
  std::sort(losses.begin(), losses.end());
  world.run_step([&] {
    for (const auto& [id, states] : losses) {
      world.interpreter.select(world.agents.agent({id}));
      world.interpreter.exit_states(states);
      world.note_change({id});
    }
  });
}

// The rows of a draft's agents table that are new.
struct NewRows {
  std::shared_ptr<const LoadedDraft> draft;
  std::vector<AgentRow> rows;
};

NewRows find_new_rows(const Revision& revision, const Draft& draft, const ReloadOptions& options, WorldRuntime& world,
                      Compilation& errors) {
  NewRows found;
  NameTable<bool> known;
  for (std::size_t index = 0; index < world.drafts.size(); ++index) {
    for (const AgentRow& row : world.drafts[index]->compiled.agents) known.add(row.name, true);
    if (shared_tables_of(revision.drafts[index]->draft) == shared_tables_of(draft))
      found.draft = revision.drafts[index];
  }
  if (found.draft == nullptr || !options.spawn_new_rows) return {};
  const WorldProgram& compiled = found.draft->compiled;
  for (const AgentRow& row : compiled.agents) {
    if (known.contains(row.name)) continue;
    found.rows.push_back(row);
    const std::shared_ptr<const Program>& program = compiled.charts[row.chart].program;
    const auto crowd = static_cast<std::size_t>(std::find(revision.programs.begin(), revision.programs.end(), program) -
                                                revision.programs.begin());
    if (program->has_owner && row.count > 0 && find_owner_for(options.roles, world.agents, crowd) == nullptr) {
      errors.error(row.cell,
                   quoted(row.name) + " needs an owner; give reload a Role for the chart " + quoted(program->name));
    }
  }
  check_limits(world, compiled, found.rows, errors);
  return found;
}

void spawn_new_rows(const NewRows& added, const std::vector<Role>& roles, WorldRuntime& world, Changes& changes) {
  if (added.rows.empty()) return;
  world.run_step([&] { spawn_rows(world, added.draft->compiled, added.rows, roles); });
  for (const AgentRow& row : added.rows) {
    changes.lines.push_back("spawned " +
                            (row.is_group ? counted(static_cast<std::size_t>(row.count), "agent") + " of " : "") +
                            quoted(row.name));
  }
}

Changes commit_reload(const Revision& revision, const Draft* draft, const NewRows& added, WorldRuntime& world,
                      Compilation& errors) {
  WorldSnapshot snapshot;
  take_snapshot(world, snapshot);
  apply_revision(revision, world, snapshot);
  Changes changes;
  note_shared_changes(world.shared, snapshot.shared, changes);
  apply_group_edits(&world.drafts, snapshot, changes);
  AgentTransfer transfer;
  bool replaces_any = false;
  for (std::size_t number = 0; number < world.agents.crowds.size(); ++number) {
    if (&world.agents.crowds[number].program() == revision.programs[number].get()) continue;
    migrate_crowd(number, world, snapshot, transfer, changes);
    replaces_any = true;
  }
  if (draft != nullptr && !replaces_any) {
    errors.warn_game(Cell{{}, tables_of(*draft).origin},
                     "this world runs none of these charts; if it will later, give them to World::add_chart first");
  }
  std::vector<std::string> rows = agent_rows_of(revision.drafts);
  for (const AgentRow& row : added.rows) std::erase(rows, agent_row_text(row));
  note_agent_rows(agent_rows_of(world.drafts), rows, changes);
  if (inputs_of(world.drafts) != inputs_of(revision.drafts)) changes.lines.emplace_back("changed the inputs");
  transfer.finish(snapshot, {}, world);
  return changes;
}

// `errors` may hold warnings already.
Result<Changes> reload_world(WorldRuntime& world, const Draft* draft, const Programs& charts,
                             const ReloadOptions& options, Compilation& errors) {
  const ExactFloats exact;
  Revision revision = revise(world, draft, charts, RevisionKind::reload, errors);
  if (!errors.failed()) check_owners_and_memory(revision, world, errors);
  const NewRows added =
      errors.failed() || draft == nullptr ? NewRows{} : find_new_rows(revision, *draft, options, world, errors);
  if (errors.failed()) return Result<Changes>{errors.sorted()};
  Changes changes;
  world.record({{}, command::Load{}}, [&] {
    if (options.exits == Exits::run) exit_lost_states(revision, world);
    // An exit hook may have given the world another chart.
    for (std::size_t number = revision.programs.size(); number < world.agents.crowds.size(); ++number) {
      const std::shared_ptr<const Program>& program = world.agents.crowds[number].shared_program();
      const auto edited =
          draft != nullptr && has_sheet_of(*draft, *program) ? recompile(*program, *draft, errors) : nullptr;
      revision.programs.push_back(edited != nullptr ? edited : program);
    }
    changes = commit_reload(revision, draft, added, world, errors);
    keep_roles(world, options.roles);
    spawn_new_rows(added, options.roles, world, changes);
  });
  report_game_warnings(world, errors);
  return Result<Changes>{std::move(changes), errors.sorted()};
}

// Replacing several charts by one is right if the game built the same chart several times, and wrong for variants.
void check_replaced_charts(const WorldRuntime& world, const Program& chart, Compilation& errors) {
  Suggestion suggestion{chart.name};
  std::vector<const Program*> replaced;
  for (const Crowd& crowd : world.agents.crowds) {
    if (same_name(crowd.program().name, chart.name)) replaced.push_back(&crowd.program());
    suggestion.consider(crowd.program().name);
  }
  if (replaced.empty())
    return errors.error(chart.source->name, "this world has no chart called " + quoted(chart.name) + suggestion.text());
  const std::string problem = "this world has " + counted(replaced.size(), "chart") + " called " + quoted(chart.name);
  const std::string advice = "; give each a name of its own with Builder::named";
  const auto differs = [&](const Program* other) { return !have_same_cpp(*replaced[0], *other); };
  if (std::any_of(replaced.begin(), replaced.end(), differs)) {
    errors.error(chart.source->name, problem + ", and their C++ differs" + advice);
  } else if (replaced.size() > 1) {
    errors.warn_game(chart.source->name, problem + ", and this one replaces them all" + advice);
  }
}

}  // namespace
}  // namespace detail

Result<Changes> World::reload(const Draft& draft, const ReloadOptions& options) {
  runtime_->require_idle();
  for (const std::shared_ptr<const detail::Program>& chart : detail::programs_of(options.roles)) {
    if (runtime_->agents.find_crowd(chart->name, 0) == detail::missing) add(chart);
  }
  detail::Compilation errors;
  return detail::reload_world(*runtime_, &draft, {}, options, errors);
}

Result<Changes> World::replace(const std::shared_ptr<const detail::Program>& program, Exits exits) {
  detail::require(program != nullptr, "a World cannot take a chart that was moved from");
  detail::Compilation errors;
  detail::check_replaced_charts(*runtime_, *program, errors);
  if (errors.failed()) return Result<Changes>{errors.sorted()};
  return detail::reload_world(*runtime_, nullptr, {program}, {.exits = exits}, errors);
}

}  // namespace stance
