// Provides the threads that a world uses under --threads.
#pragma once

#include "stance/world.hpp"

namespace stance::cli {

/// Returns a function that runs tasks on `count` threads, including the caller's. It is empty if `count` is 1.
ParallelFor make_parallel_for(int count);

/// The number of cores that this process may use.
int core_count();

}  // namespace stance::cli
