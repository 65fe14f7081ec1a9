// Keeps the diagnostics of each thread's last call.
#pragma once

#include <cstdint>
#include <vector>

#include "stance/result.hpp"
#include "stance/stance.h"

namespace stance::capi {

/// A number that no other running thread has. It is never 0.
std::uintptr_t thread_number();

void set_last_diagnostics(std::vector<Diagnostic> diagnostics);
/// It allocates nothing, and returns STANCE_ERROR_MEMORY.
stance_result note_lack_of_memory();

}  // namespace stance::capi
