#include "world/loaded_draft.hpp"

#include <algorithm>

#include "ir/arithmetic.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {
namespace {

// A time may use a chart's constants, so one row of inputs can fall on a different tick for each chart.
void schedule_inputs(LoadedDraft& draft, double rate, Host& host, Diagnostics& errors) {
  const WorldProgram& compiled = draft.compiled;
  std::vector<std::vector<Word>> constants;
  for (const WorldProgram::Chart& chart : compiled.charts)
    constants.push_back(evaluate_constants(*chart.program, rate, host));
  Interpreter interpreter{host, rate};
  const auto tick_of = [&](const ChartInput& input) -> std::int64_t {
    constexpr std::uint64_t latest = std::numeric_limits<std::int64_t>::max();
    if (!input.time) return static_cast<std::int64_t>(std::min(input.tick, latest));
    const WorldProgram::Chart& chart = compiled.charts[input.chart];
    interpreter.select({{chart.program.get()}, constants[input.chart].data()});
    const Word at = interpreter.evaluate(chart.code, input.time->expression);
    if (input.time->type == Type::integer) return as_int(at);
    return as_real(at) >= 0 ? interpreter.context.clock.delay(as_real(at)) : -1;
  };
  for (std::uint32_t row = 0; row < compiled.inputs.size(); ++row) {
    for (const ChartInput& input : compiled.inputs[row].by_chart.of(compiled.chart_inputs)) {
      const std::int64_t tick = draft.input_ticks.emplace_back(tick_of(input));
      if (tick < 0) errors.error(compiled.inputs[row].at, "'at' cannot be negative: a world starts at tick 0");
      draft.schedule.emplace_back(tick, row);
    }
  }
  std::sort(draft.schedule.begin(), draft.schedule.end());
  draft.schedule.erase(std::unique(draft.schedule.begin(), draft.schedule.end()), draft.schedule.end());
}

}  // namespace

std::shared_ptr<const LoadedDraft> compile_draft(const Draft& draft,
                                                 std::span<const std::shared_ptr<const Program>> built, double rate,
                                                 Host& host, Compilation& errors) {
  const ExactFloats exact;
  const auto loaded = std::make_shared<LoadedDraft>(LoadedDraft{draft, compile_world(draft, built, errors)});
  if (!errors.failed()) schedule_inputs(*loaded, rate, host, errors);
  return loaded;
}

void add_spellings(const WorldProgram& compiled, EventTable& table) {
  table.add_spellings(compiled.world_names->events.names());
  for (const WorldProgram::Chart& chart : compiled.charts) table.add_chart(*chart.program);
  for (const ChartInput& input : compiled.chart_inputs) {
    if (input.code.mail == missing) continue;
    const OwnedEvents& events = compiled.charts[input.chart].code.mail_templates[input.code.mail].events;
    table.number(events.events(), events.sequence());
  }
}

}  // namespace stance::detail
