#pragma once

#include <string>

#include "baselines/agents.hpp"
#include "stance/world.hpp"

namespace bench {

/// Reads a sheet from workloads/, and changes its count of agents from a million to `agents`.
std::string read_workload_text(const std::string& name, int agents);
stance::Draft read_workload(const std::string& name, int agents);

}  // namespace bench
