// `stance run`.
#include <optional>

#include "commands.hpp"
#include "console.hpp"
#include "session.hpp"
#include "stance/files.hpp"

namespace stance::cli {
namespace {

std::optional<Draft> reported(const Result<Draft>& result, Console& console) {
  console.report(result.diagnostics());
  if (!result) return std::nullopt;
  return result.value();
}

std::optional<Draft> read_world(const RunCommand& command, Console& console) {
  std::optional<Draft> world = reported(load(command.path), console);
  if (!command.inputs) return world;
  const std::optional<Draft> script = reported(load(*command.inputs), console);
  if (!world || !script) return std::nullopt;
  return reported(world->with_inputs(*script), console);
}

}  // namespace

ExitStatus execute(const RunCommand& command, Console& console) {
  Session session{command, console};
  if (const std::optional<Draft> draft = read_world(command, console); !draft || !session.start(*draft)) {
    return ExitStatus::failure;
  }
  session.advance(command.ticks);
  if (command.interactive) interact(session, console);
  return session.finish();
}

}  // namespace stance::cli
