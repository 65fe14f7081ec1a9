// Measures what the studio's server costs a game of a million agents: idle, and while a page follows one of them.
#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <fstream>
#include <stance/debug.hpp>
#include <thread>

namespace {

using Clock = std::chrono::steady_clock;

// It asks as often as the real page does: twenty times a second for the status and the map, and four times for the
// trace and for the list of agents.
void act_as_page(const std::string& address, const std::atomic<bool>& is_open) {
  const std::size_t path = address.find('/', std::string_view{"http://"}.size());
  httplib::Client client{address.substr(0, path)};
  const auto ask = [&](const char* request) { client.Post(address.substr(path) + "api", request, "application/json"); };
  ask(R"({"method":"follow","agent":500000})");
  for (int round = 0; is_open; ++round) {
    ask(R"({"method":"status","map":true})");
    if (round % 5 == 0) ask(R"({"method":"trace"})");
    if (round % 5 == 2) ask(R"({"method":"agents","query":""})");
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  }
}

template <class Frame>
double seconds_of(int frames, Frame frame) {
  const Clock::time_point start = Clock::now();
  for (int count = 0; count < frames; ++count) frame();
  return std::chrono::duration<double>{Clock::now() - start}.count();
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// Two equal worlds take turns, so that the machine's changing speed affects both alike.
void measure(const char* name, const stance::Draft& sheets, const std::filesystem::path& page) {
  stance::World plain;
  stance::World served;
  plain.load(sheets).value();
  served.load(sheets).value();
  stance::DebugServer server = stance::DebugServer::start({.page = page}).value();
  const auto frame = [&] {
    if (server.poll(served)) served.step();
  };
  const double idle_poll = seconds_of(1'000'000, [&] { server.poll(served); }) / 1e6;
  std::atomic<bool> is_open = true;
  std::thread browser{act_as_page, server.address(), std::cref(is_open)};
  std::vector<double> steps;
  std::vector<double> ratios;
  for (int round = 0; round < 15; ++round) {
    steps.push_back(seconds_of(120, [&] { plain.step(); }) / 120);
    ratios.push_back(seconds_of(120, frame) / 120 / steps.back());
  }
  is_open = false;
  seconds_of(120, frame);
  browser.join();
  fmt::print("{:8} step {:.2f} ms, idle poll {:.1f} ns, following one agent {:.3f} times the step\n", name,
             median(steps) * 1e3, idle_poll * 1e9, median(ratios));
}

}  // namespace

int main() {
  const std::filesystem::path page = std::filesystem::temp_directory_path() / "stance-bench-page";
  std::filesystem::create_directories(page);
  std::ofstream{page / "index.html"} << "page";
  const std::filesystem::path workloads = BENCH_WORKLOADS;
  for (const char* name : {"guard", "miner"})
    measure(name, stance::load(workloads / (std::string{name} + ".csv")).value(), page);
  const std::string walker = (std::ostringstream{} << std::ifstream{workloads / "walkers/walker.csv"}.rdbuf()).str();
  const stance::Sheet million{"world.csv", "agent,chart,count\nwalkers,walker,1000000\n"};
  measure("walker", stance::read_sheets({{"walker.csv", walker}, million}).value(), page);
  std::filesystem::remove_all(page);
}
