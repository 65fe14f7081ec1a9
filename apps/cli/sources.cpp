// Loads the sheets of a run, and loads them again when they are edited under --watch.
#include "sources.hpp"

#include <utility>

#include "console.hpp"
#include "import/files/kinds.hpp"
#include "import/files/load.hpp"

namespace stance::cli {

Sources::Sources(const RunCommand& command, Console& console)
    : console_(console), options_{.encoding = command.encoding} {
  const auto add = [&](const std::string& path) {
    std::optional<Watcher> watcher;
    if (command.watch) watcher.emplace(detail::path_of(path), options_);
    sources_.push_back({path, std::move(watcher), load(detail::path_of(path), options_)});
    report(sources_.back());
  };
  add(command.path);
  if (command.inputs) add(*command.inputs);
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

std::optional<Draft> Sources::draft() const {
  const Result<Draft>& world = sources_.front().read;
  const Result<Draft>& script = sources_.back().read;
  if (!world || !script) return std::nullopt;
  if (sources_.size() == 1) return world.value();
  const Result<Draft> joined = world.value().with_inputs(script.value());
  console_.report(joined.diagnostics());
  return joined ? std::optional{joined.value()} : std::nullopt;
}

}  // namespace stance::cli
