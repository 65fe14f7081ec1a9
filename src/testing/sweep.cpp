// Runs a world once for each setting and seed. A setting is compiled once, and each thread reuses one world for it.
#include <algorithm>
#include <atomic>

#include "runtime/values.hpp"
#include "stance/testing.hpp"
#include "testing/repeatable_world.hpp"
#include "testing/watch.hpp"
#include "world/tick.hpp"

namespace stance {
namespace detail {
namespace {

struct CompiledSetting {
  std::shared_ptr<const LoadedDraft> draft;  // null after an error
  std::vector<Role> roles;
  std::optional<Watch> until;
  std::vector<Watch> measures;
  std::vector<Diagnostic> diagnostics;
};

class Sweeper {
 public:
  Sweeper(const Draft& world, const SweepOptions& options, std::size_t runs)
      : world_(world), options_(options), runs_(runs), is_finished_(runs) {
    for (std::size_t index = 0; index < runs; ++index) {
      const std::uint64_t number = index * options.shards + options.shard - 1;
      runs_[index] = {static_cast<std::size_t>(number / options.seeds), options.world.seed + number % options.seeds};
    }
  }

  Result<std::vector<SweepRun>> run() && {
    for (std::size_t first = 0; first < runs_.size() && !is_stopped_; first = end_) {
      if (!compile_settings_from(first)) {
        if (first == 0) return Result<std::vector<SweepRun>>{std::move(diagnostics_)};
        break;
      }
      next_ = first;
      constexpr std::size_t most_threads = 256;
      in_parallel(std::min(end_ - first, most_threads), [&](std::size_t /*task*/) { take_runs(); });
      report_first_error(first);
    }
    std::erase_if(
        runs_, [&](const SweepRun& run) { return is_finished_[static_cast<std::size_t>(&run - runs_.data())] == 0; });
    return Result<std::vector<SweepRun>>{std::move(runs_), std::move(diagnostics_)};
  }

 private:
  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& task) const {
    if (options_.world.parallel_for) return options_.world.parallel_for(count, task);
    for (std::size_t index = 0; index < count; ++index) task(index);
  }

  // Compiles the settings of the next runs, and sets `end_`. To bound the memory, it takes only a few at a time.
  bool compile_settings_from(std::size_t first) {
    constexpr std::size_t most_settings = 64;
    numbers_.clear();
    for (end_ = first; end_ < runs_.size(); ++end_) {
      if (!numbers_.empty() && numbers_.back() == runs_[end_].setting) continue;
      if (numbers_.size() == most_settings) break;
      numbers_.push_back(runs_[end_].setting);
    }
    settings_.clear();
    settings_.resize(numbers_.size());
    in_parallel(numbers_.size(), [&](std::size_t index) { compile(numbers_[index], settings_[index]); });
    const auto failed = std::find_if(settings_.begin(), settings_.end(),
                                     [](const CompiledSetting& setting) { return setting.draft == nullptr; });
    if (failed == settings_.end()) {
      if (first == 0) diagnostics_ = settings_[0].diagnostics;
      return true;
    }
    const std::string note = setting_text(numbers_[static_cast<std::size_t>(failed - settings_.begin())]);
    for (Diagnostic& diagnostic : failed->diagnostics) {
      if (!note.empty() && !diagnostic.cell.empty()) diagnostic.message += " (with " + note + ")";
      diagnostics_.push_back(diagnostic);
    }
    return false;
  }

  void compile(std::size_t number, CompiledSetting& setting) const {
    const Result<Draft> sheets = world_.with_constants(options_.settings[number]);
    setting.diagnostics = sheets.diagnostics();
    if (!sheets) return;
    if (options_.roles) setting.roles = options_.roles(*sheets);
    RepeatableWorld scratch{options_.world};
    Compilation errors;
    const std::shared_ptr<const LoadedDraft> draft = scratch.compile(*sheets, setting.roles, errors);
    if (!errors.failed()) {
      const WatchCompiler watches{*draft, scratch.world()};
      if (!options_.until.empty())
        setting.until = watches.for_outsider(option_cell("until", options_.until), Type::boolean, errors);
      for (const std::string& measure : options_.measures)
        setting.measures.push_back(watches.for_outsider(option_cell("measure", measure), std::nullopt, errors));
    }
    setting.diagnostics = errors.sorted();
    if (!errors.failed()) setting.draft = draft;
  }

  std::string setting_text(std::size_t number) const {
    std::string text;
    for (const auto& [name, value] : options_.settings[number])
      text.append(text.empty() ? "" : ", ").append(name).append(" = ").append(value);
    return text;
  }

  const CompiledSetting& setting_of(const SweepRun& run) const {
    return settings_[static_cast<std::size_t>(std::lower_bound(numbers_.begin(), numbers_.end(), run.setting) -
                                              numbers_.begin())];
  }

  void take_runs() {
    std::optional<RepeatableWorld> world;
    const CompiledSetting* in_use = nullptr;
    for (std::size_t index = next_++; index < end_ && goes_on(); index = next_++) {
      const CompiledSetting& setting = setting_of(runs_[index]);
      if (!world || in_use != &setting) world.emplace(options_.world).use(setting.draft, setting.roles);
      in_use = &setting;
      if (!play(*world, setting, runs_[index])) return;
      is_finished_[index] = 1;
      ++finished_;
    }
  }

  bool goes_on() {
    if (options_.progress && !is_stopped_ && !options_.progress(finished_, runs_.size())) is_stopped_ = true;
    return !is_stopped_;
  }

  // Returns false if the sweep was stopped first.
  bool play(RepeatableWorld& repeatable, const CompiledSetting& setting, SweepRun& run) {
    constexpr std::size_t agent_ticks_between_calls = 100'000;
    WorldRuntime& world = repeatable.world();
    repeatable.restart(run.seed);
    if (setting.until) add_watch(world, *setting.until);
    bool met_until = false;
    for (std::size_t work = 0;; step(world)) {
      met_until = setting.until && evaluate(world, *setting.until) != 0;
      if (met_until || world.clock().tick >= options_.ticks || world.stats.halted) break;
      work += world.agents.directory.everyone().size() + 1;
      if (work < agent_ticks_between_calls) continue;
      if (!goes_on()) return false;
      work = 0;
    }
    run = {run.setting, run.seed, world.clock().tick, met_until, repeatable.error().has_value()};
    run.measures.reserve(setting.measures.size());
    for (const Watch& measure : setting.measures) {
      add_watch(world, measure);
      run.measures.push_back(to_value(measure.type, evaluate(world, measure), *measure.program, measure.code));
    }
    return true;
  }

  // The run is made again, so that the threads need not agree on whose error came first.
  void report_first_error(std::size_t first) {
    for (std::size_t index = first; index < end_ && !has_reported_error_; ++index) {
      SweepRun run = runs_[index];
      if (!run.had_error) continue;
      const CompiledSetting& setting = setting_of(run);
      RepeatableWorld world{options_.world};
      world.use(setting.draft, setting.roles);
      play(world, setting, run);
      if (const std::optional<Diagnostic>& error = world.error()) {
        const std::string note = setting_text(run.setting);
        diagnostics_.push_back(*error);
        diagnostics_.back().message +=
            " (with seed " + std::to_string(run.seed) + (note.empty() ? "" : ", ") + note + ")";
      }
      has_reported_error_ = true;
    }
  }

  const Draft& world_;
  const SweepOptions& options_;
  std::vector<SweepRun> runs_;
  std::vector<std::uint8_t> is_finished_;
  std::vector<Diagnostic> diagnostics_;
  bool has_reported_error_ = false;

  std::vector<std::size_t> numbers_;  // of the settings that are compiled now
  std::vector<CompiledSetting> settings_;
  std::size_t end_ = 0;  // of their runs
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> finished_ = 0;
  std::atomic<bool> is_stopped_ = false;
};

}  // namespace
}  // namespace detail

Result<std::vector<SweepRun>> sweep(const Draft& world, const SweepOptions& options) {
  using detail::limits::sweep_runs;
  detail::require(options.shard >= 1 && options.shard <= options.shards, "a sweep's shard must be from 1 to `shards`");
  const std::uint64_t settings = options.settings.size();
  const bool overflows = settings > 0 && options.seeds > ~std::uint64_t{0} / settings;
  const std::uint64_t all = settings * options.seeds;
  const std::uint64_t own = all / options.shards + (options.shard <= all % options.shards ? 1 : 0);
  if (overflows || own > sweep_runs) {
    const std::string message =
        "too many runs: the limit is " + detail::with_commas(sweep_runs) + "; split the sweep into more shards";
    return Result<std::vector<SweepRun>>{
        std::vector{detail::diagnose(Severity::error, detail::option_cell("seeds", {}), {}, message)}};
  }
  return detail::Sweeper{world, options, static_cast<std::size_t>(own)}.run();
}

}  // namespace stance
