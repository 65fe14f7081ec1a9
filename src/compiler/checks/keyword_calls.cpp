// Warns of `remove(self)`, `spawn(x)` and `freeze(1s)`, which look like the actions but are calls to the game.
#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {

namespace {

// What is wrong with the call. It is empty if the call does not look like an action.
std::string describe_keyword_call(const Code& code, const CallSite& call) {
  // With several arguments it no longer looks like the action, so it is meant for the game.
  if (call.function.native || call.arguments.count > 1) return {};
  const Type argument = call.arguments.empty() ? Type::unknown : code.arguments[call.arguments.first].type;
  std::string_view problem;
  if (same_name(call.name, "spawn")) {
    problem = "spawns no agent; write 'spawn' and a row of the agents table";
  } else if (same_name(call.name, "remove")) {
    problem = "removes no agent; write 'remove self' or 'remove foe'";
  } else if (same_name(call.name, "freeze") && (argument == Type::integer || argument == Type::real)) {
    problem = "freezes no agent; write 'freeze' and the time";
  } else {
    return {};
  }
  return fold(call.name) + "(...) is a call to the game, which nothing binds, so it " + std::string{problem} +
         " without parentheses or, if the call is meant, give it another name";
}

// `warn` gets a part of the cell and a message.
void check_calls(const Code& code, Range actions, const Cell& cell, const auto& warn) {
  for (const Instruction& instruction : actions.of(code.instructions)) {
    if (instruction.op != Op::call) continue;
    const CallSite& call = code.call_sites[instruction.item];
    const std::string message = describe_keyword_call(code, call);
    if (message.empty()) continue;
    const std::string_view word = part_of(cell, call.name + '(').substr(0, call.name.size());
    warn(word == call.name ? word : word_in(cell, call.name), message);
  }
}

}  // namespace

void warn_of_keyword_calls(const CheckedChart& chart) {
  const Program& program = chart.program;
  if (program.source->scxml != nullptr) return;
  for (const Rule& rule : program.rules) {
    const Cell& cell = program.draft_of(rule).action;
    check_calls(program.code, rule.actions, cell, [&](std::string_view word, const std::string& message) {
      chart.warn(Topic::keyword_call, rule, cell, word, message);
    });
  }
}

void warn_of_keyword_calls_in_inputs(const WorldProgram& compiled, const WorldDraft& world, Diagnostics& diagnostics) {
  for (std::size_t row = 0; row < compiled.inputs.size(); ++row) {
    const Cell& cell = world.inputs[row].action;
    for (const ChartInput& version : compiled.inputs[row].versions.of(compiled.chart_inputs)) {
      check_calls(compiled.charts[version.chart].code, version.code.actions, cell,
                  [&](std::string_view word, const std::string& message) { diagnostics.warning(cell, word, message); });
    }
  }
}

}  // namespace stance::detail::checks
