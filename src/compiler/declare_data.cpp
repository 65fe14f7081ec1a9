// Compiles the constants and variables tables of a chart, in the order in which they may use one another.
#include "compiler/data_declarer.hpp"
#include "compiler/used_data.hpp"

namespace stance::detail {

void declare_data(const Declarations& shared, Program& program, Compilation& errors) {
  const ChartDraft& chart = *program.source;
  DataDeclarer declarer{program, errors};
  declarer.add_bindings(chart.bindings);
  const MergedDeclarations merged{chart, shared, errors};
  for (const ConstantDraft& constant : shared.constants) declarer.constant(constant);
  if (chart.layers.size() > 1) {
    declare_in_any_order(merged, shared, declarer, program, errors);
  } else {
    for (const ConstantDraft& constant : chart.declarations.constants) declarer.constant(constant);
  }
  declarer.shared_variables();

  for (const VariableDraft& variable : shared.variables) {
    if (is_formula(variable)) declarer.formula(variable, 0);
  }
  declare_merged_formulas(merged, declarer, program, errors);
  declarer.add_functions();

  // A binding that no table mentions declares its own variable. These come first, so that any start can use them.
  NameTable<bool> in_tables;
  if (program.has_exact_names) in_tables.keep_case();
  if (!chart.bindings.variables.empty()) {
    for (const VariableDraft& variable : shared.variables) in_tables.add(variable.name.text, true);
    for (const MergedVariable& variable : merged.variables) in_tables.add(variable.draft->name.text, true);
    for (const SlotInfo& variable : program.shared_variables()) in_tables.add(variable.name, true);
  }
  for (const BindingDraft& binding : chart.bindings.variables) {
    if (in_tables.add(binding.name.text, true)) declarer.variable({.name = binding.name});
  }
  for (const VariableDraft& variable : shared.variables) {
    if (!is_shared(variable) && !is_formula(variable) && !errors.exhausted()) declarer.variable(variable);
  }
  declare_merged_variables(merged, declarer, program, errors);
}

void declare_globals(Program& program, Compilation& errors) {
  DataDeclarer declarer{program, errors, true};
  for (const ConstantDraft& constant : program.source->declarations.constants) declarer.constant(constant);
  for (const VariableDraft& variable : program.source->declarations.variables)
    declarer.variable(variable, {.constant = true, .global = true});
}

}  // namespace stance::detail
