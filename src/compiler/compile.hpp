// Turns the draft of a chart into a program.
#pragma once

#include <memory>

#include "compiler/compilation.hpp"
#include "ir/program.hpp"

namespace stance::detail {

/// If `errors` gains any, the program must not run, but names can still be looked up in it.
std::shared_ptr<Program> compile_chart(const std::shared_ptr<const ChartDraft>& source, const Declarations& shared,
                                       std::shared_ptr<const WorldNames> world_names, Compilation& errors);

// These are the stages of compile_chart, in order. Each has a file of its own.

struct DeclaredStates {
  StateTree tree;
  std::vector<StateIndex> of_rule;  // `missing` where the rule's state has an error
};

/// Builds the state tree from the `state` and `kind` columns.
DeclaredStates declare_states(const ChartDraft& chart, Compilation& errors);
/// Compiles the constants and the variables, and ties them to what the game has bound.
void declare_data(const Declarations& shared, Program& program, Compilation& errors);
/// Fills in a rule that has only its state so far, and adds its conditions and transitions to the program.
void compile_rule(const RuleDraft& draft, Rule& rule, Program& program, Compilation& errors);
/// Adds the slots that the chart needs to its schema, and gives each its position.
void lay_out(Program& program);
/// Writes the code that enters and leaves each state, and plans the moves that are the same for every agent.
void plan_transitions(Program& program);

}  // namespace stance::detail
