// Turns the draft of a chart into a program.
#pragma once

#include <memory>
#include <span>

#include "compiler/compilation.hpp"
#include "ir/program.hpp"

namespace stance::detail {

/// If `compilation` gains errors, the program serves to look names up in, but must not run.
std::shared_ptr<Program> compile_chart(const std::shared_ptr<const ChartDraft>& source, const Declarations& shared,
                                       std::shared_ptr<const Vocabulary> vocabulary, Compilation& compilation);

// Its stages, in order, after `declare_states`.
void declare_data(const Declarations& shared, const ChartDraft& chart, Program& program, Compilation& compilation);
void compile_rules(const ChartDraft& chart, std::span<const StateIndex> states, Program& program,
                   Compilation& compilation);
void lay_out(Program& program);

}  // namespace stance::detail
