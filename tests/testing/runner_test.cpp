// TestRunner: when and by whom an `expect` is worked out, and what a failure says.
#include "stance/builder.hpp"
#include "testing/support.hpp"

namespace stance::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const BarSheets guard_world{{"guard.csv", R"(
constant | value
WAIT     | 1s

variable | start
noises   | 0

state  | on         | do                  | to     | kind
Patrol | Noise      | noises += 1         | Search |
       | Shot       |                     | Dead   |
       | Leave      | remove self         |        |
       | Call       | spawn mob count 2   |        |
       | Flip       | noises = random(1, 6) |      |
Search | after WAIT |                     | Patrol |
Dead   |            |                     |        | final)"},
                            {"world.csv", "agent | chart | count\ngus | guard |\nmob | guard | 0"}};

// The rows are under `at | agent | event | expect`, so the first is row 2.
Result<TestResult> run_rows(const std::string& rows, TestOptions options = {.world = {.rate = 10}}) {
  return TestRunner{read(guard_world).value(), std::move(options)}.run(
      draft_from("at | agent | event | expect\n" + rows));
}

// Each failure as "cell@tick".
std::vector<std::string> failures_of(const std::string& rows) {
  std::vector<std::string> texts;
  const TestResult result = run_rows(rows).value();
  for (const TestFailure& failure : result.failures)
    texts.push_back(failure.diagnostic.cell + '@' + std::to_string(failure.tick));
  return texts;
}

std::string refusal_of(const std::string& rows) { return to_string(run_rows(rows).diagnostics()); }

TEST(TestRunner, checks_at_the_end_of_a_tick_over_a_range_and_by_a_deadline) {
  const std::string noise = "1s | gus | Noise | in(Search)\n";
  EXPECT_THAT(failures_of(noise + "1s..1.9s | gus | | in(Search)\nby 2s | gus | | in(Patrol) and noises == 1"),
              IsEmpty());
  EXPECT_THAT(failures_of(noise + "1s..2.5s | gus | | in(Search)"), ElementsAre("D3@20"));
  EXPECT_THAT(failures_of(noise + "by 1.9s | gus | | in(Patrol) and noises == 1"), ElementsAre("D3@19"));
  EXPECT_THAT(failures_of(noise + "1s..by 1.5s | gus | | in(Patrol)\nby 1.5s | gus | | in(Patrol)"),
              ElementsAre("D3@15"));
}

TEST(TestRunner, an_expect_that_nobody_works_out_fails) {
  EXPECT_THAT(failures_of("1 | gus | Leave |\n0..5 | gus | | true"), ElementsAre("D3@1"));
  EXPECT_THAT(failures_of("0..5 | mob | | true\nby 3 | mob#1 | | true"), ElementsAre("D3@3", "D2@5"));
  EXPECT_THAT(failures_of("3 | gus | Call |\n0..5 | mob | | in(Patrol)\n3 | mob#2 | | true"), IsEmpty());
}

TEST(TestRunner, a_finished_agent_answers_by_name_but_not_in_a_group) {
  EXPECT_THAT(failures_of("1 | gus | Shot | in(Dead)\n2 | all | | true\n2 | | | gus.in(Dead)"), ElementsAre("D3@2"));
}

TEST(TestRunner, a_failure_names_the_member_and_the_values_that_it_read) {
  const TestResult result = run_rows("1 | gus | Call |\n2 | mob | Noise |\n3 | | | noises == 0 or WAIT > 2").value();
  ASSERT_EQ(result.failures.size(), 1U);
  EXPECT_THAT(result.failures[0].diagnostic.message, HasSubstr("mob#1 read noises = 1, WAIT = 1; mob#1 is in Search"));
  EXPECT_THAT(result.failures[0].agents, ElementsAre("mob#1"));
}

TEST(TestRunner, late_rows_run_in_the_order_of_the_sheet) {
  EXPECT_THAT(failures_of("after 3 | gus | | in(Patrol)\nafter 3 | gus | Noise |\nafter 3 | gus | | in(Search)\n"
                          "3 | gus | | in(Patrol)\n12 | gus | | in(Search)\n13 | gus | | in(Patrol)"),
              IsEmpty());
}

TEST(TestRunner, names_the_first_seed_that_fails) {
  const std::string rows = "0 | gus | Flip | noises < 6";
  const TestResult result = run_rows(rows, {.seeds = 100}).value();
  ASSERT_EQ(result.failures.size(), 1U);
  for (std::uint64_t seed = 0; seed <= result.seed; ++seed)
    EXPECT_EQ(run_rows(rows, {.world = {.seed = seed}})->failures.empty(), seed < result.seed);
}

TEST(TestRunner, draws_and_constants_of_a_test_override_the_world) {
  TestRunner runner{read(guard_world).value(), {.seeds = 20}};
  const Draft test = draft_from(R"(
constant | value
WAIT     | 2
(rate)   | 1

at | agent | event | draws | expect
1  | gus   | Flip  | 1     | noises == 6
2  | gus   | Flip  | 0.2   | noises == 2
3  | gus   | Noise |       |
4  | gus   |       |       | in(Search)
5  | gus   |       |       | in(Patrol))");
  EXPECT_THAT(runner.run(test)->failures, IsEmpty());
}

TEST(TestRunner, refuses_what_it_cannot_check) {
  EXPECT_THAT(refusal_of("1 | gus | Noise |"), HasSubstr("expects nothing"));
  EXPECT_THAT(refusal_of("1..2 | gus | Noise | true"), HasSubstr("A2: error: an event or a 'do' needs one time"));
  EXPECT_THAT(refusal_of("2..1 | gus | | true"), HasSubstr("A2: error: this range ends before it starts"));
  EXPECT_THAT(refusal_of("1 | gus | | chance(0.5)"), HasSubstr("D2: error: this only looks at the run"));
  EXPECT_THAT(refusal_of("1 | gsu | | true"),
              HasSubstr("B2: error: unknown agent or group 'gsu'; did you mean 'gus'?"));
  EXPECT_THAT(refusal_of("99999999999 | gus | | true"), HasSubstr("A2: error: this is too late"));
}

TEST(TestRunner, remembers_the_rows_that_any_test_has_fired) {
  TestRunner runner{read(guard_world).value()};
  for (const std::string event : {"Noise", "Shot", "Call", "Flip"})
    ASSERT_TRUE(runner.run(draft_from("at | agent | event | expect\n1 | gus | " + event + " | true")));
  std::vector<std::string> rows;
  for (const Diagnostic& row : runner.unfired_rows()) rows.push_back(row.file + ':' + row.cell);
  EXPECT_THAT(rows, ElementsAre("guard.csv:10", "guard.csv:13"));
}

TEST(TestRunner, a_row_that_loses_to_another_region_has_not_fired) {
  TestRunner runner{read(hero("P | | | | | parallel\nP/A | Go | | | X\nP/B | Go | | | Y\nX\nY")).value()};
  ASSERT_TRUE(runner.run(draft_from("at | event | expect\n1 | Go | in(X)")));
  ASSERT_EQ(runner.unfired_rows().size(), 1U);
  EXPECT_EQ(runner.unfired_rows()[0].cell, "4");
}

TEST(TestRunner, runs_the_games_own_code_through_roles) {
  struct Guard {
    int noises = 0;
  } guard;
  const auto roles = [&](const Draft& sheets) {
    const auto chart = Builder<Guard>{sheets, "guard"}.bind("noises", &Guard::noises).build().value();
    return std::vector<Role>{{chart, [&](AgentId /*id*/) -> Guard& { return guard = {}; }}};
  };
  EXPECT_THAT(run_rows("1 | gus | Noise | noises == 1", {.seeds = 3, .roles = roles})->failures, IsEmpty());
  EXPECT_EQ(guard.noises, 1);
}

TEST(Draft, a_column_of_expectations_does_not_change_a_world_that_runs) {
  const auto hash_with = [](const std::string& inputs) {
    Play play{read(guard_world)->with_inputs(draft_from(inputs)).value()};
    play.step(30);
    return play.world().hash();
  };
  EXPECT_EQ(hash_with("at | event | expect\n3 | Noise | any prose at all\n1s..2s | | true"),
            hash_with("at | event\n3 | Noise"));
}

TEST(Draft, a_float_constant_stays_a_float) {
  const Draft world = read(guard_world).value();
  for (const char* value : {"2", "1 + 1", "2s"})
    EXPECT_EQ(Play{world.with_constants({{"guard.wait", value}}).value()}.world().get<float>({1}, "WAIT"), 2.0F);
  EXPECT_THAT(to_string(world.with_constants({{"WAIT", "true"}}).diagnostics()), HasSubstr("'WAIT' is a float"));
  EXPECT_THAT(to_string(world.with_constants({{"noises", "1"}}).diagnostics()), HasSubstr("it is a variable"));
}

}  // namespace
}  // namespace stance::test
