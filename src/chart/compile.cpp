#include "chart/compile.hpp"

#include <utility>

namespace stance::detail {

std::shared_ptr<const Program> compile_chart(const ChartDraft& chart, const Declarations& shared,
                                             std::shared_ptr<const Vocabulary> vocabulary, Compilation& compilation) {
  auto program = std::make_shared<Program>();
  program->name = chart.name.text;
  program->vocabulary = std::move(vocabulary);
  DeclaredStates states = declare_states(chart, compilation);
  program->tree = std::move(states.tree);
  declare_data(shared, chart.declarations, *program, compilation);
  compile_rules(chart, states.of_rule, *program, compilation);
  if (!compilation.failed()) lay_out(*program);
  return program;
}

}  // namespace stance::detail
