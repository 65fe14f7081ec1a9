#include "world/input_times.hpp"

#include <algorithm>
#include <limits>

#include "ir/arithmetic.hpp"

namespace stance::detail {

InputTimes::InputTimes(const WorldProgram& compiled, double rate, Host& host, Compilation& errors)
    : compiled_(compiled), errors_(errors), interpreter_(host, rate) {
  for (const WorldProgram::Chart& chart : compiled.charts)
    constants_.push_back(evaluate_constants(*chart.program, rate, host));
}

std::int64_t InputTimes::tick_of(const InputTime& time, const Code& code, std::uint32_t chart, const Cell& at) {
  constexpr std::uint64_t latest = std::numeric_limits<std::int64_t>::max();
  if (!time.expression) return static_cast<std::int64_t>(std::min(time.tick, latest));
  const ExactFloats exact;
  interpreter_.select({{compiled_.charts[chart].program.get()}, constants_[chart].data()});
  const Word value = interpreter_.evaluate(code, time.expression->expression);
  if (time.expression->type == Type::integer) {
    if (as_int(value) >= 0) return as_int(value);
  } else if (as_real(value) >= 0) {
    return interpreter_.context.clock.delay(as_real(value));
  }
  errors_.error(
      at, "'at' cannot be negative: a world starts at tick 0" +
              std::string{at.text.find('-', 1) == std::string::npos ? "" : "; in a test, a range is written 1..5"});
  return 0;
}

std::int64_t InputTimes::tick_of(const Cell& time, std::span<const std::uint32_t> charts) {
  std::optional<std::int64_t> tick;
  for (const std::uint32_t chart : charts) {
    Code code;
    const std::size_t errors = errors_.error_count();
    const InputTime compiled = compile_input_time({*compiled_.charts[chart].program, code, errors_}, time);
    if (errors_.error_count() > errors) return 0;
    const std::int64_t own = tick_of(compiled, code, chart, time);
    if (tick.value_or(own) != own) errors_.error(time, "this time differs from chart to chart; give each its own row");
    tick = own;
  }
  return tick.value_or(0);
}

}  // namespace stance::detail
