// Implements `stance check`, which lists a world's errors and warnings without running it.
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

std::vector<Diagnostic> diagnostics_of(const CheckCommand& command) {
  const LoadOptions options{.encoding = command.encoding};
  const Result<Draft> draft = load(command.path, options);
  if (!draft) return detail::diagnose_world(command.path, options, draft.diagnostics());
  std::vector<Diagnostic> all = draft.diagnostics();
  const auto collect = [&](const auto& result) {
    all.insert(all.end(), result.diagnostics().begin(), result.diagnostics().end());
    return static_cast<bool>(result);
  };
  if (!command.inputs) {
    collect(check(draft.value()));
  } else if (const Result<Draft> script = load(*command.inputs, options); collect(script)) {
    const Result<Draft> joined = draft.value().with_inputs(script.value());
    if (collect(joined)) collect(check(joined.value()));
  }
  return all;
}

std::string diagnostic_as_json(const Diagnostic& diagnostic) {
  const std::string_view cell = diagnostic.cell;
  const std::string_view letters = cell.substr(0, cell.find_first_of("0123456789"));
  std::uint64_t column = 0;
  for (const char letter : letters) column = column * 26 + static_cast<std::uint64_t>(letter - 'A' + 1);
  const std::uint64_t row = parse_whole(cell.substr(letters.size())).value_or(0);

  using Json = nlohmann::ordered_json;
  const Json record{{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
                    {"file", diagnostic.file.empty() ? Json{} : Json(diagnostic.file)},
                    {"cell", cell.empty() ? Json{} : Json(diagnostic.cell)},
                    {"row", row == 0 ? Json{} : Json(row)},
                    {"column", column == 0 ? Json{} : Json(column)},
                    {"message", diagnostic.message},
                    {"text", diagnostic.text},
                    {"offset", diagnostic.offset},
                    {"length", diagnostic.length}};
  return record.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string count_summary(std::uint64_t errors, std::uint64_t warnings) {
  if (errors + warnings == 0) return "no errors or warnings";
  if (errors == 0) return counted(warnings, "warning");
  return counted(errors, "error") + (warnings == 0 ? "" : " and " + counted(warnings, "warning"));
}

}  // namespace

ExitStatus execute(const CheckCommand& command, Console& console) {
  std::vector<Diagnostic> diagnostics = diagnostics_of(command);
  const auto is_error = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; };
  std::stable_partition(diagnostics.begin(), diagnostics.end(), is_error);
  const auto errors = static_cast<std::uint64_t>(std::ranges::count_if(diagnostics, is_error));
  if (command.format == Format::jsonl) {
    for (const Diagnostic& diagnostic : diagnostics) console.write(diagnostic_as_json(diagnostic));
  } else {
    console.report(diagnostics);
    console.write(fmt::format("{}: {}\n", printable(command.path), count_summary(errors, diagnostics.size() - errors)));
  }
  return errors > 0 || (command.strict && !diagnostics.empty()) ? ExitStatus::failure : ExitStatus::success;
}

}  // namespace stance::cli
