// Declares what a chart has once its declarations have been merged with those of the charts that it uses.
#pragma once

#include "compiler/data_declarer.hpp"
#include "compiler/merged_declarations.hpp"

namespace stance::detail {

/// Declares constants that may use one another in any order. It is in merged_constants.cpp.
void declare_in_any_order(const MergedDeclarations& merged, const Declarations& shared, DataDeclarer& declarer,
                          Program& program, Compilation& errors);

// These two are in merged_variables.cpp.
void declare_merged_formulas(const MergedDeclarations& merged, DataDeclarer& declarer, Program& program,
                             Compilation& errors);
void declare_merged_variables(const MergedDeclarations& merged, DataDeclarer& declarer, Program& program,
                              Compilation& errors);

}  // namespace stance::detail
