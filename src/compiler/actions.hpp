// Compiles the text of a `do` cell.
#pragma once

#include "compiler/expression.hpp"

namespace stance::detail {

Range compile_actions(const Unit& unit, const Cell& cell, const Setting& setting);

}  // namespace stance::detail
