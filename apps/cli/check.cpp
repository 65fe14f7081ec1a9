// `stance check`.
#include "stance/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "import/files/load.hpp"
#include "text.hpp"

namespace stance::cli {
namespace {

std::vector<Diagnostic> findings_in(const CheckCommand& command) {
  const LoadOptions options{.encoding = command.encoding};
  const Result<Draft> draft = load(command.path, options);
  if (!draft) return detail::diagnose_world(command.path, options, draft.diagnostics());
  std::vector<Diagnostic> all = draft.diagnostics();
  const auto passes = [&](const auto& result) {
    all.insert(all.end(), result.diagnostics().begin(), result.diagnostics().end());
    return static_cast<bool>(result);
  };
  if (!command.inputs) {
    passes(check(draft.value()));
  } else if (const Result<Draft> script = load(*command.inputs, options); passes(script)) {
    const Result<Draft> joined = draft.value().with_inputs(script.value());
    if (passes(joined)) passes(check(joined.value()));
  }
  return all;
}

std::string finding_as_json(const Diagnostic& finding) {
  const std::string_view cell = finding.cell;
  const std::string_view letters = cell.substr(0, cell.find_first_of("0123456789"));
  std::uint64_t column = 0;
  for (const char letter : letters) column = column * 26 + static_cast<std::uint64_t>(letter - 'A' + 1);
  const std::uint64_t row = parse_whole(cell.substr(letters.size())).value_or(0);

  using Json = nlohmann::ordered_json;
  const Json record{{"severity", finding.severity == Severity::error ? "error" : "warning"},
                    {"file", finding.file.empty() ? Json{} : Json(finding.file)},
                    {"cell", cell.empty() ? Json{} : Json(finding.cell)},
                    {"row", row == 0 ? Json{} : Json(row)},
                    {"column", column == 0 ? Json{} : Json(column)},
                    {"message", finding.message},
                    {"text", finding.text},
                    {"offset", finding.offset},
                    {"length", finding.length}};
  return record.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string tally_of_findings(std::uint64_t errors, std::uint64_t warnings) {
  if (errors + warnings == 0) return "no errors or warnings";
  if (errors == 0) return counted(warnings, "warning");
  return counted(errors, "error") + (warnings == 0 ? "" : " and " + counted(warnings, "warning"));
}

}  // namespace

ExitStatus execute(const CheckCommand& command, Console& console) {
  std::vector<Diagnostic> findings = findings_in(command);
  const auto is_error = [](const Diagnostic& finding) { return finding.severity == Severity::error; };
  std::stable_partition(findings.begin(), findings.end(), is_error);
  const auto errors = static_cast<std::uint64_t>(std::ranges::count_if(findings, is_error));
  if (command.format == Format::jsonl) {
    for (const Diagnostic& finding : findings) console.write(finding_as_json(finding));
  } else {
    console.report(findings);
    console.write(
        fmt::format("{}: {}\n", printable(command.path), tally_of_findings(errors, findings.size() - errors)));
  }
  return errors > 0 || (command.strict && !findings.empty()) ? ExitStatus::failure : ExitStatus::success;
}

}  // namespace stance::cli
