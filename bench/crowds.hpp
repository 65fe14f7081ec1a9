#pragma once

#include <string>

#include "baselines/agents.hpp"
#include "stance/world.hpp"

namespace bench {

/// A sheet of workloads/, with this many agents in place of its million.
stance::Draft read_workload(const std::string& name, int agents);

}  // namespace bench
