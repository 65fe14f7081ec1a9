// The threads that `--threads` lends a world.
#pragma once

#include "stance/world.hpp"

namespace stance::cli {

/// Runs tasks on this many threads, the caller's included. Empty for one thread.
ParallelFor on_threads(int count);

}  // namespace stance::cli
