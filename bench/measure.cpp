#include "measure.hpp"

#include <benchmark/benchmark.h>

namespace bench {
namespace {

constexpr int repetitions = 7;

/// Keeps each benchmark's median, in nanoseconds for a tick.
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

// Repetitions of all the contenders run in a random order, so that a slow spell of the machine falls on them alike.
std::map<std::string, double> measure(const Field& field, int warm_ticks, int ticks) {
  benchmark::ClearRegisteredBenchmarks();
  for (const auto& [name, contender] : field) {
    for (int tick = 0; tick < warm_ticks; ++tick) contender->tick();
    const auto run = [runner = contender.get()](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state) runner->tick();
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(ticks)->Repetitions(repetitions)->UseRealTime();
  }
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);
  return medians.times;
}

}  // namespace bench
