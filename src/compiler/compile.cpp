#include "compiler/compile.hpp"

#include <utility>

#include "base/exact_floats.hpp"
#include "stance/chart.hpp"

namespace stance::detail {

std::string_view name_of(const Program& program) { return program.name; }

std::shared_ptr<Program> compile_chart(const std::shared_ptr<const ChartDraft>& source, const Declarations& shared,
                                       std::shared_ptr<const Vocabulary> vocabulary, Compilation& compilation) {
  const ExactFloats exact;
  const ChartDraft& chart = *source;
  auto program = std::make_shared<Program>();
  program->source = source;
  program->name = chart.name.text;
  program->vocabulary = std::move(vocabulary);
  DeclaredStates states = declare_states(chart, compilation);
  program->tree = std::move(states.tree);
  program->is_statechart = chart.statechart != nullptr;
  program->has_owner = chart.bindings.owner_type != nullptr;
  program->calls_must_be_bound = chart.bindings.calls_must_be_bound;
  declare_data(shared, chart, *program, compilation);
  compile_rules(chart, states.of_rule, *program, compilation);
  if (compilation.failed()) return program;
  lay_out(*program);
  if (program->has_owner) program->shortcuts = find_shortcuts(*program);
  return program;
}

}  // namespace stance::detail
