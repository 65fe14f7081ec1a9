// Implements `stance check`, which lists a world's errors, warnings and hints without running it.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "import/files/kinds.hpp"
#include "import/files/load.hpp"
#include "text.hpp"
#include "world/check.hpp"

namespace stance::cli {
namespace {

std::vector<Diagnostic> diagnostics_of(const CheckCommand& command, detail::checks::Hints& hints) {
  const LoadOptions options{.encoding = command.encoding};
  const Result<Draft> draft = load(detail::path_of(command.path), options);
  if (!draft) return detail::diagnose_world(detail::path_of(command.path), options, draft.diagnostics());
  std::vector<Diagnostic> all = draft.diagnostics();
  const auto collect = [&](const auto& result) {
    all.insert(all.end(), result.diagnostics().begin(), result.diagnostics().end());
    return static_cast<bool>(result);
  };
  if (!command.inputs) {
    collect(detail::check_with_hints(draft.value(), hints));
  } else if (const Result<Draft> script = load(detail::path_of(*command.inputs), options); collect(script)) {
    const Result<Draft> joined = draft.value().with_inputs(script.value());
    if (collect(joined)) collect(detail::check_with_hints(joined.value(), hints));
  }
  return all;
}

// `hint` is the name of the hint, or empty for an error or a warning.
std::string diagnostic_as_json(const Diagnostic& diagnostic, std::string_view hint = {}) {
  const std::string_view cell = diagnostic.cell;
  const std::string_view letters = cell.substr(0, cell.find_first_of("0123456789"));
  std::uint64_t column = 0;
  for (const char letter : letters) column = column * 26 + static_cast<std::uint64_t>(letter - 'A' + 1);
  const std::uint64_t row = parse_whole(cell.substr(letters.size())).value_or(0);

  using Json = nlohmann::ordered_json;
  Json record{{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
              {"file", diagnostic.file.empty() ? Json{} : Json(diagnostic.file)},
              {"cell", cell.empty() ? Json{} : Json(diagnostic.cell)},
              {"row", row == 0 ? Json{} : Json(row)},
              {"column", column == 0 ? Json{} : Json(column)},
              {"message", diagnostic.message},
              {"text", diagnostic.text},
              {"offset", diagnostic.offset},
              {"length", diagnostic.length}};
  if (!hint.empty()) {
    record["severity"] = "hint";
    record["name"] = hint;
  }
  return record.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string count_summary(std::uint64_t errors, std::uint64_t warnings) {
  if (errors + warnings == 0) return "no errors or warnings";
  if (errors == 0) return counted(warnings, "warning");
  return counted(errors, "error") + (warnings == 0 ? "" : " and " + counted(warnings, "warning"));
}

void report_hints(const std::vector<detail::checks::Hint>& hints, Console& console) {
  for (const detail::checks::Hint& hint : hints) {
    Diagnostic named = hint.diagnostic;
    named.message += fmt::format(" [{}]", hint.name);
    console.report_hint(named);
  }
  if (hints.empty()) return;
  console.write_stderr(
      fmt::format("If a row is right as it is, write the hint's name in its 'note' column, or pass --silence {}.\n",
                  hints[0].name));
}

}  // namespace

ExitStatus execute(const CheckCommand& command, Console& console) {
  detail::checks::Hints found;
  for (const std::string& name : command.silenced) {
    if (const auto kind = detail::checks::find_hint_kind(name)) found.silence(*kind);
  }
  std::vector<Diagnostic> diagnostics = diagnostics_of(command, found);
  const std::vector<detail::checks::Hint> hints = found.sorted();
  const auto is_error = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; };
  std::stable_partition(diagnostics.begin(), diagnostics.end(), is_error);
  const auto errors = static_cast<std::uint64_t>(std::ranges::count_if(diagnostics, is_error));
  if (command.format == Format::jsonl) {
    for (const Diagnostic& diagnostic : diagnostics) console.write(diagnostic_as_json(diagnostic));
    for (const detail::checks::Hint& hint : hints) console.write(diagnostic_as_json(hint.diagnostic, hint.name));
  } else {
    console.report(diagnostics);
    report_hints(hints, console);
    std::string summary = count_summary(errors, diagnostics.size() - errors);
    if (!hints.empty()) summary += (found.overflowed() ? "; more than " : "; ") + counted(hints.size(), "hint");
    console.write(fmt::format("{}: {}\n", printable(command.path), summary));
  }
  const bool fails = errors > 0 || ((command.strict || command.pedantic) && !diagnostics.empty()) ||
                     (command.pedantic && !hints.empty());
  return fails ? ExitStatus::failure : ExitStatus::success;
}

}  // namespace stance::cli
