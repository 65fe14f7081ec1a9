// Implements `stance compile`, which writes a world's charts as C++.
#include <fmt/format.h>

#include "commands.hpp"
#include "console.hpp"
#include "output_file.hpp"
#include "stance/files.hpp"
#include "world/generate.hpp"

namespace stance::cli {

ExitStatus execute(const CompileCommand& command, Console& console) {
  const Result<Draft> draft = load(detail::path_of(command.path), {.encoding = command.encoding});
  console.report(draft.diagnostics());
  if (!draft) return ExitStatus::failure;
  const Result<std::string> source = detail::generate_world(draft.value(), true);
  console.report(source.diagnostics());
  if (!source) return ExitStatus::failure;
  refuse_to_replace_source(detail::path_of(command.out), detail::path_of(command.path));
  write_output(detail::path_of(command.out), source.value());
  console.write(fmt::format("Wrote {}\n", command.out));
  return ExitStatus::success;
}

}  // namespace stance::cli
