#include "snapshots.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "crowds.hpp"
#include "measure.hpp"
#include "stance/builder.hpp"
#include "stance/machine.hpp"

namespace bench {
namespace {

template <class Work>
class FunctionBenchmark final : public Implementation {
 public:
  explicit FunctionBenchmark(Work work) : work_(std::move(work)) {}

  void tick() override {
    work_();
    benchmark::ClobberMemory();
  }
  std::uint64_t checksum() override { return 0; }

 private:
  Work work_;
};

template <class Work>
std::unique_ptr<Implementation> function_benchmark(Work work) {
  return std::make_unique<FunctionBenchmark<Work>>(std::move(work));
}

std::unique_ptr<Implementation> memcpy_benchmark(std::size_t bytes) {
  return function_benchmark([from = std::vector<char>(bytes, 1), to = std::vector<char>(bytes)]() mutable {
    std::memcpy(to.data(), from.data(), from.size());
  });
}

int rounds_for(std::size_t bytes) { return static_cast<int>(std::max<std::size_t>(100'000'000 / bytes, 3)); }

void print_world(const std::string& workload, int agents, int warmup_ticks) {
  stance::World world;
  world.load(read_workload(workload, agents)).value();
  for (int tick = 0; tick < warmup_ticks; ++tick) world.step();
  stance::Snapshot snapshot;
  world.snapshot(snapshot);

  ImplementationsByName copies;
  copies["memcpy"] = memcpy_benchmark(snapshot.size());
  copies["take"] = function_benchmark([&] { world.snapshot(snapshot); });
  copies["restore"] = function_benchmark([&] { world.restore(snapshot); });
  std::map<std::string, double> times = measure(copies, 1, rounds_for(snapshot.size()));

  ImplementationsByName others;
  others["hash"] = function_benchmark([&] { benchmark::DoNotOptimize(world.hash()); });
  others["checksum"] = function_benchmark([&] { benchmark::DoNotOptimize(world.checksum()); });
  others["rollback"] = function_benchmark([&] {
    world.restore(snapshot);
    for (int tick = 0; tick < 8; ++tick) world.step();
  });
  times.merge(measure(others, 1, std::max(100'000 / agents, 1)));
  fmt::print("| {}, {} | {:.0f} | {:.2f}× | {:.2f}× | {:.3g} | {:.3g} | {:.3g} |\n", workload, agents,
             static_cast<double>(snapshot.size()) / 1000, times["take"] / times["memcpy"],
             times["restore"] / times["memcpy"], times["rollback"] / 1e6, times["hash"] / 1e6, times["checksum"] / 1e6);
}

// A machine's snapshot is a copy of it, so taking and restoring one cost the same.
void print_machine() {
  struct Guard {
  } guard;
  stance::Machine<Guard> machine;
  machine.start(guard, stance::Builder<Guard>{read_workload("guard", 1), "guard"}.build().value());
  stance::Machine<Guard> copy = machine;
  ImplementationsByName implementations;
  implementations["copy"] = function_benchmark([&] { copy = machine; });
  fmt::print("\nCopying a Machine of the guard's chart takes {:.0f} ns.\n",
             measure(implementations, 1, 1'000'000)["copy"]);
}

}  // namespace

void print_snapshots() {
  fmt::print(
      "\n| snapshot of | kB | take / memcpy | restore / memcpy | ms to restore and run 8 ticks | ms to hash "
      "| ms for a checksum |\n|---|---|---|---|---|---|---|\n");
  for (const int agents : {10, 1000, 10'000, 1'000'000}) print_world("guard", agents, 200);
  for (const int agents : {10'000, 1'000'000}) {
    for (const char* workload : {"miner", "sentry", "chatter"}) print_world(workload, agents, 600);
  }
  print_machine();
}

}  // namespace bench
