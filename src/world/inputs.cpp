// Schedules and runs the rows of inputs tables, and runs the inputs that the game gives.
#include <algorithm>
#include <map>

#include "world/input_times.hpp"
#include "world/loading.hpp"
#include "world/mail/delivery.hpp"

namespace stance::detail {
namespace {

void schedule_inputs(LoadedDraft& draft, InputTimes& times) {
  const WorldProgram& compiled = draft.compiled;
  for (std::uint32_t number = 0; number < compiled.inputs.size(); ++number) {
    const InputRow& row = compiled.inputs[number];
    for (const ChartInput& input : row.versions.of(compiled.chart_inputs)) {
      draft.input_ticks.push_back(times.tick_of(input.time, compiled.charts[input.chart].code, input.chart, row.at));
      (row.is_late ? draft.late_schedule : draft.schedule).emplace_back(draft.input_ticks.back(), number);
    }
  }
  for (std::vector<LoadedDraft::ScheduledInput>* schedule : {&draft.schedule, &draft.late_schedule}) {
    std::sort(schedule->begin(), schedule->end());
    schedule->erase(std::unique(schedule->begin(), schedule->end()), schedule->end());
  }
}

void schedule_draws(LoadedDraft& draft, InputTimes& times, Diagnostics& errors) {
  for (const auto& [at, agent, cell] : tables_of(draft.draft).draws) {
    const std::int64_t tick = times.tick_of(at, charts_named(agent, draft.compiled, errors));
    draft.draws.push_back({tick, agent.blank() ? "all" : agent.text, read_draws(cell, errors)});
  }
  std::stable_sort(draft.draws.begin(), draft.draws.end(),
                   [](const DrawRow& a, const DrawRow& b) { return a.tick < b.tick; });
}

template <class Visit>
void for_each_due(const std::vector<LoadedDraft::ScheduledInput>& schedule, std::int64_t tick, Visit visit) {
  auto next = std::lower_bound(schedule.begin(), schedule.end(), LoadedDraft::ScheduledInput{tick, 0});
  for (; next != schedule.end() && next->first == tick; ++next) visit(next->second);
}

void run_for_agent(WorldRuntime& world, AgentId id, const Code& code, const InputCode& input, std::string_view action) {
  if (world.stats.halted) return;
  world.with_running(id, [&] {
    world.interpreter.run_input(code, input.actions, action);
    world.interpreter.settle();
    if (input.mail == missing) return;
    post_mail(world, {}, world.interpreter.evaluate_mail(code, input.value, code.mail_templates[input.mail]));
  });
}

// It returns a copy of the group, since the members may change the group while the input runs.
Group find_recipients(const AgentDirectory& directory, const Cell& name, Diagnostics& errors) {
  Group recipients;
  if (const AgentId id = directory.find_as_printed(name.text)) {
    recipients.add(id, 1);
  } else if (const std::uint32_t group = directory.find_group(name.blank() ? "all" : name.text); group != missing) {
    recipients = directory.groups()[group];
  } else {
    errors.error(name, "unknown agent or group " + quoted(name.text) +
                           Suggestion{name.text}.consider_all(directory.names()).text());
  }
  return recipients;
}

}  // namespace

std::shared_ptr<LoadedDraft> compile_draft(const Draft& draft, std::span<const std::shared_ptr<const Program>> built,
                                           double rate, Host& host, Compilation& errors) {
  const ExactFloats exact;
  std::optional<ConstantEvaluation> constants;
  const auto evaluate = [&](const Program& globals, const Code& code, const Expression& expression) {
    if (!constants) constants.emplace(globals, rate, host);
    return constants->evaluate(code, expression);
  };
  auto loaded = std::make_shared<LoadedDraft>(LoadedDraft{draft, compile_world(draft, built, errors, evaluate)});
  if (errors.failed()) return loaded;
  InputTimes times{loaded->compiled, rate, host, errors};
  schedule_inputs(*loaded, times);
  schedule_draws(*loaded, times, errors);
  return loaded;
}

void add_spellings(const WorldProgram& compiled, EventTable& table) {
  for (const std::string& event : compiled.world_names->events.names()) table.declare(event);
  for (const WorldProgram::Chart& chart : compiled.charts) table.add_chart(*chart.program);
  for (const ChartInput& input : compiled.chart_inputs) {
    if (input.code.mail == missing) continue;
    const OwnedEvents& events = compiled.charts[input.chart].code.mail_templates[input.code.mail].events;
    for (const Event& event : events.events()) table.declare(event.name());
    table.number(events.events(), events.sequence());
  }
}

// A row finds its agents by name, so that it still works after a save has been restored.
void run_input_row(WorldRuntime& world, const LoadedDraft& draft, std::uint32_t number, std::int64_t tick) {
  const WorldProgram& compiled = draft.compiled;
  const InputRow& row = compiled.inputs[number];
  const AgentDirectory& directory = world.agents.directory;
  const auto is_due = [&](const AgentRow& agents) {
    return agents.joins(row.group) && draft.input_ticks[compiled.version_for(row, agents.chart)] == tick;
  };
  const auto run_for = [&](const AgentRow& agents, AgentId id) {
    const ChartInput& input = compiled.chart_inputs[compiled.version_for(row, agents.chart)];
    if (world.agents.agent(id).program == compiled.charts[agents.chart].program.get())
      run_for_agent(world, id, compiled.charts[input.chart].code, input.code, row.action);
  };
  const Range agent_rows = row.agent_row == missing ? added_since(0, compiled.agents) : Range{row.agent_row, 1};
  for (const AgentRow& agents : agent_rows.of(compiled.agents)) {
    if (!is_due(agents)) continue;
    const Range ids =
        agents.is_group ? directory.find_numbered(agents.name) : Range{directory.find(agents.name).number, 1};
    const std::uint64_t last = std::min<std::uint64_t>(row.member != 0 ? row.member : ids.count, ids.count);
    for (std::uint64_t member = std::max<std::uint64_t>(row.member, 1); member <= last; ++member)
      run_for(agents, {ids.first + static_cast<std::uint32_t>(member - 1)});
  }

  const std::uint32_t group = directory.groups().find(row.group);
  if (row.agent_row != missing || directory.spawn_history.series.empty() || group == missing) return;
  Group{directory.groups()[group]}.for_each([&](AgentId id) {
    const std::uint32_t* index = directory.newcomer(id).series == missing
                                     ? nullptr
                                     : compiled.agent_rows.find(directory.row_and_index(id).first);
    if (index != nullptr && is_due(compiled.agents[*index])) run_for(compiled.agents[*index], id);
    return true;
  });
}

void run_scheduled_inputs(WorldRuntime& world, const LoadedDraft& draft) {
  const std::int64_t tick = world.clock().tick;
  for_each_due(draft.schedule, tick, [&](std::uint32_t row) { run_input_row(world, draft, row, tick); });
}

void run_late_input(WorldRuntime& world, const LoadedDraft& draft, std::uint32_t row) {
  run_input_row(world, draft, row, world.clock().tick);
  deliver_due_mail(world);
}

void run_late_inputs(WorldRuntime& world, const LoadedDraft& draft) {
  for_each_due(draft.late_schedule, world.clock().tick, [&](std::uint32_t row) { run_late_input(world, draft, row); });
}

Result<> run_input(WorldRuntime& world, const Input& input) {
  const auto cell = [](std::string_view text) { return Cell{std::string{trim(text)}}; };
  const InputDraft draft{{}, cell(input.agent), cell(input.event), cell(input.value), cell(input.action)};
  Catalog::Sources charts;
  for (const Crowd& crowd : world.agents.crowds) charts.built.push_back(&crowd.program());
  Compilation errors;
  errors.catalog = Catalog{std::move(charts)};
  std::map<const Program*, std::pair<Code, InputCode>> by_chart;  // It must outlive the calls that wait.
  world.run_step([&] {
    const Group recipients = find_recipients(world.agents.directory, draft.agent, errors);
    recipients.for_each([&](AgentId id) {
      const auto [entry, is_new] = by_chart.try_emplace(world.agents.agent(id).program);
      if (is_new) entry->second.second = compile_input({*entry->first, entry->second.first, errors}, draft);
      return true;
    });
    if (errors.failed()) return;
    for (const auto& [chart, compiled] : by_chart) {
      if (compiled.first.sees_others()) world.note_new_code(compiled.first);
    }
    recipients.for_each([&](AgentId id) {
      const auto& [code, compiled] = by_chart[world.agents.agent(id).program];
      run_for_agent(world, id, code, compiled, draft.action.text);
      return true;
    });
    deliver_due_mail(world);
  });
  return errors.failed() ? Result<>{errors.sorted()} : Result<>{};
}

}  // namespace stance::detail
