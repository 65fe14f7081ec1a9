// Timing contenders against one another.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "contender.hpp"

namespace bench {

using Field = std::map<std::string, std::unique_ptr<Contender>>;

/// Each contender's median, in nanoseconds for a tick.
std::map<std::string, double> measure(const Field& field, int warm_ticks, int ticks);

}  // namespace bench
