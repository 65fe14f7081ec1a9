#include "test/typed_test.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "import/files/kinds.hpp"
#include "import/tables/world_reader.hpp"
#include "test/test_files.hpp"
#include "text.hpp"

namespace stance::cli {

bool TypedTest::can_be_made() const {
  if (!session_.history().is_whole())
    console_.error("a test starts at tick 0, so it cannot be made after --restore or a reload; start the run again");
  return session_.history().is_whole();
}

detail::TestSheet TypedTest::sheet_of(const std::vector<TypedLine>& lines) const {
  detail::TestSheet sheet{"What was typed at the prompt. A row with 'after' comes between that tick and the next."};
  sheet.start_as(detail::tables_of(session_.draft()), session_.world());
  std::int64_t last_input = -1;
  for (const TypedLine& line : lines) {
    if (line.expect.empty()) last_input = line.tick;
    sheet.rows.push_back({fmt::format("{}{}", last_input == line.tick ? "after " : "", line.tick), line.agent,
                          line.event, line.value, line.action, "", line.expect});
  }
  return sheet;
}

// The sheet is in no file, so its diagnostics lose their places.
std::optional<TestResult> TypedTest::run(const detail::TestSheet& sheet) const {
  const Result<Draft> test = read_sheets({{"test.csv", sheet.csv()}});
  const Result<TestResult> result =
      test ? TestRunner{session_.draft()}.run(*test) : Result<TestResult>{test.diagnostics()};
  if (result) return *result;
  for (Diagnostic diagnostic : result.diagnostics()) {
    diagnostic.file = diagnostic.cell = "";
    if (diagnostic.severity == Severity::error) console_.report(diagnostic);
  }
  return std::nullopt;
}

void TypedTest::expect(std::string_view who, std::string_view condition) {
  if (condition.empty()) return console_.error("expect takes a condition, as in 'expect bob: in(Bank)'");
  if (!can_be_made()) return;
  std::vector<TypedLine> lines = session_.history().typed_lines();
  std::erase_if(lines, [](const TypedLine& line) { return !line.expect.empty(); });
  lines.push_back({.tick = session_.world().tick(), .agent = std::string{who}, .expect = std::string{condition}});
  const std::optional<TestResult> result = run(sheet_of(lines));
  if (!result) return;
  session_.history().note_expectation(lines.back());
  const auto is_now = [&](const TestFailure& failure) { return failure.tick <= session_.world().tick(); };
  const auto failure = std::ranges::find_if(result->failures, is_now);
  console_.write_stderr(failure == result->failures.end()
                            ? "stance: that holds\n"
                            : fmt::format("stance: {}\n", printable(failure->diagnostic.message)));
}

void TypedTest::save(std::string_view name) {
  if (name.empty()) return console_.error("save takes a name for the test, as in 'save ambush'");
  if (!can_be_made()) return;
  std::vector<TypedLine> lines = session_.history().typed_lines();
  if (std::ranges::all_of(lines, &std::string::empty, &TypedLine::expect)) {
    for (const auto& [agent, condition] : detail::describe_present(session_.world()))
      lines.push_back({.tick = session_.world().tick(), .agent = agent, .expect = condition});
  }
  const detail::TestSheet sheet = sheet_of(lines);
  const std::optional<TestResult> result = run(sheet);
  if (!result) return console_.error("nothing was saved, since a test cannot hold what was typed");

  const std::string extension = detail::extension_of(name);
  const bool has_extension = extension == ".csv" || extension == ".md" || extension == ".xlsx";
  std::filesystem::path file = detail::path_of(std::string{name} + (has_extension ? "" : ".csv"));
  const std::string& world = session_.command().path;
  if (!file.has_parent_path()) file = tests_folder_of(world) / file;
  const std::string path = detail::text_of(file);
  try {
    if (std::filesystem::exists(file) && !saved_.contains(path))
      return console_.error(fmt::format("'{}' exists already; choose another name", path));
    std::filesystem::create_directories(file.parent_path());
    write_test(sheet.csv(), path, world, console_);
  } catch (const std::runtime_error& error) {
    return console_.error(error.what());  // The session goes on, so that nothing typed is lost.
  }
  saved_.insert(path);
  console_.write_stderr(
      fmt::format("stance: saved {}, which {}\n", printable(path), result->failures.empty() ? "passes" : "fails"));
}

}  // namespace stance::cli
