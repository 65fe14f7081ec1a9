// Loads the sheets of a run, and loads them again when they are edited under --watch.
#include "sources.hpp"

#include <set>
#include <utility>

#include "base/text.hpp"
#include "console.hpp"
#include "import/draft.hpp"
#include "import/files/kinds.hpp"
#include "import/files/load.hpp"

namespace stance::cli {

namespace {

bool names_worksheet(const std::string& path) {
  std::error_code ignored;
  return path.ends_with(']') && path.find('[') != std::string::npos &&
         !std::filesystem::exists(detail::path_of(path), ignored);
}

}  // namespace

ExitStatus report_with_flags(const std::vector<Diagnostic>& diagnostics, Console& console) {
  static const std::set<std::string> options{"set", "until", "measure", "seeds", "always", "reach", "except", "input"};
  ExitStatus status = ExitStatus::failure;
  for (Diagnostic diagnostic : diagnostics) {
    if (diagnostic.cell.empty() && options.contains(diagnostic.file)) {
      diagnostic.file.insert(0, "--");
      if (diagnostic.severity == Severity::error) status = ExitStatus::wrong_usage;
    }
    console.report(diagnostic);
  }
  return status;
}

std::string file_of_test(const Result<Draft>& test) {
  return test ? *detail::tables_of(*test).origin.file : test.diagnostics().front().file;
}

std::vector<Result<Draft>> load_tests_at(const std::string& path, const LoadOptions& options) {
  if (!names_worksheet(path)) return load_tests(detail::path_of(path), options);
  const std::string workbook = path.substr(0, path.rfind('['));
  for (const Result<Draft>& test : load_tests(detail::path_of(workbook), options)) {
    if (detail::same_name(file_of_test(test), path) || (!test && file_of_test(test) == workbook)) return {test};
  }
  return {Result<Draft>{detail::file_error(detail::path_of(path), "the workbook has no such worksheet")}};
}

Sources::Sources(const std::string& world, const std::optional<std::string>& inputs, const std::string& encoding,
                 Console& console, bool watches)
    : console_(console), options_{.encoding = encoding} {
  const auto add = [&](const std::string& path, bool is_worksheet) {
    std::optional<Watcher> watcher;
    if (watches && !is_worksheet) watcher.emplace(detail::path_of(path), options_);
    sources_.push_back({path, std::move(watcher),
                        is_worksheet ? load_tests_at(path, options_).front() : load(detail::path_of(path), options_)});
    report(sources_.back());
  };
  add(world, false);
  if (inputs) add(*inputs, names_worksheet(*inputs));
}

void Sources::report(const Source& source) const {
  // If the world failed to load, it is read again to find the compiler's errors, so that the author sees all at once.
  const std::vector<Diagnostic>& found = source.read.diagnostics();
  const bool wants_compiler_errors = !source.read && &source == &sources_.front();
  console_.report(wants_compiler_errors ? detail::diagnose_world(detail::path_of(source.path), options_, found)
                                        : found);
}

bool Sources::refresh() {
  if (!sources_.front().watcher) return false;
  const auto now = Watcher::Clock::now();
  bool edited = false;
  for (Source& source : sources_) {
    std::optional<Result<Draft>> read = source.watcher ? source.watcher->poll(now) : std::nullopt;
    if (!read) continue;
    source.read = std::move(*read);
    report(source);
    edited = true;
  }
  return edited;
}

std::optional<Draft> Sources::draft(const std::vector<Constant>& constants) {
  const Result<Draft>& world = sources_.front().read;
  const Result<Draft>& script = sources_.back().read;
  if (!world || !script) return std::nullopt;
  Result<Draft> draft = sources_.size() > 1 ? world->with_inputs(*script) : Result<Draft>{*world};
  if (draft && !constants.empty()) draft = draft->with_constants(constants);
  status_ = report_with_flags(draft.diagnostics(), console_);
  return draft ? std::optional{*draft} : std::nullopt;
}

}  // namespace stance::cli
