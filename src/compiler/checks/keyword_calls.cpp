// Warns of `remove(self)` and `spawn(x)`, which look like the actions but are calls to the game.
#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {
namespace {

void check_calls(const Code& code, Range actions, const Cell& cell, Diagnostics& diagnostics) {
  for (const Instruction& instruction : actions.of(code.instructions)) {
    if (instruction.op != Op::call) continue;
    const CallSite& call = code.call_sites[instruction.item];
    // With several arguments it no longer looks like the action, so it is meant for the game.
    if (call.function.native || call.arguments.count > 1) continue;
    const bool spawns = same_name(call.name, "spawn");
    if (!spawns && !same_name(call.name, "remove")) continue;
    const std::string problem =
        spawns
            ? "spawn(...) is a call to the game, which nothing binds, so it spawns no agent; write 'spawn' and a row "
              "of the agents table"
            : "remove(...) is a call to the game, which nothing binds, so it removes no agent; write 'remove self' or "
              "'remove foe'";
    const std::string_view word = part_of(cell, call.name + '(').substr(0, call.name.size());
    diagnostics.warning(cell, word == call.name ? word : word_in(cell, call.name),
                        problem + " without parentheses or, if the call is meant, give it another name");
  }
}

}  // namespace

void warn_of_keyword_calls(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics) {
  for (const WorldProgram::Chart& chart : compiled.charts) {
    const Program& program = *chart.program;
    if (program.source->scxml != nullptr) continue;
    for (const Rule& rule : program.rules)
      check_calls(program.code, rule.actions, program.draft_of(rule).action, diagnostics);
  }
  for (std::size_t row = 0; row < compiled.inputs.size(); ++row) {
    for (const ChartInput& version : compiled.inputs[row].versions.of(compiled.chart_inputs))
      check_calls(compiled.charts[version.chart].code, version.code.actions, world->inputs[row].action, diagnostics);
  }
}

}  // namespace stance::detail::checks
