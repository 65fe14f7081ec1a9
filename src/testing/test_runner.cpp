// Runs a test: it steps the world with the test's inputs, and checks each `expect` on its ticks.
#include <algorithm>

#include "stance/testing.hpp"
#include "testing/expectation.hpp"
#include "testing/repeatable_world.hpp"
#include "testing/row_coverage.hpp"
#include "world/tick.hpp"

namespace stance {
namespace detail {
namespace {

void check_tables_of_test(const WorldDraft& test, Diagnostics& errors) {
  const auto refuse = [&](const Cell& cell, std::string_view table) {
    errors.error(cell.place, "a test has only inputs and constants, so move its " + std::string{table} +
                                 " table to the world's own sheets");
  };
  if (!test.charts.empty()) refuse(test.charts[0].name, "rules");
  if (!test.shared.variables.empty()) refuse(test.shared.variables[0].name, "variables");
  if (!test.agents.empty()) refuse(test.agents[0].name, "agents");
  if (!test.events.empty()) refuse(test.events[0].name, "events");
  if (!test.conditions.empty()) refuse(test.conditions[0].name, "conditions");
  if (!test.expectations.empty()) return;
  errors.error(test.origin, test.has_expect_column
                                ? "this test expects nothing; write a condition in its 'expect' column"
                                : "this is no test; it needs a header such as 'at, agent, event, expect'");
}

class TestRun {
 public:
  TestRun(const Draft& world, const WorldDraft& test, const WorldOptions& options, const RolesFor& roles_for,
          Compilation& errors)
      : origin_(test.origin), repeatable_(options), world_(repeatable_.world()) {
    std::vector<Role> roles = roles_for ? roles_for(world) : std::vector<Role>{};
    draft_ = repeatable_.compile(world, roles, errors);
    if (errors.failed()) return;
    warn_of_unhandled_inputs(*draft_, errors);
    const WatchCompiler watches{*draft_, world_};
    InputTimes times{draft_->compiled, options.rate, world_, errors};
    for (const TestCell& cell : test.expectations) {
      if (!errors.full()) expectations_.emplace_back(cell, *draft_, watches, times, errors);
    }
    std::stable_sort(expectations_.begin(), expectations_.end(),
                     [](const Expectation& a, const Expectation& b) { return a.first_tick() < b.first_tick(); });
    find_last_tick(errors);
    late_inputs_ = std::exchange(draft_->late_schedule, {});
    repeatable_.use(draft_, std::move(roles));
  }

  void cover(const std::shared_ptr<RowCoverage>& coverage) {
    coverage->watch(draft_->compiled);
    world_.observers().add(coverage, world_.interpreter.context);
  }

  std::vector<TestFailure> run(std::uint64_t seed, const Progress& progress) {
    repeatable_.restart(seed);
    for (Expectation& expectation : expectations_) expectation.restart(world_);
    failures_.clear();
    open_.clear();
    next_expectation_ = next_late_input_ = 0;
    for (;; step(world_)) {
      if (!repeatable_.error()) end_tick();
      if (const std::optional<Diagnostic>& error = repeatable_.error()) failures_.push_back({*error, tick()});
      if (repeatable_.error() || tick() == last_tick_) return failures_;
      if (!progress || progress(static_cast<std::uint64_t>(tick()), static_cast<std::uint64_t>(last_tick_))) continue;
      failures_.push_back(
          {diagnose(Severity::error, {{}, origin_}, {}, "this test was stopped before its end"), tick()});
      return failures_;
    }
  }

  const std::optional<Diagnostic>& warning() const { return repeatable_.warning(); }

 private:
  std::int64_t tick() const { return world_.clock().tick; }

  void find_last_tick(Diagnostics& errors) {
    for (const Expectation& expectation : expectations_) last_tick_ = std::max(last_tick_, expectation.last_tick());
    for (const auto* schedule : {&draft_->schedule, &draft_->late_schedule}) {
      if (schedule->empty()) continue;
      const auto [last, row] = schedule->back();
      last_tick_ = std::max(last_tick_, last);
      if (last <= limits::test_ticks) continue;
      errors.error(draft_->compiled.inputs[row].at,
                   "this is too late: a test may last " + with_commas(limits::test_ticks) + " ticks");
    }
  }

  void end_tick() {
    std::vector<Expectation*> late;
    for (; next_expectation_ < expectations_.size() && expectations_[next_expectation_].first_tick() == tick();
         ++next_expectation_) {
      Expectation& expectation = expectations_[next_expectation_];
      (expectation.is_late() ? late : open_).push_back(&expectation);
    }
    std::erase_if(open_, [&](Expectation* expectation) { return expectation->check(world_, failures_); });
    for (Expectation* expectation : late) {
      run_late_inputs_up_to(expectation->row());
      expectation->check(world_, failures_);
    }
    run_late_inputs_up_to(missing);
  }

  // The world would run these by itself, but here an `expect` may stand between two of them.
  void run_late_inputs_up_to(std::uint32_t sheet_row) {
    for (; next_late_input_ < late_inputs_.size(); ++next_late_input_) {
      const LoadedDraft::ScheduledInput next = late_inputs_[next_late_input_];
      if (next.first != tick() || draft_->compiled.inputs[next.second].at.place.row > sheet_row) return;
      world_.run_step([&] { run_late_input(world_, *draft_, next.second); });
    }
  }

  Place origin_;
  RepeatableWorld repeatable_;
  WorldRuntime& world_;
  std::shared_ptr<LoadedDraft> draft_;
  std::vector<Expectation> expectations_;  // in the order of their first ticks
  std::vector<LoadedDraft::ScheduledInput> late_inputs_;
  std::int64_t last_tick_ = 0;

  std::vector<TestFailure> failures_;
  std::vector<Expectation*> open_;  // those that have begun, and are not decided
  std::size_t next_expectation_ = 0;
  std::size_t next_late_input_ = 0;
};

}  // namespace
}  // namespace detail

TestRunner::TestRunner(Draft world, TestOptions options)
    : world_(std::move(world)), options_(std::move(options)), coverage_(std::make_shared<detail::RowCoverage>()) {
  detail::require(options_.seeds > 0, "a TestRunner needs at least one seed");
}

Result<TestResult> TestRunner::run(const Draft& test) {
  detail::Compilation errors;
  detail::check_tables_of_test(detail::tables_of(test), errors);
  if (errors.failed()) return Result<TestResult>{errors.sorted()};
  const Result<Draft> world = world_.with_inputs(test);
  if (!world) return Result<TestResult>{world.diagnostics()};

  const detail::WorldDraft& tables = detail::tables_of(*world);
  WorldOptions options = options_.world;
  options.rate = tables.test_rate.value_or(options.rate);
  detail::TestRun run{*world, detail::tables_of(test), options, options_.roles, errors};
  if (errors.failed()) return Result<TestResult>{errors.sorted()};
  run.cover(coverage_);

  TestResult result;
  std::optional<Diagnostic> warning;
  const std::uint64_t seeds = tables.test_seed ? 1 : options_.seeds;
  for (std::uint64_t index = 0; index < seeds && result.failures.empty(); ++index) {
    result.seed = tables.test_seed.value_or(options.seed + index);
    result.failures = run.run(result.seed, options_.progress);
    if (!warning) warning = run.warning();
  }
  std::vector<Diagnostic> warnings = errors.sorted();
  if (warning) warnings.push_back(*warning);
  return Result<TestResult>{std::move(result), std::move(warnings)};
}

std::vector<Diagnostic> TestRunner::unfired_rows() const { return coverage_->unfired_rows(); }

}  // namespace stance
