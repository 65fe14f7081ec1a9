// Lets the author of a refused world see the compiler's errors along with the reader's.
#pragma once

#include <vector>

#include "stance/draft.hpp"

namespace stance::detail {

/// `found`, then the errors of compiling what could be read. Rows that are already blamed get no more.
std::vector<Diagnostic> with_compile_errors(std::vector<Diagnostic> found, const Draft& draft);

}  // namespace stance::detail
