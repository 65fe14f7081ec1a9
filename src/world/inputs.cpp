// Runs the rows of inputs tables, and the inputs that the game gives.
#include <algorithm>
#include <map>

#include "world/loading.hpp"
#include "world/mail/delivery.hpp"

namespace stance::detail {
namespace {

void run_for_agent(WorldRuntime& world, AgentId id, const Code& code, const InputCode& input) {
  if (world.stats.halted) return;
  world.with_running(id, [&] {
    world.interpreter.evaluate(code, {input.actions});
    world.interpreter.settle();
    if (input.mail == missing) return;
    post_mail(world, {}, {&code.mail_templates[input.mail], id, 0, world.interpreter.evaluate(code, input.value)});
  });
}

// A row finds its agents by name, so that it still works after a save has been restored.
void run_row(WorldRuntime& world, const LoadedDraft& draft, const InputRow& row) {
  const WorldProgram& compiled = draft.compiled;
  const AgentDirectory& directory = world.agents.directory;
  const std::span<const ChartInput> by_chart = row.by_chart.of(compiled.chart_inputs);
  const Range agent_rows = row.agent_row == missing ? added_since(0, compiled.agents) : Range{row.agent_row, 1};
  for (const AgentRow& agents : agent_rows.of(compiled.agents)) {
    const ChartInput& input = *std::partition_point(
        by_chart.begin(), by_chart.end(), [&](const ChartInput& other) { return other.chart < agents.chart; });
    if (draft.input_ticks[static_cast<std::size_t>(&input - compiled.chart_inputs.data())] != world.clock().tick)
      continue;
    const WorldProgram::Chart& chart = compiled.charts[agents.chart];
    const Range ids =
        agents.is_group ? directory.find_numbered(agents.name) : Range{directory.find(agents.name).number, 1};
    const std::uint64_t last = std::min<std::uint64_t>(row.member != 0 ? row.member : ids.count, ids.count);
    for (std::uint64_t member = std::max<std::uint64_t>(row.member, 1); member <= last; ++member) {
      const AgentId id{ids.first + static_cast<std::uint32_t>(member - 1)};
      if (world.agents.agent(id).program == chart.program.get()) run_for_agent(world, id, chart.code, input.code);
    }
  }
}

// It returns a copy of the group, since the members may change the group while the input runs.
Group find_recipients(const AgentDirectory& directory, const Cell& name, Diagnostics& errors) {
  Group recipients;
  if (const AgentId id = directory.find(name.text)) {
    recipients.add(id, 1);
  } else if (const std::uint32_t group = directory.find_group(name.blank() ? "all" : name.text); group != missing) {
    recipients = directory.group(group);
  } else {
    errors.error(name, "unknown agent or group " + quoted(name.text) +
                           Suggestion{name.text}.consider_all(directory.names()).text());
  }
  return recipients;
}

}  // namespace

void run_scheduled_inputs(WorldRuntime& world, const LoadedDraft& draft) {
  const std::int64_t tick = world.clock().tick;
  auto next = std::lower_bound(draft.schedule.begin(), draft.schedule.end(), LoadedDraft::ScheduledInput{tick, 0});
  for (; next != draft.schedule.end() && next->first == tick; ++next)
    run_row(world, draft, draft.compiled.inputs[next->second]);
}

Result<> run_input(WorldRuntime& world, const Input& input) {
  const auto cell = [](std::string_view text) { return Cell{std::string{trim(text)}}; };
  const InputDraft draft{{}, cell(input.agent), cell(input.event), cell(input.value), cell(input.action)};
  Compilation errors;
  std::map<const Program*, std::pair<Code, InputCode>> by_chart;  // It must outlive the calls that wait.
  world.run_step([&] {
    const Group recipients = find_recipients(world.agents.directory, draft.agent, errors);
    recipients.for_each([&](AgentId id) {
      const auto [entry, is_new] = by_chart.try_emplace(world.agents.agent(id).program);
      if (is_new) entry->second.second = compile_input({*entry->first, entry->second.first, errors}, draft);
      return true;
    });
    if (errors.failed()) return;
    recipients.for_each([&](AgentId id) {
      const auto& [code, compiled] = by_chart[world.agents.agent(id).program];
      run_for_agent(world, id, code, compiled);
      return true;
    });
    deliver_due_mail(world);
  });
  return errors.failed() ? Result<>{errors.sorted()} : Result<>{};
}

}  // namespace stance::detail
