#include "measure.hpp"

#include <benchmark/benchmark.h>

namespace bench {
namespace {

constexpr int repetitions = 7;

/// Collects each benchmark's median time, in nanoseconds per tick.
class Medians : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median") times[run.run_name.function_name] = run.GetAdjustedRealTime();
    }
  }

  std::map<std::string, double> times;
};

}  // namespace

// The repetitions of all implementations run in a random order, so that a period when the computer is slow affects them
// all equally.
std::map<std::string, double> measure(const ImplementationsByName& implementations, int warmup_ticks, int ticks) {
  benchmark::ClearRegisteredBenchmarks();
  for (const auto& [name, implementation] : implementations) {
    for (int tick = 0; tick < warmup_ticks; ++tick) implementation->tick();
    const auto run = [runner = implementation.get()](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state) runner->tick();
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(ticks)->Repetitions(repetitions)->UseRealTime();
  }
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);
  return medians.times;
}

}  // namespace bench
