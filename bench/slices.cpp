// Runs one row of the benchmark in short slices, for compare.py. It uses only the API of release 0.1, so that it can be
// linked with any commit. It runs one slice for each line of its input, and prints the CPU time in nanoseconds.
//
//   stance-slices JOB WORKLOAD AGENTS WARMUP_TICKS
//
// JOB is tick, spawn, take, restore, rollback, hash or copy.
#include <ctime>
#include <iostream>
#include <map>

#include "crowds.hpp"
#include "stance/builder.hpp"
#include "stance/machine.hpp"

namespace bench {

std::vector<Registration>& registry() {
  static std::vector<Registration> all;
  return all;
}

namespace {

using Work = std::function<void()>;

/// Each line of the input is the number of times to do the work.
void serve(const Work& work) {
  for (int rounds = 0; std::cin >> rounds;) {
    const std::clock_t start = std::clock();
    for (int round = 0; round < rounds; ++round) work();
    std::cout << 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / rounds << std::endl;
  }
}

void serve_ticks(const std::string& workload, int agents, int warmup_ticks) {
  for (const Registration& entry : registry()) {
    if (entry.workload != workload || entry.name != "Stance") continue;
    const std::unique_ptr<Implementation> implementation = entry.make(agents);
    for (int tick = 0; tick < warmup_ticks; ++tick) implementation->tick();
    serve([&] { implementation->tick(); });
  }
}

void serve_spawns(const std::string& workload, int agents) {
  const stance::Draft draft = read_workload(workload, agents);
  serve([&] { stance::World{}.load(draft).value(); });
}

void serve_copies(const std::string& workload) {
  struct Owner {
  } owner;
  stance::Machine<Owner> machine;
  machine.start(owner, stance::Builder<Owner>{read_workload(workload, 1), workload}.build().value());
  stance::Machine<Owner> copy = machine;
  serve([&] { copy = machine; });
}

void serve_snapshots(const std::string& job, const std::string& workload, int agents, int warmup_ticks) {
  stance::World world;
  world.load(read_workload(workload, agents)).value();
  for (int tick = 0; tick < warmup_ticks; ++tick) world.step();
  stance::Snapshot snapshot;
  world.snapshot(snapshot);
  const auto roll_back = [&] {
    world.restore(snapshot);
    for (int tick = 0; tick < 8; ++tick) world.step();
  };
  const std::map<std::string, Work> jobs{{"take", [&] { world.snapshot(snapshot); }},
                                         {"restore", [&] { world.restore(snapshot); }},
                                         {"rollback", roll_back},
                                         {"hash", [&] { static_cast<void>(world.hash()); }}};
  serve(jobs.at(job));
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 4) return 2;
  if (words[0] == "tick") {
    bench::serve_ticks(words[1], std::stoi(words[2]), std::stoi(words[3]));
  } else if (words[0] == "spawn") {
    bench::serve_spawns(words[1], std::stoi(words[2]));
  } else if (words[0] == "copy") {
    bench::serve_copies(words[1]);
  } else {
    bench::serve_snapshots(words[0], words[1], std::stoi(words[2]), std::stoi(words[3]));
  }
}
