// Each run of a sweep is the run that a new world would make.
#include <algorithm>

#include "support/random_world.hpp"
#include "testing/support.hpp"

namespace stance::test {
namespace {

Draft dice_world() {
  return draft_from(
      "constant | value\nSIDES | 6\n\nvariable | start\ntotal | 0\n\nstate | on | do\nRoll | tick | total += random(1, "
      "SIDES)",
      "dice.csv");
}

SweepOptions dice_options() {
  return {.seeds = 7,
          .settings = {{{"SIDES", "2"}}, {{"SIDES", "20"}}},
          .until = "dice.total >= 30",
          .ticks = 19,
          .measures = {"dice.total"}};
}

auto facts_of(const std::vector<SweepRun>& runs) {
  std::vector<std::tuple<std::size_t, std::uint64_t, std::int64_t, bool, int>> facts;
  facts.reserve(runs.size());
  for (const SweepRun& run : runs)
    facts.emplace_back(run.setting, run.seed, run.tick, run.met_until, std::get<int>(run.measures[0]));
  return facts;
}

TEST(Sweep, ends_each_run_when_the_condition_holds_or_the_time_is_up) {
  const SweepOptions options = dice_options();
  const std::vector<SweepRun> runs = sweep(dice_world(), options).value();
  ASSERT_EQ(runs.size(), 14U);
  for (const SweepRun& run : runs) {
    World world{{.seed = run.seed}};
    world.load(dice_world().with_constants(options.settings[run.setting]).value()).value();
    while (world.get<int>({1}, "total") < 30 && world.tick() < 19) world.step();
    EXPECT_EQ(run.tick, world.tick());
    EXPECT_EQ(std::get<int>(run.measures[0]), world.get<int>({1}, "total"));
    EXPECT_EQ(run.met_until, world.get<int>({1}, "total") >= 30);
  }
}

TEST(Sweep, shards_together_are_the_whole) {
  SweepOptions options = dice_options();
  const auto whole = facts_of(sweep(dice_world(), options).value());
  for (const std::uint64_t shards : {3U, 20U}) {
    std::remove_const_t<decltype(whole)> joined;
    options.shards = shards;
    for (options.shard = 1; options.shard <= shards; ++options.shard) {
      for (const auto& run : facts_of(sweep(dice_world(), options).value())) joined.push_back(run);
    }
    std::sort(joined.begin(), joined.end());
    EXPECT_EQ(joined, whole);
  }
}

TEST(Sweep, keeps_the_finished_runs_when_it_is_stopped) {
  SweepOptions options = dice_options();
  auto whole = facts_of(sweep(dice_world(), options).value());
  options.progress = [](std::uint64_t done, std::uint64_t /*most*/) { return done < 9; };
  whole.resize(9);
  EXPECT_EQ(facts_of(sweep(dice_world(), options).value()), whole);
}

TEST(Sweep, marks_every_run_that_has_an_error) {
  const Result<std::vector<SweepRun>> runs =
      sweep(draft_from("state | to\nA | B\nB | A", "loop.csv"), {.seeds = 30, .ticks = 0});
  EXPECT_TRUE(std::all_of(runs->begin(), runs->end(), [](const SweepRun& run) { return run.had_error; }));
  EXPECT_THAT(to_string(runs.diagnostics()), testing::HasSubstr("never settles"));
}

// A world that is used again must keep nothing of its last run, whether its agents tick alone or in batches.
TEST(Sweep, a_run_does_not_depend_on_those_before_it) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    const Style style{.social = true, .shares = seed % 3 == 0, .defers = seed % 2 == 0, .timed = seed % 4 == 0};
    const Draft world = read(random_world(seed, seed % 2 == 0 ? 3 : 120, style).sheets).value();
    SweepOptions options{
        .world = {.rate = 10}, .seeds = 3, .ticks = 25, .measures = {"sum(all, it.hits) + 1000 * count(all)"}};
    const auto together = facts_of(sweep(world, options).value());
    options.seeds = 1;
    options.world.seed = 2;
    EXPECT_EQ(facts_of(sweep(world, options).value()).front(), together.back()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace stance::test
