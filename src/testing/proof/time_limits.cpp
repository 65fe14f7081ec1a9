#include "testing/proof/time_limits.hpp"

#include <algorithm>

#include "ir/arithmetic.hpp"

namespace stance::detail {
namespace {

// Within one cell, each temporary is written once, before it is read.
class TimeAnalysis {
 public:
  TimeAnalysis(const Program& program, const Code& code, const Word* constants, const Clock& clock)
      : program_(program), code_(code), constants_(constants), clock_(clock) {}

  void raise_limits(TimeLimits::Chart& limits) const {
    for (std::size_t index = 0; index < code_.instructions.size(); ++index) {
      const Instruction& step = code_.instructions[index];
      if (step.op == Op::elapsed) limits.lasted[step.item] = larger(limits.lasted[step.item], elapsed_limit(index));
      if (step.op != Op::repeat_timer) continue;
      // A repeating timer makes up for being late, unless it has missed a whole period.
      const std::optional<Word> period = fixed_value(step.a, index);
      limits.overdue[step.item] = period ? clock_.length(as_real(*period)) : never;
    }
  }

 private:
  // The value that an operand has at an instruction, if it follows from literals and constants in a few steps.
  std::optional<Word> fixed_value(Operand operand, std::size_t reader, int steps_left = 8) const {
    if (operand.space() == Space::literal) return code_.literals[operand.index()];
    if (operand.space() == Space::constant) return constants_[operand.index()];
    if (operand.space() == Space::agent || steps_left == 0) return std::nullopt;
    std::size_t writer = reader - 1;
    while (code_.instructions[writer].out != operand) --writer;
    const Instruction& step = code_.instructions[writer];
    if (!is_arithmetic(step.op) && step.op != Op::int_ticks && step.op != Op::real_ticks) return std::nullopt;
    const std::optional<Word> a = fixed_value(step.a, writer, steps_left - 1);
    const std::optional<Word> b = fixed_value(step.b, writer, steps_left - 1);
    const std::optional<Word> c = fixed_value(step.c, writer, steps_left - 1);
    if (!a || !b || !c) return std::nullopt;
    if (step.op == Op::int_ticks) return word_of(clock_.seconds(as_int(*a)));
    if (step.op == Op::real_ticks) return word_of(clock_.seconds(as_real(*a)));
    Word value = 0;
    with_arithmetic(step.op, [&](auto compute) { value = compute(*a, *b, *c); });
    return value;
  }

  // There is a limit if `elapsed` is only compared with fixed values.
  double elapsed_limit(std::size_t index) const {
    const Operand elapsed = code_.instructions[index].out;
    if (elapsed.space() != Space::temporary || has_float_parameters()) return never;
    std::optional<double> limit;
    for (std::size_t reader = index + 1; reader < code_.instructions.size(); ++reader) {
      const Instruction& step = code_.instructions[reader];
      bool reads = step.a == elapsed || step.b == elapsed || step.c == elapsed;
      if (step.out != elapsed)
        code_.for_each_operand(step, [&](Operand operand) { reads = reads || operand == elapsed; });
      if (reads) {
        const bool compares = step.op == Op::less_real || step.op == Op::at_most_real || step.op == Op::equal_real ||
                              step.op == Op::unequal_real;
        const std::optional<Word> bound = fixed_value(step.a == elapsed ? step.b : step.a, reader);
        if (!compares || !bound || !is_finite(as_real(*bound))) return never;
        constexpr double rounding = 1 + 0x1p-20;  // `elapsed` is a float.
        const double ticks = larger(static_cast<double>(as_real(*bound)) * clock_.rate * rounding, 0.0);
        if (ticks > 0x1p52) return never;
        limit = larger(limit.value_or(0), static_cast<double>(static_cast<std::int64_t>(ticks) + 1));
      }
      if (step.out == elapsed) break;
    }
    return limit.value_or(never);  // If no instruction reads it, it is the result of its cell.
  }

  // A formula can both compare its argument and return it, and no instruction would show the second use.
  bool has_float_parameters() const {
    const auto has_one = [](const Formula& formula) {
      return std::any_of(formula.parameters.begin(), formula.parameters.end(),
                         [](const Formula::Parameter& parameter) { return parameter.type == Type::real; });
    };
    return !code_.formula_reads.empty() && std::any_of(program_.formulas.begin(), program_.formulas.end(), has_one);
  }

  const Program& program_;
  const Code& code_;
  const Word* constants_;
  const Clock& clock_;
};

}  // namespace

TimeLimits find_time_limits(WorldRuntime& world, std::span<const Watch* const> claims) {
  const ExactFloats exact;
  const LoadedDraft& draft = *world.drafts.back();
  TimeLimits::Chart outsider{{0}, {}};
  for (const Watch* claim : claims)
    TimeAnalysis{*claim->program, claim->code, claim->constants->data(), world.clock()}.raise_limits(outsider);
  TimeLimits limits{outsider.lasted[0], {}};
  for (const auto* schedule : {&draft.schedule, &draft.late_schedule}) {
    if (!schedule->empty()) limits.tick = larger(limits.tick, static_cast<double>(schedule->back().first) + 1);
  }

  // Charts can share the code of an input, so no chart's constants are sure to be the right ones for it.
  const bool inputs_read_time =
      std::any_of(draft.compiled.charts.begin(), draft.compiled.charts.end(), [](const WorldProgram::Chart& chart) {
        return chart.code.has_effect(added_since(0, chart.code.instructions), Effect::reads_time);
      });
  for (Crowd& crowd : world.agents.crowds) {
    const Program& program = crowd.program();
    TimeLimits::Chart& chart = limits.charts.emplace_back();
    // The trail leaves out a position that always rows have left at the time of its entry.
    for (const StateInfo& state : program.states)
      chart.lasted.push_back(state.is_trail_position && program.has_always ? 1 : 0);
    chart.overdue.resize(program.timers.size());
    const std::vector<Word> constants = evaluate_constants(program, world.clock().rate, world);
    TimeAnalysis{program, program.code, constants.data(), world.clock()}.raise_limits(chart);
    if (inputs_read_time) chart.lasted[0] = never;
  }
  return limits;
}

}  // namespace stance::detail
