// One way of running one workload.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

class Contender {
 public:
  virtual ~Contender() = default;

  /// A tick of a crowd, or `machine_steps` events or updates of one machine.
  virtual void tick() = 0;
  /// Equal for all contenders of a workload after the same number of ticks.
  virtual std::uint64_t checksum() = 0;
};

inline constexpr int machine_steps = 1 << 16;

struct Entry {
  std::string workload;
  std::string name;
  std::function<std::unique_ptr<Contender>(int agents)> make;
};

std::vector<Entry>& entries();

/// Call it to initialise a static. The baselines are built twice, and BENCH_VARIANT tells the builds apart.
template <class T>
static bool enter(const char* workload, const std::string& name) {
  entries().push_back({workload, name + BENCH_VARIANT, [](int agents) { return std::make_unique<T>(agents); }});
  return true;
}

/// Folds one of an agent's values into its hash, which starts as its index. A checksum is the sum of these hashes.
constexpr std::uint64_t fold(std::uint64_t hash, std::uint32_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29U;
}

}  // namespace bench
