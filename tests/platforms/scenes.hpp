// The runs whose hashes must be the same on every platform.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace platforms {

/// A name that ends in `.seen` covers records and values; one that ends in `.state` covers `hash()` after each tick.
using Hashes = std::map<std::string, std::uint64_t>;

void run_charts(Hashes& hashes);
void run_kit(Hashes& hashes);

}  // namespace platforms
