// How a world takes on a scenario's agents, and runs its inputs.
#include <algorithm>

#include <map>

#include <utility>

#include "ir/arithmetic.hpp"
#include "world/roles.hpp"
#include "world/world_runtime.hpp"

namespace stance::detail {
namespace {

AgentId nth(AgentId first, std::uint64_t count) { return {first.number + static_cast<std::uint32_t>(count)}; }

Cell typed(std::string_view text) { return {std::string{trim(text)}, {}}; }

// What stands before the mark in names such as "guard#2" that the game has given.
NameTable<bool> numbered_by_the_game(const Roster& roster) {
  NameTable<bool> stems;
  for (const auto& [id, naming] : roster.namings()) {
    const std::string_view name = naming.name;
    const std::size_t mark = name.rfind('#');
    if (mark != std::string_view::npos && whole_number(name.substr(mark + 1))) stems.add(name.substr(0, mark), true);
  }
  return stems;
}

}  // namespace

std::shared_ptr<const Staging> WorldRuntime::admit(const Draft& draft,
                                                   std::span<const std::shared_ptr<const Program>> built,
                                                   Compilation& errors) {
  std::shared_ptr<const Staging> staging = stage(draft, built, clock().rate, *this, errors);
  check_room(staging->scenario, errors);
  return staging;
}

Result<> WorldRuntime::load(const Draft& draft, const std::vector<Role>& roles) {
  require_idle();
  Compilation compilation;
  const std::shared_ptr<const Staging> staging = admit(draft, programs_of(roles), compilation);
  if (!compilation.failed()) {
    const Testimony testimony{witness(), Deed::Kind::load};
    const Running busy = occupy();
    stagings_.push_back(staging);
    learn_spellings(staging->scenario, post_.signals());
    spawn_cast(staging->scenario, roles);
    run_inputs(*staging);
    deliver_due_mail();
    finish();
    show_to_probes();
  }
  return Result<>{compilation.sorted()};
}

void WorldRuntime::check_room(const WorldProgram& scenario, Diagnostics& errors) const {
  const std::uint64_t present = roster_.group(Roster::everyone).size();
  const std::uint64_t most = std::min<std::uint64_t>(options_.max_agents, present + roster_.ids_left());
  std::uint64_t agents = present;
  std::uint64_t bytes = 0;
  const NameTable<bool> numbered = numbered_by_the_game(roster_);
  for (const CastRow& row : scenario.cast) {
    if (roster_.is_taken(row.name) || (row.is_group && numbered.contains(row.name))) {
      errors.error(row.blame, quoted(row.name) + " is in this world already");
    }
    if (row.count > most || (agents += row.count) > most) {
      return errors.error(row.blame, "too many agents: the limit is " + with_commas(most) + " (max_agents)");
    }
    if (row.chart == missing) continue;
    const Program& program = *scenario.charts[row.chart].program;
    bytes += row.count * agent_bytes(program);
    if (bytes > options_.max_agent_bytes) {
      return errors.error(row.blame, too_much_memory(options_));
    }
  }
  if (crowds_.size() + scenario.charts.size() > limits::running_charts) {
    errors.error(Place{}, "too many charts in one world: the limit is " + with_commas(limits::running_charts));
  }
}

void WorldRuntime::spawn_cast(const WorldProgram& scenario, const std::vector<Role>& roles) {
  std::vector<std::uint16_t> crowds;
  for (const WorldProgram::Chart& chart : scenario.charts) crowds.push_back(crowd_for(chart.program));
  std::vector<std::size_t> rows(scenario.charts.size());
  for (const CastRow& row : scenario.cast) rows[row.chart] += row.count;
  for (std::size_t chart = 0; chart < rows.size(); ++chart) {
    Crowd& crowd = *crowds_[crowds[chart]];
    crowd.reserve(crowd.size() + rows[chart]);
  }

  // All are named before any starts, so that the first can refer to the last.
  std::vector<AgentId> first_ids;
  for (const CastRow& row : scenario.cast) {
    const auto count = static_cast<std::uint32_t>(row.count);
    const AgentId first = first_ids.emplace_back(roster_.enrol(count));
    row.is_group ? roster_.name_group(first, count, row.name) : roster_.name_agent(first, row.name);
  }
  const auto for_each_member = [&](auto visit) {
    for (std::size_t index = 0; index < scenario.cast.size(); ++index) {
      const CastRow& row = scenario.cast[index];
      for (std::uint32_t member = 0; member < row.count; ++member) visit(row, member, nth(first_ids[index], member));
    }
  };
  for_each_member([&](const CastRow& row, std::uint32_t /*member*/, AgentId id) {
    const OwnerFor* owner_for = find_owner_for(roles, *scenario.charts[row.chart].program);
    void* owner = owner_for != nullptr ? (*owner_for)(id) : nullptr;
    roster_.address(id)->crowd = crowds[row.chart];
    lodge(id, owner);
  });
  for_each_member([&](const CastRow& row, std::uint32_t member, AgentId id) {
    if (!tally_.halted) start(id, as_int(member + 1), row.starts, scenario.charts[row.chart].code, missing);
  });
}

void WorldRuntime::run_inputs(const Staging& staging) {
  const std::vector<Staging::Appointment>& all = staging.appointments;
  auto next = std::lower_bound(all.begin(), all.end(), Staging::Appointment{clock().tick, 0});
  for (; next != all.end() && next->first == clock().tick; ++next) {
    run_script_row(staging, staging.scenario.script[next->second]);
  }
}

// The script finds its agents by name, so that it carries on after a save is restored.
void WorldRuntime::run_script_row(const Staging& staging, const ScriptRow& row) {
  const WorldProgram& scenario = staging.scenario;
  const std::span<const ScriptLine> lines = row.lines.of(scenario.lines);
  const std::size_t end = row.cast == missing ? scenario.cast.size() : row.cast + 1;
  for (std::size_t index = row.cast == missing ? 0 : row.cast; index < end; ++index) {
    const CastRow& cast = scenario.cast[index];
    const ScriptLine& line = *std::partition_point(lines.begin(), lines.end(),
                                                   [&](const ScriptLine& other) { return other.chart < cast.chart; });
    if (staging.line_ticks[static_cast<std::size_t>(&line - scenario.lines.data())] != clock().tick) continue;
    const WorldProgram::Chart& chart = scenario.charts[cast.chart];
    const Range ids = cast.is_group ? roster_.find_numbered(cast.name) : Range{roster_.find(cast.name).number, 1};
    const std::uint64_t last = std::min<std::uint64_t>(row.member != 0 ? row.member : ids.count, ids.count);
    for (std::uint64_t member = std::max<std::uint64_t>(row.member, 1); member <= last; ++member) {
      const AgentId id = nth({ids.first}, member - 1);
      if (agent(id).program == chart.program.get()) run_cue(id, chart.code, line.cue);
    }
  }
}

void WorldRuntime::run_cue(AgentId id, const Code& code, const Cue& cue) {
  if (tally_.halted) return;
  with_running(id, [&] {
    stepper_.perform(code, cue.actions);
    if (cue.mailing != missing) post(code, code.mailings[cue.mailing], {}, id, 0, stepper_.evaluate(code, cue.value));
  });
}

Result<> WorldRuntime::input(const Input& input) {
  const Running busy = occupy();
  Compilation compilation;
  const InputDraft draft{{}, typed(input.agent), typed(input.event), typed(input.value), typed(input.action)};
  Group audience;  // a copy, since its members may change the group
  const std::uint32_t group = roster_.find_group(draft.agent.blank() ? "all" : draft.agent.text);
  if (const AgentId id = roster_.find(draft.agent.text)) {
    audience.add(id, 1);
  } else if (group != missing) {
    audience = roster_.group(group);
  } else {
    compilation.error(draft.agent, "unknown agent or group " + quoted(draft.agent.text) +
                                       Suggestion{draft.agent.text}.consider_all(roster_.names()).text());
    return Result<>{compilation.sorted()};
  }
  std::map<std::uint16_t, std::pair<Code, Cue>> by_crowd;
  audience.for_each([&](AgentId id) {
    const std::uint16_t crowd = roster_.address(id)->crowd;
    if (by_crowd.contains(crowd)) return true;
    auto& [code, cue] = by_crowd[crowd];
    cue = compile_cue({crowds_[crowd]->program(), code, compilation}, draft);
    return true;
  });
  if (compilation.failed()) return Result<>{compilation.sorted()};
  audience.for_each([&](AgentId id) {
    const auto& [code, cue] = by_crowd[roster_.address(id)->crowd];
    run_cue(id, code, cue);
    return true;
  });
  deliver_due_mail();
  finish();
  return {};
}

}  // namespace stance::detail
