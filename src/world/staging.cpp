// How a world takes on a scenario's agents, and runs its inputs.
#include <algorithm>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "step/operations.hpp"
#include "world/simulation.hpp"

namespace stance::detail {
namespace {

AgentId nth(AgentId first, std::uint64_t count) { return {first.number + static_cast<std::uint32_t>(count)}; }

Cell typed(std::string_view text) { return {std::string{trim(text)}, {}}; }

}  // namespace

Result<> Simulation::load(const WorldDraft& draft, const std::vector<Role>& roles) {
  const ScopedFlag busy = occupy();
  std::vector<std::shared_ptr<const Program>> built;
  built.reserve(roles.size());
  for (const Role& role : roles) built.push_back(role.program_);
  Compilation compilation;
  Staging staging;
  staging.scenario = compile_scenario(draft, built, compilation);
  check_room(staging.scenario, compilation);
  if (!compilation.failed()) schedule(staging, compilation);
  if (!compilation.failed()) {
    Staging& kept = stagings_.emplace_back(std::move(staging));
    add_charts(kept);
    spawn_cast(kept, roles);
    run_inputs(kept);
    deliver_due_mail();
    finish();
  }
  return Result<>{compilation.sorted()};
}

void Simulation::check_room(const Scenario& scenario, Diagnostics& errors) const {
  const std::uint64_t present = roster_.group(Roster::everyone).size();
  const std::uint64_t most = std::min<std::uint64_t>(options_.max_agents, present + roster_.ids_left());
  std::uint64_t agents = present;
  std::uint64_t bytes = 0;
  for (const CastRow& row : scenario.cast) {
    if (roster_.is_taken(row.name)) errors.error(row.blame, quoted(row.name) + " is in this world already");
    if (row.count > most || (agents += row.count) > most) {
      return errors.error(row.blame, "too many agents: the limit is " + with_commas(most) + " (max_agents)");
    }
    if (row.chart == missing) continue;
    const Program& program = *scenario.charts[row.chart].program;
    bytes +=
        row.count * (program.words * sizeof(Word) + program.wides * sizeof(Wide) + sizeof(AgentId) + sizeof(Address));
    if (bytes > options_.max_agent_bytes) {
      return errors.error(row.blame, "these agents need too much memory: the limit is " +
                                         with_commas(options_.max_agent_bytes) + " bytes (max_agent_bytes)");
    }
  }
  if (crowds_.size() + scenario.charts.size() > limits::running_charts) {
    errors.error(Place{}, "too many charts in one world: the limit is " + with_commas(limits::running_charts));
  }
}

// A time may use a chart's constants, so one row of the script can fall on a different tick for each chart.
void Simulation::schedule(Staging& staging, Diagnostics& errors) {
  const Scenario& scenario = staging.scenario;
  std::vector<std::vector<Word>> constants;
  for (const Scenario::Chart& chart : scenario.charts) {
    constants.push_back(work_out_constants(*chart.program, clock(), *this));
  }
  const auto tick_of = [&](const ScriptLine& line) -> std::int64_t {
    if (!line.time)
      return static_cast<std::int64_t>(std::min<std::uint64_t>(line.tick, std::numeric_limits<std::int64_t>::max()));
    const Scenario::Chart& chart = scenario.charts[line.chart];
    stepper_.select({.program = chart.program.get(), .constants = constants[line.chart].data()});
    const Word at = stepper_.evaluate(chart.code, line.time->expression);
    stepper_.evaluator().unbind();  // the chart may yet be refused
    if (line.time->type == Type::integer) return as_int(at);
    return as_real(at) >= 0 ? clock().delay(as_real(at)) : -1;
  };
  for (std::uint32_t row = 0; row < scenario.script.size(); ++row) {
    for (const ScriptLine& line : scenario.script[row].lines.of(scenario.lines)) {
      const std::int64_t tick = staging.line_ticks.emplace_back(tick_of(line));
      if (tick < 0) errors.error(scenario.script[row].at, "'at' cannot be negative: a world starts at tick 0");
      if (tick >= clock().tick) staging.appointments.emplace_back(tick, row);
    }
  }
  std::vector<Staging::Appointment>& all = staging.appointments;
  std::sort(all.begin(), all.end(), std::greater{});
  all.erase(std::unique(all.begin(), all.end()), all.end());
}

// An event prints as first declared: in the events table, else in the charts in their order, else in the inputs.
void Simulation::add_charts(Staging& staging) {
  const Scenario& scenario = staging.scenario;
  post_.signals().learn_spellings(scenario.vocabulary->events.names());
  for (const Scenario::Chart& chart : scenario.charts) staging.crowds.push_back(crowd_for(chart.program));
  for (const ScriptLine& line : scenario.lines) {
    if (line.cue.mailing == missing) continue;
    const Signal& signal = scenario.charts[line.chart].code.mailings[line.cue.mailing].signal;
    post_.signals().number(signal.events(), signal.sequence());
  }
}

void Simulation::spawn_cast(Staging& staging, const std::vector<Role>& roles) {
  const Scenario& scenario = staging.scenario;
  std::vector<std::size_t> rows(scenario.charts.size());
  for (const CastRow& row : scenario.cast) rows[row.chart] += row.count;
  for (std::size_t chart = 0; chart < rows.size(); ++chart) {
    Crowd& crowd = *crowds_[staging.crowds[chart]];
    crowd.reserve(crowd.size() + rows[chart]);
  }

  // All are named before any starts, so that the first can refer to the last.
  for (const CastRow& row : scenario.cast) {
    const auto count = static_cast<std::uint32_t>(row.count);
    const AgentId first = staging.first_ids.emplace_back(roster_.enrol(count));
    row.is_group ? roster_.name_group(first, count, row.name) : roster_.name_agent(first, row.name);
  }
  const auto for_each_member = [&](auto visit) {
    for (std::size_t index = 0; index < scenario.cast.size(); ++index) {
      const CastRow& row = scenario.cast[index];
      for (std::uint32_t member = 0; member < row.count; ++member)
        visit(row, member, nth(staging.first_ids[index], member));
    }
  };
  for_each_member([&](const CastRow& row, std::uint32_t /*member*/, AgentId id) {
    const auto role = std::find_if(roles.begin(), roles.end(), [&](const Role& candidate) {
      return candidate.program_ == scenario.charts[row.chart].program;
    });
    void* owner = role != roles.end() && role->owner_for_ ? role->owner_for_(id) : nullptr;
    roster_.address(id)->crowd = staging.crowds[row.chart];
    lodge(id, owner);
  });
  for_each_member([&](const CastRow& row, std::uint32_t member, AgentId id) {
    if (!halted_) start(id, as_int(member + 1), row.starts, scenario.charts[row.chart].code, missing);
  });
}

void Simulation::run_inputs(Staging& staging) {
  while (!staging.appointments.empty() && staging.appointments.back().first == clock().tick) {
    run_script_row(staging, staging.scenario.script[staging.appointments.back().second]);
    staging.appointments.pop_back();
  }
}

void Simulation::run_script_row(const Staging& staging, const ScriptRow& row) {
  const Scenario& scenario = staging.scenario;
  const std::span<const ScriptLine> lines = row.lines.of(scenario.lines);
  const std::size_t end = row.cast == missing ? scenario.cast.size() : row.cast + 1;
  for (std::size_t index = row.cast == missing ? 0 : row.cast; index < end; ++index) {
    const CastRow& cast = scenario.cast[index];
    const ScriptLine& line = *std::partition_point(lines.begin(), lines.end(),
                                                   [&](const ScriptLine& other) { return other.chart < cast.chart; });
    if (staging.line_ticks[static_cast<std::size_t>(&line - scenario.lines.data())] != clock().tick) continue;
    const std::uint64_t last = row.member != 0 ? row.member : cast.count;
    for (std::uint64_t member = std::max<std::uint64_t>(row.member, 1); member <= last; ++member) {
      run_cue(nth(staging.first_ids[index], member - 1), scenario.charts[cast.chart].code, line.cue);
    }
  }
}

void Simulation::run_cue(AgentId id, const Code& code, const Cue& cue) {
  if (halted_) return;
  with_running(id, [&] {
    stepper_.perform(code, cue.actions);
    if (cue.mailing != missing) post(code, code.mailings[cue.mailing], {}, id, 0, stepper_.evaluate(code, cue.value));
  });
}

Result<> Simulation::input(const Input& input) {
  const ScopedFlag busy = occupy();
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
