// Finds the generated C++ that the program was linked with, or has loaded.
#pragma once

#include <cstdint>

#include "ir/program.hpp"
#include "stance/detail/compiled.hpp"

namespace stance::detail {

bool has_compiled_code();
/// Charts that are built while it is hidden are interpreted. Tests and benchmarks use this to run a chart both ways.
void hide_compiled_code(bool hides);

/// Sets Program::compiled, if there is such code.
void find_compiled_crowd(Program& program);
/// Returns null if there is no such code.
MachineKernel find_compiled_routine(std::uint64_t fingerprint);

/// Whether the chart's rows tick as generated code.
bool is_compiled(const Program& program);

}  // namespace stance::detail
