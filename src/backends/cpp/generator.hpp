// Writes the routines of charts as one file of C++.
#pragma once

#include <span>
#include <string>

#include "ir/program.hpp"

namespace stance::detail {

/// A chart with no owner gets kernels for crowds. One with an owner gets them for its machines, or its agents in a
/// world. Names and texts from the sheets appear only in comments.
std::string generate_cpp(std::span<const Program* const> charts);

}  // namespace stance::detail
