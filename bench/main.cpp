// Times Stance and the baselines, checks that they all end in the same state, and prints a table of ratios.
// `stance-bench WORD...` runs only the benchmarks whose titles contain one of the words.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>

#include "collisions.hpp"
#include "crowds.hpp"
#include "ir/compiled_code.hpp"
#include "measure.hpp"
#include "overheads.hpp"
#include "reuse.hpp"
#include "snapshots.hpp"

namespace bench {

std::vector<Registration>& registry() {
  static std::vector<Registration> all;
  return all;
}

namespace {

constexpr int million = 1'000'000;

struct BenchmarkCase {
  std::string title;
  std::string workload;
  int agents;
  int warmup_ticks;  // enough ticks for the agents to stop acting in unison
  int ticks;         // in each repetition
  std::string goal;
  std::optional<std::string> compiled_goal{};  // if it also runs as generated C++
};

const std::vector<BenchmarkCase> benchmark_cases{
    {"miner, 1M", "miner", million, 40, 20, "2×", "4×"},
    {"guard, 1M", "guard", million, 200, 20, "2×", "3×"},
    {"guard, 10k", "guard", 10'000, 200, 1000, "3×", "5×"},
    {"guard and game, 1M", "guard and game", million, 200, 20, "", ""},
    {"squad, 1M", "squad", million, 200, 20, "1.5×", "2.5×"},
    {"sentry, 1M", "sentry", million, 1000, 300, "10×", "10×"},
    {"chatter, 1M", "chatter", million, 600, 100, "3×", "4×"},
    {"followers, 1M", "followers", million, 20, 20, "1.5×", ""},
    {"census, 100k", "census", 100'000, 20, 50, ""},
    {"towers, 200", "towers", 200, 5, 20, "1×"},
    {"neighbours, 20k", "neighbours", 20'000, 5, 10, "0.5×"},
    {"neighbours, 200k", "neighbours", 200'000, 2, 2, "0.5×"},
    {"alarms, 20k", "alarms", 20'000, 5, 5, "0.5×"},
    {"alarms, 200k", "alarms", 200'000, 2, 1, "0.5×"},
    {"bullets, 100k", "bullets", 100'000, 100, 100, "0.5×", ""},
    {"one Machine, random events", "events", 1, 1, 20, "1×"},
    {"one Machine, guard's states", "one guard", 1, 1, 50, "0.67×"},
    {"one Machine, miner's states", "one miner", 1, 1, 50, "0.67×"},
    {"Machines of state classes, 1", "machine classes", 1, 1, 20, ""},
    {"Machines of state classes, 1k", "machine classes", 1000, 40, 2000, "0.7×"},
    {"Machines of state classes, 100k", "machine classes", 100'000, 40, 20, "0.7×"},
    {"Machines of rows, 1", "machine rows", 1, 1, 20, "", ""},
    {"Machines of rows, 1k", "machine rows", 1000, 40, 2000, "0.3×", "1×"},
    {"Machines of rows, 100k", "machine rows", 100'000, 40, 20, "0.3×", "1×"},
};

bool run(const BenchmarkCase& bench_case) {
  ImplementationsByName implementations;
  for (const Registration& entry : registry()) {
    if (entry.workload != bench_case.workload) continue;
    implementations[entry.name] = entry.make(bench_case.agents);
    if (entry.name != "Stance" || !bench_case.compiled_goal) continue;
    stance::detail::hide_compiled_code(false);
    implementations["Stance, compiled"] = entry.make(bench_case.agents);
    stance::detail::hide_compiled_code(true);
  }
  std::map<std::string, double> times = measure(implementations, bench_case.warmup_ticks, bench_case.ticks);
  const double steps = bench_case.agents == 1 ? machine_steps : bench_case.agents;
  std::map<std::string, double> baselines;  // the time of each baseline's faster build
  for (const auto& [name, time] : times) {
    if (name.starts_with("Stance")) continue;
    double& best = baselines.try_emplace(name.substr(0, name.find(',')), time).first->second;
    best = std::min(best, time);
  }
  std::string others;
  double fastest = baselines.begin()->second;
  for (const auto& [name, time] : baselines) {
    others += fmt::format("{}{} {:.3g}", others.empty() ? "" : ", ", name, time / steps);
    fastest = std::min(fastest, time);
  }
  const double stance = times["Stance"];
  fmt::print("| {} | {:.3g} | {} | {:.2f}× | {} |\n", bench_case.title, stance / steps, others, fastest / stance,
             bench_case.goal);
  if (const auto compiled = times.find("Stance, compiled"); compiled != times.end()) {
    fmt::print("| {}, compiled | {:.3g} | | {:.2f}× | {} |\n", bench_case.title, compiled->second / steps,
               fastest / compiled->second, bench_case.compiled_goal.value_or(""));
  }
  if (const auto two = times.find("Stance, 2 threads"); two != times.end() && bench_case.agents == million) {
    fmt::print("| {}, 2 threads | {:.3g} | one thread {:.3g} | {:.2f}× | 1.5× |\n", bench_case.title,
               two->second / steps, stance / steps, stance / two->second);
  }
  const std::uint64_t expected = implementations["Stance"]->checksum();
  return std::all_of(implementations.begin(), implementations.end(), [&](const auto& entry) {
    const bool agrees = entry.second->checksum() == expected;
    if (!agrees)
      fmt::print(stderr, "error: in '{}', {} ends in another state than Stance\n", bench_case.title, entry.first);
    return agrees;
  });
}

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

class MeasuredWorld : public Implementation {
 public:
  MeasuredWorld(const std::string& workload, int agents) {
    const stance::Draft draft = read_workload(workload, agents);
    const double before = heap_bytes();
    const auto start = std::chrono::steady_clock::now();
    world_.load(draft).value();
    spawn_seconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
    for (int tick = 0; tick < 200; ++tick) world_.step();
    bytes = heap_bytes() - before;
    variables = world_.variables({1}).size();
  }

  void tick() override { world_.step(); }
  std::uint64_t checksum() override { return 0; }

  double spawn_seconds;
  double bytes;
  std::size_t variables;

 private:
  stance::World world_;
};

void print_sizes() {
  fmt::print(
      "\n| 1M agents | seconds to spawn | bytes each | of which variables | the rest |\n|---|---|---|---|---|\n");
  for (const char* workload : {"miner", "guard", "squad", "sentry", "chatter"}) {
    const MeasuredWorld measured{workload, million};
    const double each = measured.bytes / million;
    fmt::print("| {} | {:.2f} | {:.1f} | {} | {:.1f} |\n", workload, measured.spawn_seconds, each,
               4 * measured.variables, each - 4.0 * static_cast<double>(measured.variables));
  }
}

void print_growth() {
  fmt::print("\n| 1M to 10M agents | time grows | memory grows |\n|---|---|---|\n");
  for (const char* workload : {"miner", "guard"}) {
    ImplementationsByName implementations;
    auto small = std::make_unique<MeasuredWorld>(workload, million);
    auto large = std::make_unique<MeasuredWorld>(workload, 10 * million);
    const double memory = large->bytes / small->bytes;
    implementations["1M"] = std::move(small);
    implementations["10M"] = std::move(large);
    std::map<std::string, double> times = measure(implementations, 0, 10);
    fmt::print("| {} | {:.1f}× | {:.1f}× |\n", workload, times["10M"] / times["1M"], memory);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto wanted = [&](const std::string& title) {
    return words.empty() || std::any_of(words.begin(), words.end(),
                                        [&](const auto& word) { return title.find(word) != std::string::npos; });
  };
  std::string interleave = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments{argv[0], interleave.data()};
  int count = 2;
  benchmark::Initialize(&count, arguments.data());
  stance::detail::hide_compiled_code(true);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);

  fmt::print("| ns for an agent's tick | Stance | baselines | Stance is faster by | goal |\n|---|---|---|---|---|\n");
  bool agree = true;
  for (const bench::BenchmarkCase& bench_case : bench::benchmark_cases)
    agree = (!wanted(bench_case.title) || bench::run(bench_case)) && agree;
  if (wanted("reuse")) agree = bench::print_reuse() && agree;
  if (wanted("overheads")) bench::print_overheads();
  if (wanted("sizes")) bench::print_sizes();
  if (wanted("growth")) bench::print_growth();
  if (wanted("snapshots")) bench::print_snapshots();
  if (wanted("collisions")) bench::print_collisions();
  return agree ? 0 : 1;
}
