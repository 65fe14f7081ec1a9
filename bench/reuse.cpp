#include "reuse.hpp"

#include <fmt/format.h>

#include "crowds.hpp"
#include "measure.hpp"

namespace bench {

namespace {

constexpr int crowd_size = 100'000;

using Preparation = std::function<void(stance::World&)>;

class PreparedWorld : public Implementation {
 public:
  explicit PreparedWorld(const stance::Draft& draft, const Preparation& prepare = {}) {
    world_.load(draft).value();
    if (prepare) prepare(world_);
  }

  void tick() override { world_.step(); }

  std::uint64_t checksum() override {
    std::uint64_t sum = 0;
    for (const stance::AgentId id : world_.agents()) {
      sum = hash_combine(sum, static_cast<std::uint32_t>(world_.get<int>(id, "clip").value()));
    }
    return sum;
  }

 private:
  stance::World world_;
};

std::string replaced(std::string text, const std::string& old_text, const std::string& new_text) {
  for (std::size_t at = 0; (at = text.find(old_text, at)) != std::string::npos; at += new_text.size()) {
    text.replace(at, old_text.size(), new_text);
  }
  return text;
}

// The guard's rows are in a base chart, and the agents' chart only inherits them.
stance::Draft inherited_guard() {
  const std::string base = read_workload_text("guard", crowd_size);
  const std::string heir = "state,kind\n*,use base\n";
  return stance::read_sheets({{"base.csv", base}, {"guard.csv", heir}}).value();
}

// A test that 24 rows share is a formula.
stance::Draft guard_with_formula() {
  const std::string rows = replaced(read_workload_text("guard", crowd_size), "t > 0.3", "rested");
  return stance::read_sheets({{"guard.csv", replaced(rows, "clip,int,0", "clip,int,0\nrested,formula,t > 0.3")}})
      .value();
}

void slow_all(stance::World& world) { world.set_timescale("npc", 0.5); }

void slow_each_differently(stance::World& world) {
  for (const stance::AgentId id : world.agents()) world.set_timescale(id, 0.5 + id.number % 100 / 1000.0);
}

void freeze_one_in_100(stance::World& world) {
  for (const stance::AgentId id : world.agents()) {
    if (id.number % 100 == 0) world.freeze(id, stance::Seconds{1e6});
  }
}

/// Prints one row, and returns whether the two crowds end in the same state.
bool compare(const char* title, const char* workload, std::unique_ptr<Implementation> variant) {
  ImplementationsByName crowds;
  crowds["plain"] = std::make_unique<PreparedWorld>(read_workload(workload, crowd_size));
  crowds["variant"] = std::move(variant);
  std::map<std::string, double> times = measure(crowds, 200, 100);
  fmt::print("| {} | {:.3g} | {:.2f}× |\n", title, times["variant"] / crowd_size, times["variant"] / times["plain"]);
  return crowds["plain"]->checksum() == crowds["variant"]->checksum();
}

}  // namespace

bool print_reuse() {
  fmt::print("\n| 100k agents | ns for an agent's tick | time / time of the plain sheet |\n|---|---|---|\n");
  const bool heir_agrees =
      compare("guard, inherited with `use`", "guard", std::make_unique<PreparedWorld>(inherited_guard()));
  const bool formula_agrees =
      compare("guard, with a formula", "guard", std::make_unique<PreparedWorld>(guard_with_formula()));
  const stance::Draft squad = read_workload("squad", crowd_size);
  compare("squad, one time scale for all", "squad", std::make_unique<PreparedWorld>(squad, slow_all));
  compare("squad, 100 different time scales", "squad", std::make_unique<PreparedWorld>(squad, slow_each_differently));
  compare("squad, one in 100 frozen", "squad", std::make_unique<PreparedWorld>(squad, freeze_one_in_100));
  if (!heir_agrees || !formula_agrees) fmt::print(stderr, "error: a rewritten guard ends in another state\n");
  return heir_agrees && formula_agrees;
}

}  // namespace bench
