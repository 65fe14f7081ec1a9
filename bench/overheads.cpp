#include "overheads.hpp"

#include <fmt/format.h>

#include <chrono>

#include "crowds.hpp"
#include "measure.hpp"
#include "stance/tracer.hpp"

namespace bench {
namespace {

enum class Extra { nothing, back, observer, tracer };

class CrowdWith : public Implementation {
 public:
  CrowdWith(const std::string& workload, int agents, Extra extra) {
    const std::string last_row = extra == Extra::back ? "*,Undo,,,back\n" : "";
    if (extra == Extra::observer) world_.on_change([this](const stance::Record& /*record*/) { ++changes_; });
    if (extra == Extra::tracer) world_.observe(stance::Tracer{{.follow = {"npc#7", "npc#700", "npc#7000"}}});
    world_.load(stance::read_sheets({{workload + ".csv", read_workload_text(workload, agents) + last_row}}).value())
        .value();
  }

  void tick() override { world_.step(); }
  std::uint64_t checksum() override { return changes_; }

 private:
  std::uint64_t changes_ = 0;
  stance::World world_;
};

void print_row(const std::string& title, const std::string& workload, int agents, int ticks) {
  ImplementationsByName crowds;
  crowds["nothing"] = std::make_unique<CrowdWith>(workload, agents, Extra::nothing);
  crowds["back"] = std::make_unique<CrowdWith>(workload, agents, Extra::back);
  crowds["observer"] = std::make_unique<CrowdWith>(workload, agents, Extra::observer);
  crowds["tracer"] = std::make_unique<CrowdWith>(workload, agents, Extra::tracer);
  std::map<std::string, double> times = measure(crowds, workload == "sentry" ? 1000 : 100, ticks);
  const double plain = times["nothing"];
  fmt::print("| {} | {:.2f}× | {:.2f}× | {:.2f}× |\n", title, times["back"] / plain, times["observer"] / plain,
             times["tracer"] / plain);
}

void print_time_to_stop(const std::string& title, const std::string& rows) {
  const std::string text =
      "agent,chart,count\nnpc,loop,1000000\n\nvariable,start\nn,0\nown,index\n\nstate,on,do,to\n" + rows;
  const stance::Draft draft = stance::read_sheets({{"loop.csv", text}}).value();
  stance::World world{{.report = [](const stance::Diagnostic& /*error*/) {}}};
  const auto start = std::chrono::steady_clock::now();
  world.load(draft).value();
  fmt::print("| {} | {:.2f} |\n", title,
             std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count());
}

}  // namespace

void print_overheads() {
  fmt::print(
      "\n| time of a tick, against none of these | `back` | `on_change` | tracing 3 agents |\n|---|---|---|---|\n");
  print_row("guard, 1M", "guard", 1'000'000, 10);
  print_row("guard, 10k", "guard", 10'000, 500);
  print_row("miner, 1M", "miner", 1'000'000, 5);
  print_row("sentry, 1M", "sentry", 1'000'000, 100);
  fmt::print("\n| 1M agents that never settle | seconds to load and stop them |\n|---|---|\n");
  print_time_to_stop("always rows", "A,,n += 1,B\nB,,,A\n");
  print_time_to_stop("always rows, on values that differ", "A,,own += 1,B\nB,,,A\n");
  print_time_to_stop("raised events", "A,enter,raise Go,\n,Go,n += 1,A\n");
}

}  // namespace bench
