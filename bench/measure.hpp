// Times several implementations of a workload together.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "implementation.hpp"

namespace bench {

using ImplementationsByName = std::map<std::string, std::unique_ptr<Implementation>>;

/// Returns each implementation's median time, in nanoseconds per tick.
std::map<std::string, double> measure(const ImplementationsByName& implementations, int warmup_ticks, int ticks);

}  // namespace bench
