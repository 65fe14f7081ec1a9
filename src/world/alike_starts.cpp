#include "world/alike_starts.hpp"

#include <algorithm>

namespace stance::detail {

namespace {

class AlikeTest {
 public:
  explicit AlikeTest(std::span<const Slot> differing) : differing_(differing) {}

  bool holds = true;

  void add(const Code& code, const Expression& expression) {
    constexpr unsigned other_effects =
        Effect::reads_world | Effect::draws | Effect::calls_game | Effect::sends | Effect::changes_world;
    for (const Instruction& step : expression.code.of(code.instructions)) {
      if (step.op == Op::self || step.op == Op::index ||
          (has_effect(step.op, other_effects) && step.op != Op::get_shared))
        holds = false;
      code.for_each_operand(step, [&](Operand operand) { add(operand); });
    }
    add(expression.result);
  }

  void add(const Program& program, const Rule& rule) {
    for (const Condition& condition : rule.conditions.of(program.conditions)) add(program.code, condition.test);
    for (const Transition& transition : rule.transitions.of(program.transitions)) add(program.code, transition.weight);
    if (rule.transitions.empty()) add(program.code, {rule.actions});
  }

 private:
  void add(Operand operand) {
    if (operand.space() == Space::agent &&
        std::find(differing_.begin(), differing_.end(), operand.index()) != differing_.end())
      holds = false;
  }

  std::span<const Slot> differing_;
};

}  // namespace

bool starts_alike(const Agent& first, std::span<const StartOverride> starts, const Code& code,
                  std::span<const Slot> differing) {
  const Program& program = *first.program;
  if (program.runs_game_code || program.has_exact_names || !program.schema.lists().empty() || !first.running() ||
      first.has_kept_messages())
    return false;
  AlikeTest test{differing};
  for (const SlotInfo& variable : program.schema.named()) {
    if (!starts.empty() && starts[0].variable == variable.slot) {
      if (!starts[0].given) test.add(code, starts[0].value);
      starts = starts.subspan(1);
    } else if (variable.start) {
      test.add(program.code, *variable.start);
    }
  }
  first.for_each_active(0, [&](StateIndex state) {
    test.add(program.code, {first.info(state).entry_code});
    for (const Phase phase : {Phase::enter, Phase::always}) {
      for (const Rule& rule : program.rules_of(state, phase)) test.add(program, rule);
    }
  });
  return test.holds;
}

}  // namespace stance::detail
