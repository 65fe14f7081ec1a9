// The interface for one implementation of one workload, and the registry of all implementations.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

class Implementation {
 public:
  virtual ~Implementation() = default;

  /// Runs one tick of a crowd, or `machine_steps` events or updates of one machine.
  virtual void tick() = 0;
  /// After the same number of ticks, all implementations of a workload must return the same checksum.
  virtual std::uint64_t checksum() = 0;
};

inline constexpr int machine_steps = 1 << 16;

struct Registration {
  std::string workload;
  std::string name;
  std::function<std::unique_ptr<Implementation>(int agents)> make;
};

std::vector<Registration>& registry();

/// Registers T. Call it from the initialiser of a static variable. The baselines are built twice, and BENCH_VARIANT
/// tells the two builds apart.
template <class T>
static bool register_implementation(const char* workload, const std::string& name) {
  registry().push_back({workload, name + BENCH_VARIANT, [](int agents) { return std::make_unique<T>(agents); }});
  return true;
}

/// Mixes one of an agent's values into its hash, which starts as its index. A checksum is the sum of these hashes.
constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint32_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29U;
}

}  // namespace bench
