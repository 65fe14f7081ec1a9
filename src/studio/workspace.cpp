#include "studio/workspace.hpp"

#include <algorithm>
#include <chrono>

#include "base/text.hpp"
#include "import/tables/header.hpp"
#include "import/tables/world_reader.hpp"
#include "stance/check.hpp"
#include "stance/testing.hpp"
#include "studio/names.hpp"
#include "studio/places.hpp"
#include "studio/target.hpp"

namespace stance::studio {
namespace {

// Returns null unless the row is a header.
json columns_json(const std::vector<std::string>& texts) {
  std::vector<detail::GridCell> cells;
  for (std::uint32_t column = 0; column < texts.size() && column < detail::limits::columns; ++column) {
    if (const std::string_view text = detail::trim(texts[column]); !text.empty())
      cells.push_back({.column = column + 1, .text = std::string{text}});
  }
  if (cells.empty() || cells.front().text.starts_with('#')) return {};
  const detail::HeaderMatch match = match_header(cells);
  if (match.degree != detail::HeaderMatch::header || !match.only_labels) return {};
  json columns = json::array();
  for (const std::string& text : texts) {
    const detail::ColumnSet named = detail::columns_named(detail::trim(text)) & match.layout->columns();
    columns.push_back(named.any() ? name_of(named.first()) : "");
  }
  return columns;
}

json split_row_json(detail::SplitRow& row) {
  constexpr std::array kinds{"cells", "prose", "dashes"};
  json columns = row.kind == detail::SplitRow::Kind::cells ? columns_json(row.cells) : json{};
  json result{{"cells", std::move(row.cells)},
              {"raw", row.raw},
              {"before", row.before},
              {"after", row.after},
              {"kind", kinds[static_cast<std::size_t>(row.kind)]}};
  if (!columns.is_null()) result["columns"] = std::move(columns);
  return result;
}

json outcome_json(const std::string& file, const Result<TestResult>& result) {
  json failures = result ? json::array() : diagnostics_json(result.diagnostics());
  for (const TestFailure& failure : result ? result->failures : std::vector<TestFailure>{})
    failures.emplace_back(diagnostic_json(failure.diagnostic))["tick"] = failure.tick;
  return {{"file", file}, {"passed", failures.empty()}, {"failures", std::move(failures)}};
}

}  // namespace

json Workspace::split(std::string_view name, std::string_view text) const {
  const std::string extension = name.ends_with(']') ? ".csv" : detail::extension_of(name);
  constexpr std::ptrdiff_t most_cells = 500'000;
  const auto may_end_cell = [](char letter) {
    return std::string_view{",;\t|\n"}.find(letter) != std::string_view::npos;
  };
  if (std::ranges::count_if(text, may_end_cell) > most_cells)
    return refusal("This sheet is too large to edit here. The limit is 500,000 cells, and blank ones count too.");
  if (extension == ".md" && !formats_.split_markdown) return refusal("Only 'stance studio' can open Markdown.");
  detail::SplitSheet sheet = name == "clipboard"     ? detail::split_at('\t', text)
                             : extension == ".md"    ? formats_.split_markdown(text)
                             : extension == ".scxml" ? detail::split_lines(text)
                                                     : detail::split_separated(text, extension == ".csv" ? ',' : '\t');
  json rows = json::array();
  for (detail::SplitRow& row : sheet.rows) rows.push_back(split_row_json(row));
  return {{"before", sheet.before}, {"separator", std::string(1, sheet.separator)}, {"rows", std::move(rows)}};
}

json Workspace::check(const json& files) {
  std::vector<Sheet> sheets;
  std::vector<Diagnostic> about_tests;
  tests_.clear();
  test_names_.clear();
  for (const json& file : files) {
    const Sheet sheet{Request{file}.text("name"), Request{file}.text("text")};
    if (!is_test_name(sheet.file)) {
      sheets.push_back(sheet);
      continue;
    }
    const Result<Draft> test = sheet.file.ends_with(']') ? read_sheets({sheet}) : formats_.read({sheet});
    const std::string extension = detail::extension_of(sheet.file);
    if (test && !detail::tables_of(*test).has_inputs_table && (extension == ".md" || extension == ".txt")) continue;
    about_tests.insert(about_tests.end(), test.diagnostics().begin(), test.diagnostics().end());
    tests_.push_back(test);
    test_names_.emplace_back(sheet.file);
  }

  const Result<Draft> read = formats_.read(sheets);
  std::vector<Diagnostic> diagnostics = read_errors_ = read.diagnostics();
  draft_.reset();
  if (read) {
    draft_ = *read;
    names_ = names_json(detail::tables_of(*read));
    const Result<> checked = stance::check(*read);
    diagnostics.insert(diagnostics.end(), checked.diagnostics().begin(), checked.diagnostics().end());
  } else if (names_["charts"].empty()) {  // Earlier names are better, since they include those of the broken sheet.
    std::erase_if(sheets, [&](const Sheet& sheet) {
      return std::ranges::any_of(read_errors_, [&](const Diagnostic& error) {
        return error.severity == Severity::error && name_in_world(error.file) == sheet.file;
      });
    });
    if (const Result<Draft> rest = formats_.read(sheets)) names_ = names_json(detail::tables_of(*rest));
  }
  json answer = names_;
  answer["ok"] = first_error(diagnostics).empty();
  diagnostics.insert(diagnostics.end(), about_tests.begin(), about_tests.end());
  answer["diagnostics"] = diagnostics_json(diagnostics);
  return answer;
}

json Workspace::test(double rate, const std::atomic<bool>& is_closing) const {
  if (!draft_) return refusal("Mend the errors in the sheets first.");
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds{8};
  bool is_stopped = false;
  const auto goes_on = [&](std::uint64_t /*done*/, std::uint64_t /*most*/) {
    is_stopped = is_closing || std::chrono::steady_clock::now() > end;
    return !is_stopped;
  };
  TestRunner runner{*draft_, {.world = limited_world(rate, 0), .progress = goes_on}};
  json outcomes = json::array();
  for (std::size_t index = 0; index < tests_.size(); ++index) {
    const Result<Draft>& test = tests_[index];
    outcomes.push_back(
        outcome_json(test_names_[index], test ? runner.run(*test) : Result<TestResult>{test.diagnostics()}));
    if (is_stopped)
      return refusal("The tests take too long for this page, at " + test_names_[index] + ". Run 'stance test'.");
  }
  return {{"tests", std::move(outcomes)}, {"unfired", diagnostics_json(runner.unfired_rows())}};
}

}  // namespace stance::studio
