// Writes the `stance run` command that repeats a run of a test or a sweep.
#pragma once

#include <fmt/format.h>

#include "commands.hpp"
#include "os/os.hpp"
#include "text.hpp"

namespace stance::cli {

/// It writes only the options that decide how the run goes.
inline std::string run_line(const RunCommand& run) {
  const auto option = [](std::string_view flag, const std::string& value) {
    return fmt::format(" {} {}", flag, os::shell_quoted(value));
  };
  std::string line = "stance run " + shell_path(run.path);
  if (run.inputs) line += " --inputs " + shell_path(*run.inputs);
  if (!run.encoding.empty()) line += option("--encoding", run.encoding);
  if (run.rate) line += fmt::format(" --rate {}", *run.rate);
  for (const auto& [name, value] : run.constants) line += option("--set", fmt::format("{}={}", name, value));
  if (run.until) line += option("--until", *run.until);
  if (run.ticks) line += fmt::format(" --ticks {}", *run.ticks);
  if (run.seed) line += fmt::format(" --seed {}", *run.seed);
  return line;
}

}  // namespace stance::cli
