// Implements `stance run`: loads the sheets and any save, runs a Session, and saves the world if asked.
#include <iomanip>
#include <optional>
#include <sstream>

#include "commands.hpp"
#include "console.hpp"
#include "import/draft.hpp"
#include "import/files/kinds.hpp"
#include "native.hpp"
#include "os/os.hpp"
#include "output_file.hpp"
#include "session.hpp"
#include "sources.hpp"
#include "stance/files.hpp"
#include "ticks.hpp"

namespace stance::cli {
namespace {

template <class T>
bool report_and_check(const Result<T>& result, Console& console) {
  console.report(result.diagnostics());
  return static_cast<bool>(result);
}

bool can_save_to(const std::string& path, Console& console) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(detail::path_of(path), ignored) && load(detail::path_of(path))) {
    console.error("--save would overwrite the sheet '" + path + "'; give the save a name of its own");
    return false;
  }
  check_writable(detail::path_of(path));
  return true;
}

bool save_to(const std::string& path, const World& world, Console& console) {
  console.flush();  // The path may be /dev/stdout.
  const Result<Save> save = world.save();
  return report_and_check(save, console) && report_and_check(write_save(detail::path_of(path), save.value()), console);
}

std::string hash_line(const World& world) {
  std::ostringstream line;
  line << std::hex << std::setfill('0') << std::setw(16) << world.hash() << '\n';
  return line.str();
}

}  // namespace

ExitStatus execute(const RunCommand& command, Console& console) {
  Sources sources{command.path, command.inputs, command.encoding, console, command.watch};
  std::optional<Draft> draft = sources.draft(command.constants);
  std::optional<Save> save;
  if (command.restore) {
    Result<Save> read = read_save(detail::path_of(*command.restore));
    if (!report_and_check(read, console)) return ExitStatus::failure;
    save = std::move(read).value();
  }
  if (!draft) return sources.status();
  if (command.save && !can_save_to(*command.save, console)) return ExitStatus::failure;
  if (command.report) {
    refuse_to_replace_source(detail::path_of(*command.report), detail::path_of(command.path));
    check_writable(detail::path_of(*command.report));
  }

  const detail::WorldDraft& tables = detail::tables_of(*draft);
  const double rate = command.rate.value_or(save ? save->rate() : tables.test_rate.value_or(WorldOptions{}.rate));
  RunCommand resolved = command;
  if (!resolved.seed) resolved.seed = tables.test_seed;
  if (!resolve_times(resolved, rate, console)) return ExitStatus::wrong_usage;

  if (command.native) load_native_code(*draft);
  Session session{resolved, rate, sources, console};
  os::catch_interrupts();
  if (!(save ? session.resume(*draft, *save) : session.start(*draft))) return session.status_of_refusal();
  save.reset();  // This frees the save, which can use as much memory as the world.

  session.play();
  const bool was_interrupted = os::interrupted() && resolved.ticks;
  if (command.interactive) interact(session, console);
  const ExitStatus status = session.finish();
  if (command.save && !save_to(*command.save, session.world(), console)) return ExitStatus::failure;
  if (command.save && !resolved.ticks && console.output_failed() && !os::interrupted()) {
    console.write_stderr("stance: the output was closed, so the run ended and was saved at tick " +
                         std::to_string(session.world().tick()) + "\n");
  }
  if (command.hash) console.write(hash_line(session.world()));
  if (was_interrupted && console.close()) os::reraise_interrupt();
  return status;
}

}  // namespace stance::cli
