#include "sources.hpp"

#include <utility>

#include "console.hpp"

namespace stance::cli {

Sources::Sources(const RunCommand& command, Console& console) : console_(console) {
  const auto add = [&](const std::string& path) {
    std::optional<Watcher> watcher;
    if (command.watch) watcher.emplace(path);
    sources_.push_back({std::move(watcher), load(path)});
    console.report(sources_.back().read.diagnostics());
  };
  add(command.path);
  if (command.inputs) add(*command.inputs);
}

bool Sources::refresh() {
  if (!sources_.front().watcher) return false;
  const auto now = Watcher::Clock::now();
  bool edited = false;
  for (Source& source : sources_) {
    std::optional<Result<Draft>> read = source.watcher ? source.watcher->poll(now) : std::nullopt;
    if (!read) continue;
    source.read = std::move(*read);
    console_.report(source.read.diagnostics());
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
