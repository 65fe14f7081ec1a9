// Spawns the agents of a draft.
#include "world/loading.hpp"

#include "ir/arithmetic.hpp"
#include "world/mail/delivery.hpp"
#include "world/population.hpp"
#include "world/requests.hpp"
#include "world/row_starter.hpp"
#include "world/tick.hpp"

namespace stance::detail {
namespace {

// For each name such as "guard#2" that the game has given, the part before the `#`.
NameTable<bool> numbered_by_the_game(const AgentDirectory& directory) {
  NameTable<bool> stems;
  for (const auto& [id, naming] : directory.namings()) {
    const std::string_view name = naming.name;
    const std::size_t mark = name.rfind('#');
    if (mark != std::string_view::npos && whole_number(name.substr(mark + 1))) stems.add(name.substr(0, mark), true);
  }
  return stems;
}

bool has_spawns(const WorldProgram& compiled) {
  return std::any_of(compiled.charts.begin(), compiled.charts.end(), [](const WorldProgram::Chart& chart) {
    return !chart.code.spawn_sites.empty() || !chart.program->code.spawn_sites.empty();
  });
}

// The tables are compiled for the version of each role's chart that its agents will run.
Programs running_versions(WorldRuntime& world, const std::vector<Role>& roles) {
  Programs programs = programs_of(roles);
  for (std::shared_ptr<const Program>& program : programs) {
    if (!world.edits->empty() && chart_error(world, *program).empty()) crowd_for(world, program);
    if (const Crowd* crowd = world.agents.crowd(world.agents.crowd_of(*program))) program = crowd->shared_program();
  }
  return programs;
}

}  // namespace

const OwnerFor* find_owner_for(const std::vector<Role>& roles, const AgentStore& agents, std::size_t crowd) {
  const Program& program = agents.crowds[crowd].program();
  const OwnerFor* exact = nullptr;
  const OwnerFor* similar = nullptr;
  for (const Role& role : roles) {
    const Program& chart = *data_of(role).program;
    if (!chart.has_owner || !same_name(chart.name, program.name) || !have_same_owner(chart, program)) continue;
    (agents.crowd_of(chart) == crowd ? exact : similar) = &data_of(role).owner_for;
  }
  return exact != nullptr ? exact : similar;
}

void keep_roles(WorldRuntime& world, const std::vector<Role>& roles) {
  for (const Role& role : roles) {
    const Program& chart = *data_of(role).program;
    if (!chart.has_owner) continue;
    std::erase_if(world.roles, [&](const Role& kept) {
      const std::size_t crowd = world.agents.crowd_of(*data_of(kept).program);
      return same_name(data_of(kept).program->name, chart.name) &&
             (crowd == missing || crowd == world.agents.crowd_of(chart));
    });
    world.roles.push_back(role);
  }
}

void check_limits(const WorldRuntime& world, const WorldProgram& compiled, std::span<const AgentRow> rows,
                  Diagnostics& errors) {
  const AgentDirectory& directory = world.agents.directory;
  std::uint64_t agents = directory.everyone().size();
  const std::uint64_t most = std::min<std::uint64_t>(world.options.max_agents, agents + directory.ids_left());
  std::uint64_t bytes = 0;
  const bool spawns =
      has_spawns(compiled) || std::any_of(world.drafts.begin(), world.drafts.end(),
                                          [](const auto& draft) { return has_spawns(draft->compiled); });
  const NameTable<bool> numbered = numbered_by_the_game(directory);
  for (const AgentRow& row : rows) {
    // A `spawn` finds its row by name, so there even a row with no agents takes its name.
    if (directory.is_taken(row.name) || (row.is_group && numbered.contains(row.name)) ||
        (spawns && find_row(world.drafts, hash_name(row.name)).row != nullptr)) {
      errors.error(row.cell, quoted(row.name) + " is in this world already");
    }
    if (row.count > most || (agents += row.count) > most) {
      return errors.error(row.cell, "too many agents: the limit is " + with_commas(most) + " (max_agents)");
    }
    if (row.chart == missing) continue;
    bytes += row.count * agent_bytes(*compiled.charts[row.chart].program);
    if (bytes > world.options.max_agent_bytes)
      return errors.error(row.cell, too_much_memory(world.options.max_agent_bytes));
  }
  if (world.agents.crowds.size() + compiled.charts.size() > limits::running_charts) {
    errors.error(Place{}, "too many charts in one world: the limit is " + with_commas(limits::running_charts));
  }
}

void spawn_rows(WorldRuntime& world, const WorldProgram& compiled, std::span<const AgentRow> rows,
                const std::vector<Role>& roles) {
  AgentDirectory& directory = world.agents.directory;
  std::vector<std::size_t> counts(compiled.charts.size());
  for (const AgentRow& row : rows) counts[row.chart] += row.count;
  std::vector<std::uint16_t> crowds;
  for (const WorldProgram::Chart& chart : compiled.charts) {
    Crowd& crowd = world.agents.crowds[crowds.emplace_back(crowd_for(world, chart.program))];
    crowd.reserve(crowd.size() + counts[crowds.size() - 1]);
  }

  // All agents get their names before any starts, so that the first can refer to the last.
  const std::uint32_t first_id = directory.last_id() + 1;
  for (const AgentRow& row : rows) {
    const auto count = static_cast<std::uint32_t>(row.count);
    const AgentId first = directory.add(count);
    row.is_group ? directory.name_group(first, count, row.name) : directory.name_agent(first, row.name);
    for (const std::uint64_t group : std::span{row.groups}.subspan(row.is_group ? 1 : 0))
      directory.join(directory.group_number(group), first, count);
  }
  AgentId next{first_id};
  for (const AgentRow& row : rows) {
    const OwnerFor* owner_for = find_owner_for(roles, world.agents, crowds[row.chart]);
    for (Word index = 1; index <= row.count; ++index, ++next.number) {
      const AnyOwner owner = owner_for != nullptr ? (*owner_for)(next) : AnyOwner{};
      directory.locate(next)->crowd = crowds[row.chart];
      add_row(world, next, owner);
    }
  }
  keep_roles(world, roles);
  for (const WorldProgram::Chart& chart : compiled.charts) world.note_new_code(chart.code);

  // Where agents can see each other, all get their variables first. Elsewhere each gets them just before it starts,
  // which the game's hooks can see and may rely on.
  const bool all_at_once = world.agents.sees_others || !world.shared.empty();
  world.update_traced_agents();
  const auto run = [&](bool gives, bool starts) {
    AgentId first{first_id};
    for (const AgentRow& row : rows) {
      RowStarter{world, row, compiled.charts[row.chart].code, first}.run(gives, starts);
      first.number += static_cast<std::uint32_t>(row.count);
    }
  };
  if (all_at_once) run(true, false);
  run(!all_at_once, true);
}

std::shared_ptr<LoadedDraft> prepare_draft(WorldRuntime& world, const Draft& draft,
                                           std::span<const std::shared_ptr<const Program>> built, Compilation& errors) {
  std::shared_ptr<LoadedDraft> loaded = compile_draft(draft, built, world.clock().rate, world, errors);
  check_limits(world, loaded->compiled, loaded->compiled.agents, errors);
  return loaded;
}

void add_draft(WorldRuntime& world, const std::shared_ptr<const LoadedDraft>& draft) {
  world.drafts.push_back(draft);
  add_spellings(draft->compiled, world.mail.event_table());
  for (const WorldProgram::Chart& chart : draft->compiled.charts) crowd_for(world, chart.program);
}

void start_draft(WorldRuntime& world, const LoadedDraft& draft, const std::vector<Role>& roles,
                 const MoreInputs& more_inputs) {
  const ScriptedDraws::Tick draws{world.scripted_draws, world.clock().tick};
  spawn_rows(world, draft.compiled, draft.compiled.agents, roles);
  run_scheduled_inputs(world, draft);
  if (more_inputs) more_inputs();
  deliver_due_mail(world);
  carry_out_requests(world);
  notify_of_tick_end(world);
}

Result<> load_draft(WorldRuntime& world, const Draft& draft, const std::vector<Role>& roles) {
  world.require_idle();
  Compilation errors;
  const std::shared_ptr<const LoadedDraft> loaded = prepare_draft(world, draft, running_versions(world, roles), errors);
  if (errors.failed()) return Result<>{errors.sorted()};
  world.record({{}, command::Load{}}, [&] {
    world.run_step([&] {
      for (const Diagnostic& warning : errors.game_warnings) world.report_once(warning);
      add_draft(world, loaded);
      start_draft(world, *loaded, roles);
    });
  });
  return Result<>{errors.sorted()};
}

}  // namespace stance::detail
