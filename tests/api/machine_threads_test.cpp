// Machines of one chart share its setups and its runtimes, so any number of threads must be able to use them at once.
#include <gmock/gmock.h>

#include <array>
#include <thread>

#include "stance/stance.hpp"

namespace stance::test {
namespace {

struct Counter {
  int count = 0;
};

int run_machines(const Chart<Counter>& chart, double rate) {
  Counter counter;
  for (int round = 0; round < 200; ++round) {
    Machine<Counter> machine;
    machine.start(counter, chart, {.rate = rate});
    Machine<Counter> copy = machine;
    copy.tick(counter);
    copy.send(counter, "Add");
  }
  return counter.count;
}

TEST(MachineThreads, start_run_and_end_on_one_chart_at_once) {
  const auto chart = Builder<Counter>{"counter"}
                         .bind("count", &Counter::count)
                         .rule({.state = "A", .on = "tick", .action = "raise Add"})
                         .rule({.state = "A", .on = "Add", .action = "count += 1"})
                         .build()
                         .value();
  std::array<int, 4> counts{};
  std::vector<std::thread> threads;
  for (std::size_t index = 0; index < counts.size(); ++index)
    threads.emplace_back([&, index] { counts[index] = run_machines(chart, index % 2 == 0 ? 60 : 30); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(counts, testing::Each(400));
}

}  // namespace
}  // namespace stance::test
