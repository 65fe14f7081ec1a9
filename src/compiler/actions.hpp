// Compiles a `do` cell.
#pragma once

#include "compiler/expressions.hpp"

namespace stance::detail {

Range compile_actions(const Unit& unit, const Cell& cell, const Scope& scope);

}  // namespace stance::detail
