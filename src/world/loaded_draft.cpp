#include "world/loaded_draft.hpp"

#include <algorithm>
#include <limits>

#include "ir/arithmetic.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {
namespace {

// A time may use a chart's constants, so one row of the script can fall on a different tick for each chart.
void schedule(Staging& staging, Stepper& stepper, Diagnostics& errors) {
  const WorldProgram& scenario = staging.scenario;
  std::vector<std::vector<Word>> constants;
  for (const WorldProgram::Chart& chart : scenario.charts) {
    constants.push_back(work_out_constants(*chart.program, stepper.clock(), stepper.turn().host));
  }
  const auto tick_of = [&](const ScriptLine& line) -> std::int64_t {
    if (!line.time)
      return static_cast<std::int64_t>(std::min<std::uint64_t>(line.tick, std::numeric_limits<std::int64_t>::max()));
    const WorldProgram::Chart& chart = scenario.charts[line.chart];
    stepper.select({.program = chart.program.get(), .constants = constants[line.chart].data()});
    const Word at = stepper.evaluate(chart.code, line.time->expression);
    if (line.time->type == Type::integer) return as_int(at);
    return as_real(at) >= 0 ? stepper.clock().delay(as_real(at)) : -1;
  };
  std::vector<Staging::Appointment>& all = staging.appointments;
  for (std::uint32_t row = 0; row < scenario.script.size(); ++row) {
    for (const ScriptLine& line : scenario.script[row].lines.of(scenario.lines)) {
      const std::int64_t tick = staging.line_ticks.emplace_back(tick_of(line));
      if (tick < 0) errors.error(scenario.script[row].at, "'at' cannot be negative: a world starts at tick 0");
      all.emplace_back(tick, row);
    }
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
}

}  // namespace

std::shared_ptr<const Staging> stage(const Draft& draft, std::span<const std::shared_ptr<const Program>> built,
                                     double rate, Host& host, Compilation& errors) {
  const ExactFloats exact;
  const auto staging = std::make_shared<Staging>(Staging{draft, compile_world(draft, built, errors)});
  Stepper stepper{host, rate};
  if (!errors.failed()) schedule(*staging, stepper, errors);
  return staging;
}

void learn_spellings(const WorldProgram& scenario, SignalTable& signals) {
  signals.learn_spellings(scenario.vocabulary->events.names());
  for (const WorldProgram::Chart& chart : scenario.charts) signals.learn(*chart.program);
  for (const ScriptLine& line : scenario.lines) {
    if (line.cue.mailing == missing) continue;
    const Signal& signal = scenario.charts[line.chart].code.mailings[line.cue.mailing].signal;
    signals.number(signal.events(), signal.sequence());
  }
}

}  // namespace stance::detail
