// Implements `stance test`: finds the tests, runs them, and explains each failure.
#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "base/diagnostics.hpp"
#include "import/tables/csv.hpp"
#include "import/tables/world_reader.hpp"
#include "inspection/outputs.hpp"
#include "output_file.hpp"
#include "run_line.hpp"
#include "sources.hpp"
#include "stance/tracer.hpp"
#include "stopwatch.hpp"
#include "test/junit.hpp"
#include "test/test_files.hpp"

namespace stance::cli {
namespace {

using Tests = std::vector<Result<Draft>>;

// A test answers to its file's name, with or without the extension, and to the name of its worksheet.
bool has_test_name(const std::string& file, std::string_view name) {
  const std::size_t bracket = file.ends_with(']') ? file.rfind('[') : std::string::npos;
  const std::filesystem::path path = detail::path_of(file.substr(0, bracket));
  return detail::same_name(detail::text_of(path.stem()), name) ||
         detail::same_name(detail::text_of(path.filename()), name) ||
         (bracket != std::string::npos && detail::same_name(file.substr(bracket + 1, file.size() - bracket - 2), name));
}

Tests find_tests(const TestCommand& command) {
  const LoadOptions options{.encoding = command.encoding};
  const std::filesystem::path folder = tests_folder_of(command.path);
  const auto exists = [](const std::string& path) {
    std::error_code ignored;
    const std::string file = path.ends_with(']') ? path.substr(0, path.rfind('[')) : path;
    return std::filesystem::exists(detail::path_of(path), ignored) ||
           std::filesystem::exists(detail::path_of(file), ignored);
  };
  const auto all_tests = [&] { return exists(detail::text_of(folder)) ? load_tests(folder, options) : Tests{}; };
  if (command.tests.empty()) return all_tests();

  Tests tests;
  for (const std::string& name : command.tests) {
    const std::string in_folder = detail::text_of(folder / detail::path_of(name));
    Tests found = exists(name)        ? load_tests_at(name, options)
                  : exists(in_folder) ? load_tests_at(in_folder, options)
                                      : all_tests();
    if (!exists(name) && !exists(in_folder))
      std::erase_if(found, [&](const Result<Draft>& test) { return !has_test_name(file_of_test(test), name); });
    if (found.empty()) {
      found.emplace_back(detail::file_error(
          detail::path_of(name),
          exists(name) ? "there is no test here" : "no such file, and no such test in " + detail::text_of(folder)));
    }
    tests.insert(tests.end(), found.begin(), found.end());
  }
  return tests;
}

// The trace has one agent, and each entry of its "states" starts with a tick.
std::int64_t last_change_of_state(const nlohmann::json& trace) {
  const nlohmann::json& agents = trace.at("agents");
  return agents.empty() ? trace.at("last") : agents.back().at("states").back().at(0);
}

// Explains the tick on which the agent came to its states, and the tick of the failure. It runs the test again with a
// tracer, which is too slow to have on in every run.
std::string explain_failure(const Draft& draft, const WorldOptions& options, const std::string& agent,
                            std::int64_t tick) {
  constexpr std::int64_t traced_ticks = 10'000;
  World world{options};
  const Tracer tracer{{.follow = {agent}, .max_bytes = std::numeric_limits<std::size_t>::max()}};
  if (tick <= traced_ticks) world.observe(tracer);
  if (!world.load(draft)) return {};
  while (world.tick() < tick && !world.halted()) {
    if (world.tick() > 0 && tick - world.tick() == traced_ticks) world.observe(tracer);
    world.step();
  }
  const nlohmann::json trace = nlohmann::json::parse(tracer.json());
  const std::int64_t arrival = last_change_of_state(trace);
  return (arrival < tick ? explanation(trace, agent, arrival, {}).value_or("") : "") +
         explanation(trace, agent, tick, {}).value_or("");
}

std::string indented(std::string_view text) {
  std::string result;
  while (!text.empty()) result += fmt::format("  {}\n", detail::take_line(text));
  return result;
}

std::string why_no_test(const Draft& world, const std::string& path) {
  if (detail::tables_of(world).has_expect_column && detail::tables_of(world).charts.empty())
    return fmt::format("{} is a test; name its world first, as in 'stance test WORLD TEST'", path);
  return fmt::format("there is no test in {}; a test is a sheet with a header such as 'at, agent, event, expect'",
                     detail::text_of(tests_folder_of(path)));
}

class TestSession {
 public:
  TestSession(const TestCommand& command, const Draft& world, Console& console)
      : command_(command),
        console_(console),
        world_(world),
        options_{.rate = command.rate.value_or(WorldOptions{}.rate),
                 .seed = command.seed.value_or(0),
                 .report = [](const Diagnostic& /*known*/) {}},
        runner_(world, {.world = options_, .seeds = command.seeds}) {}

  TestOutcome run(const Result<Draft>& test) {
    const Stopwatch stopwatch;
    const Result<TestResult> result = test ? runner_.run(*test) : Result<TestResult>{std::vector<Diagnostic>{}};
    TestOutcome outcome{.name = file_of_test(test), .seconds = stopwatch.elapsed()};
    std::vector<Diagnostic> diagnostics = test.diagnostics();
    diagnostics.insert(diagnostics.end(), result.diagnostics().begin(), result.diagnostics().end());
    const bool passes = result && result->failures.empty();
    const bool names_seed = result && !passes && (command_.seeds > 1 || result->seed != 0);
    const bool has_own_seed = passes && command_.seeds > 1 && detail::tables_of(*world_.with_inputs(*test)).test_seed;
    console_.write(fmt::format(
        "{}  {}{}\n", console_.output().styled(passes ? Style::green : Style::red, passes ? "passed" : "FAILED"),
        printable(outcome.name),
        names_seed     ? fmt::format(", with seed {}", result->seed)
        : has_own_seed ? ", with its own seed only"
                       : ""));
    if (!result) {
      outcome.kind = TestOutcome::Kind::refused;
      outcome.message = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity)->message;
      outcome.details = to_string(diagnostics);
    }
    // Each test compiles the world again, and finds its mistakes again.
    std::erase_if(diagnostics, [&](const Diagnostic& one) { return !reported_.insert(to_string(one)).second; });
    if (report_with_flags(diagnostics, console_) == ExitStatus::wrong_usage) has_wrong_flag_ = true;
    if (result && !passes) report_failures(*test, *result, outcome);
    console_.flush();
    return outcome;
  }

  bool has_wrong_flag() const { return has_wrong_flag_; }

  std::string unfired_rows() const {
    const std::vector<Diagnostic> rows = runner_.unfired_rows();
    std::string text = rows.empty()
                           ? ""
                           : fmt::format("No test fired {}:\n",
                                         rows.size() == 1 ? "this row" : "these " + counted(rows.size(), "row"));
    for (const Diagnostic& row : rows)
      text += fmt::format("  {}:{}  {}\n", printable(row.file), row.cell, printable(row.text));
    return text;
  }

 private:
  void report_failures(const Draft& test, const TestResult& result, TestOutcome& outcome) {
    constexpr std::size_t most_explained = 3;
    const Draft draft = world_.with_inputs(test).value();
    WorldOptions options = options_;
    options.rate = detail::tables_of(draft).test_rate.value_or(options.rate);
    options.seed = result.seed;
    const TestFailure& first = result.failures.front();
    outcome.kind = TestOutcome::Kind::failed;
    outcome.message = fmt::format("{}:{}: {} (seed {})", first.diagnostic.file, first.diagnostic.cell,
                                  first.diagnostic.message, result.seed);
    const auto show = [&](const std::string& text) {
      console_.write_stderr(text);
      outcome.details += text;
    };
    std::set<std::pair<std::string, std::int64_t>> explained;
    for (const TestFailure& failure : result.failures) {
      console_.report(failure.diagnostic);
      outcome.details += to_string(failure.diagnostic);
      for (const std::string& agent : failure.agents) {
        if (explained.size() < most_explained && explained.emplace(agent, failure.tick).second)
          show(indented(explain_failure(draft, options, agent, failure.tick)));
      }
    }
    RunCommand replay;
    replay.path = command_.path;
    replay.inputs = outcome.name;
    replay.encoding = command_.encoding;
    replay.constants = command_.constants;
    for (const detail::ConstantDraft& own : detail::tables_of(test).shared.constants)
      std::erase_if(replay.constants,
                    [&](const Constant& given) { return detail::same_name(given.name, own.name.text); });
    if (command_.rate) replay.rate = options.rate;
    replay.ticks = first.tick;
    if (result.seed != 0) replay.seed = result.seed;
    show(fmt::format("  To watch it: {}\n", printable(run_line(replay))));
  }

  const TestCommand& command_;
  Console& console_;
  Draft world_;
  WorldOptions options_;
  TestRunner runner_;
  std::set<std::string> reported_;
  bool has_wrong_flag_ = false;
};

}  // namespace

ExitStatus execute(const TestCommand& command, Console& console) {
  if (command.junit) check_result_file(*command.junit);
  const auto write_junit = [&](const std::vector<TestOutcome>& outcomes, const std::string& notes) {
    if (command.junit) write_output(detail::path_of(*command.junit), to_junit(command.path, outcomes, notes));
  };
  Sources sources{command.path, std::nullopt, command.encoding, console};
  const std::optional<Draft> world = sources.draft(command.constants);
  const Tests tests = world ? find_tests(command) : Tests{};
  if (tests.empty()) {
    const std::string message = world ? why_no_test(*world, command.path) : "the world has errors";
    if (world) console.error(message);
    write_junit({{command.path, TestOutcome::Kind::refused, 0, message}}, {});
    return world ? ExitStatus::failure : sources.status();
  }

  TestSession session{command, *world, console};
  std::vector<TestOutcome> outcomes;
  for (const Result<Draft>& test : tests) outcomes.push_back(session.run(test));
  const std::string unfired = session.unfired_rows();
  const auto passed =
      static_cast<std::size_t>(std::ranges::count(outcomes, TestOutcome::Kind::passed, &TestOutcome::kind));
  const std::string seeds = command.seeds > 1 ? ", with " + counted(command.seeds, "seed") : "";
  const std::string failed = passed < tests.size() ? ", and " + with_commas(tests.size() - passed) + " failed" : "";
  console.write(fmt::format("\n{}{}{} passed{}{}.\n", unfired, unfired.empty() ? "" : "\n", counted(passed, "test"),
                            failed, seeds));
  write_junit(outcomes, unfired);
  if (session.has_wrong_flag()) return ExitStatus::wrong_usage;
  return passed == tests.size() ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace stance::cli
