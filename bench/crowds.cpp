// The crowd benchmarks for Stance, which run the sheets in workloads/.
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <bit>
#include <fstream>
#include <sstream>

#include "crowds.hpp"

namespace bench {

std::string read_workload_text(const std::string& name, int agents) {
  std::ostringstream file;
  file << std::ifstream{BENCH_WORKLOADS "/" + name + ".csv"}.rdbuf();
  std::string text = file.str();
  const std::string million = "1000000";
  const std::size_t count = text.find(million);
  return count == std::string::npos ? text : text.replace(count, million.size(), std::to_string(agents));
}

stance::Draft read_workload(const std::string& name, int agents) {
  return stance::read_sheets({{name + ".csv", read_workload_text(name, agents)}}).value();
}

namespace {

stance::ParallelFor on_threads(int threads) {
  if (threads == 1) return {};
  return [arena = std::make_shared<tbb::task_arena>(threads)](std::size_t count, const auto& task) {
    arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
  };
}

class Sheet : public Implementation {
 public:
  /// The checksum covers the variables in `checked`.
  Sheet(std::string name, std::vector<std::string> checked, int agents, int threads)
      : name_(std::move(name)), checked_(std::move(checked)), world_({.parallel_for = on_threads(threads)}) {
    world_.load(read_workload(name_, agents)).value();
  }

  void tick() override { world_.step(); }

  std::uint64_t checksum() override {
    std::uint64_t sum = 0;
    for (const stance::AgentId id : world_.agents()) {
      std::uint64_t hash = id.number;
      for (const std::string& variable : checked_) {
        const std::optional<float> real = world_.get<float>(id, variable);
        hash = hash_combine(hash, real ? std::bit_cast<std::uint32_t>(*real)
                                       : static_cast<std::uint32_t>(world_.get<int>(id, variable).value()));
      }
      sum += hash;
    }
    return sum;
  }

 protected:
  stance::Columns columns() { return world_.columns(name_); }

 private:
  std::string name_;
  std::vector<std::string> checked_;
  stance::World world_;
};

const std::vector<std::string> guard_variables{"v0", "v1", "v2", "v3", "v4", "v5", "t", "clip"};

// The game writes one column and reads two on each tick, as GuardWithGame does.
class SheetWithGame : public Sheet {
 public:
  explicit SheetWithGame(int agents) : Sheet("guard", guard_variables, agents, 1) {}

  void tick() override {
    const std::span<const stance::AgentId> ids = columns().ids();
    const std::span<float> p0 = columns().write<float>("p0");
    for (std::size_t row = 0; row < ids.size(); ++row) p0[row] = game_.input(ids[row].number);
    Sheet::tick();
    const std::span<const float> v0 = columns().read<float>("v0");
    const std::span<const std::int32_t> clip = columns().read<std::int32_t>("clip");
    std::uint32_t seen = 0;
    for (std::size_t row = 0; row < v0.size(); ++row) seen += Game::output(v0[row], clip[row]);
    game_.finish_tick(seen);
  }

  std::uint64_t checksum() override { return Sheet::checksum() + game_.total; }

 private:
  Game game_;
};

bool register_sheet(const std::string& name, const std::vector<std::string>& checked, int threads = 1) {
  registry().push_back({name, threads == 1 ? "Stance" : "Stance, 2 threads",
                        [=](int agents) { return std::make_unique<Sheet>(name, checked, agents, threads); }});
  return true;
}

const bool registered = register_sheet("miner", {"thirst", "gold", "wealth", "fatigue", "place"}) &&
                        register_sheet("guard", guard_variables) && register_sheet("guard", guard_variables, 2) &&
                        register_sheet("squad", {"v0", "v1", "v2", "v3", "v4", "v5", "t", "clip", "heat", "shots"}) &&
                        register_sheet("sentry", {"rounds"}) && register_sheet("chatter", {"heard"}) &&
                        register_implementation<SheetWithGame>("guard and game", "Stance");

}  // namespace
}  // namespace bench
