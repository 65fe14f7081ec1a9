// A crowd of several chunks, and a sweep of small worlds, on real threads.
#include <gtest/gtest.h>

#include <thread>

#include "stance/testing.hpp"
#include "world/world_runtime.hpp"

namespace stance {
namespace {

// The agents work, sleep, draw numbers, send mail and finish, so that the jobs use everything that they share.
constexpr std::string_view sheet = R"(state,kind,on,if,do,to
Work,,tick,,x += n * 0.5,
,,tick,chance(0.05),send Hello to boss after 2 ticks with n,Rest
,,tick,n % 1000 == 7,,Gone
Rest,,"after (1 + n % 3) ticks",,,Work
Gone,final,,,,
*,,Hello,,heard = heard * 31 + value,

variable,start
n,index
x,0.0
heard,0

agent,chart,count
boss,town,
mob,town,70000
)";

void on_three_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::vector<std::thread> threads;
  for (std::size_t first = 0; first < 3; ++first) {
    threads.emplace_back([&, first] {
      for (std::size_t index = first; index < count; index += 3) task(index);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

std::uint64_t outcome(detail::Batching batching, ParallelFor parallel_for) {
  World world{{.parallel_for = std::move(parallel_for)}};
  detail::runtime_of(world).batches.use(batching);
  world.load(read_sheets({{"town.csv", sheet}}).value()).value();
  for (std::uint32_t tick = 1; tick <= 6; ++tick) {
    world.step();
    world.remove({tick * 9000});
  }
  const Columns columns = world.columns("town");
  const std::span<const float> x = columns.read<float>("x");
  const std::span<const std::int32_t> heard = columns.read<std::int32_t>("heard");
  std::uint64_t sum = 0;
  for (std::size_t row = 0; row < x.size(); ++row) {
    sum += detail::mix(detail::mix(columns.ids()[row].number) + columns.states()[row] +
                       std::bit_cast<std::uint32_t>(x[row]) + static_cast<std::uint32_t>(heard[row]));
  }
  EXPECT_GT(world.mail().delivered, 5000U);
  return sum;
}

TEST(ThreadsBatch, agents_that_see_each_other_get_the_same_results_on_threads) {
  constexpr std::string_view social = R"csv(state,kind,on,if,do,to
Work,,tick,,"x += boss.x + friend.x + wind + count(mob, it.x > 50)",
,,tick,n % 500 == 3,"friend = pick(mob, distance(x, n, it.x, it.n) < 9); spawn mob with x = x",Rest
,,tick,n % 1000 == 7 or alive(friend),remove self,Gone
Rest,,after 1 tick,,,Work
Gone,final,,,,

variable,type,start
n,,index
x,float,index % 7
friend,agent,
wind,shared,2

agent,chart,count
boss,town,
mob,town,34000
)csv";
  std::vector<std::uint64_t> hashes;
  for (const ParallelFor& parallel_for : {ParallelFor{}, ParallelFor{on_three_threads}}) {
    World world{{.parallel_for = parallel_for}};
    world.load(read_sheets({{"town.csv", social}}).value()).value();
    for (int tick = 0; tick < 4; ++tick) world.step();
    hashes.push_back(world.hash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(ThreadsBatch, any_number_of_threads_gives_the_results_of_one_agent_at_a_time) {
  const std::uint64_t alone = outcome(detail::Batching::off, {});
  EXPECT_EQ(outcome(detail::Batching::best, {}), alone);
  EXPECT_EQ(outcome(detail::Batching::best, on_three_threads), alone);
}

TEST(Threads, do_not_change_the_runs_of_a_sweep) {
  const std::string text = std::string{sheet.substr(0, sheet.find("70000"))} + "SIZE\n";
  const Draft world = read_sheets({{"town.csv", text}, {"world.csv", "constant,value\nSIZE,1"}}).value();
  const auto results = [&](ParallelFor parallel_for) {
    const Result<std::vector<SweepRun>> runs = sweep(world, {.world = {.parallel_for = std::move(parallel_for)},
                                                             .seeds = 10,
                                                             .settings = {{{"SIZE", "3"}}, {{"SIZE", "120"}}},
                                                             .until = "count(mob, it.in(Rest)) > 20",
                                                             .measures = {"boss.heard"}});
    std::vector<std::pair<std::int64_t, Value>> found;
    for (const SweepRun& run : runs.value()) found.emplace_back(run.tick, run.measures[0]);
    return found;
  };
  EXPECT_TRUE(results({}) == results(on_three_threads));
}

}  // namespace
}  // namespace stance
