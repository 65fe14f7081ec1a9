// Implements `stance run --native`: compiles a world's charts with the system's C++ compiler, and loads the result.
#pragma once

#include "stance/draft.hpp"

namespace stance::cli {

/// Afterwards the draft's charts find their code when they are loaded. It does nothing if the draft has errors, and
/// throws if there is no compiler or if that fails.
void load_native_code(const Draft& draft);

}  // namespace stance::cli
