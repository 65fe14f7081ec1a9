// Implements `stance sweep`: plans the runs, shows their progress, and writes the results.
#include <fmt/format.h>

#include <mutex>

#include "import/tables/world_reader.hpp"
#include "os/os.hpp"
#include "output_file.hpp"
#include "sources.hpp"
#include "stopwatch.hpp"
#include "sweep/sweep_results.hpp"
#include "test/test_files.hpp"
#include "text.hpp"
#include "threads.hpp"
#include "ticks.hpp"

namespace stance::cli {
namespace {

// The last constant changes fastest.
std::vector<std::vector<Constant>> all_combinations(const std::vector<SweptConstant>& constants) {
  std::vector<std::vector<Constant>> settings(1);
  for (const SweptConstant& constant : constants) {
    for (const std::vector<Constant>& setting : std::exchange(settings, {})) {
      for (const std::string& value : constant.values) settings.emplace_back(setting).push_back({constant.name, value});
    }
  }
  return settings;
}

// Returns false after an error.
bool plan_sweep(const SweepCommand& command, const Draft& world, SweepOptions& options, Console& console) {
  const detail::WorldDraft& tables = detail::tables_of(world);
  options.world.rate = command.rate.value_or(tables.test_rate.value_or(options.world.rate));
  options.world.seed = command.seed.value_or(0);
  options.world.parallel_for =
      make_parallel_for(command.threads > 0 ? command.threads : std::min(core_count(), max_threads));
  options.seeds = command.seeds;
  options.settings = all_combinations(command.constants);
  options.until = command.until.value_or("");
  options.shard = command.shard;
  options.shards = command.shards;
  for (const Measure& measure : command.measures) options.measures.push_back(measure.expression);
  const std::optional<std::int64_t> ticks = command.ticks   ? parse_ticks(*command.ticks, options.world.rate)
                                            : command.until ? max_until_ticks
                                                            : options.ticks;
  if (!ticks) {
    console.error(fmt::format("--ticks is too many ticks to count at rate {:g}", options.world.rate));
    return false;
  }
  options.ticks = *ticks;
  constexpr double worksheet_rows = 1'048'576;
  const double runs = static_cast<double>(options.seeds) * static_cast<double>(options.settings.size()) /
                      static_cast<double>(options.shards);
  if (command.out && detail::extension_of(*command.out) == ".xlsx" && runs > worksheet_rows - 1) {
    console.error("a worksheet has room for only 1,048,575 runs; write a .csv file");
    return false;
  }
  return true;
}

}  // namespace

ExitStatus execute(const SweepCommand& command, Console& console) {
  Sources sources{command.path, command.inputs, command.encoding, console};
  const std::optional<Draft> world = sources.draft();
  if (!world) return sources.status();
  if (command.out) check_result_file(*command.out);
  if (command.report) {
    refuse_to_replace_source(detail::path_of(*command.report), detail::path_of(command.path));
    check_writable(detail::path_of(*command.report));
  }
  SweepOptions options;
  if (!plan_sweep(command, *world, options, console)) return ExitStatus::wrong_usage;

  Stopwatch stopwatch;
  std::mutex console_lock;
  options.progress = [&](std::uint64_t done, std::uint64_t all) {
    if (console.can_show_progress()) {
      if (const std::unique_lock lock{console_lock, std::try_to_lock})
        stopwatch.show_progress("run", done, all, console);
    }
    return !os::interrupted();
  };
  os::catch_interrupts();
  Result<std::vector<SweepRun>> runs = sweep(*world, options);
  console.erase_progress();
  const ExitStatus status = report_with_flags(runs.diagnostics(), console);
  if (!runs) return status;

  const SweepResults results{command, options, std::move(*runs)};
  if (command.out) write_runs(results, *command.out);
  if (command.report) write_sweep_report(results, *command.report);
  console.write(printable(results.heading()) + "\n" + summary_tables(results, console.output()));
  const auto errors = static_cast<std::size_t>(std::ranges::count(results.runs, true, &SweepRun::had_error));
  if (errors > 0) console.error(fmt::format("in {}, an agent was stopped or the world halted", counted(errors, "run")));
  if (os::interrupted()) {
    console.write_stderr(fmt::format("stance: interrupted; {} had finished\n", counted(results.runs.size(), "run")));
    if (console.close()) os::reraise_interrupt();
  }
  return errors == 0 && Result<>{runs.diagnostics()} && !os::interrupted() ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace stance::cli
