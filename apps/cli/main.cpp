// Starts the `stance` program: runs the subcommand, and reports any exception as an error.
#include <exception>
#include <new>

#include "commands.hpp"
#include "console.hpp"
#include "graph/graphviz.hpp"
#include "os/os.hpp"
#include "path_advice.hpp"

namespace stance::cli {
namespace {

ExitStatus dispatch(int argc, const char* const* argv, Console& console) {
  const auto run = [&](const auto& command) {
    const ExitStatus status = execute(command, console);
    if constexpr (requires { command.path; }) {
      if (status == ExitStatus::failure) suggest_other_path(command.path, command.encoding, console);
    }
    return status;
  };
  try {
    return std::visit(run, parse_arguments(argc, argv, console));
  } catch (const std::bad_alloc&) {
    console.error("out of memory; try fewer agents, fewer variables or less mail");
  } catch (const std::exception& error) {
    console.error(error.what());
  }
  return ExitStatus::failure;
}

}  // namespace
}  // namespace stance::cli

int main(int argc, char** argv) {
  using stance::cli::ExitStatus;
  stance::cli::os::start(argc, argv, stance::cli::draw_in_child);
  stance::cli::Console console;
  const ExitStatus status = stance::cli::dispatch(argc, argv, console);
  return static_cast<int>(console.close() ? status : ExitStatus::failure);
}
