// Writes one routine as a C++ function. stance/detail/compiled.hpp says what each kind of function must do.
#pragma once

#include <string>

#include "ir/routine.hpp"

namespace stance::detail {

std::string write_block_kernel(const Program& program, const Routine& routine, const std::string& name);
std::string write_row_kernel(const Program& program, const Routine& routine, const std::string& name);
std::string write_machine_kernel(const Program& program, const Routine& routine, const std::string& name);

}  // namespace stance::detail
