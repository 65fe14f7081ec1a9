// Steps the world of `stance run`, reloads edited sheets, and reports what happens.
#include "session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostics.hpp"
#include "console.hpp"
#include "debug/world_details.hpp"
#include "import/draft.hpp"
#include "os/os.hpp"
#include "persist/unknown_payloads.hpp"
#include "stopwatch.hpp"
#include "text.hpp"
#include "threads.hpp"

namespace stance::cli {
namespace {

constexpr std::uint64_t max_diagnostics = 5;  // The limit applies to errors and to warnings separately.
constexpr std::size_t max_changes = 40;

std::vector<std::string> agents_table_cells(const Draft& draft) {
  std::vector<std::string> cells;
  for (const detail::AgentDraft& row : detail::tables_of(draft).agents) {
    cells.insert(cells.end(), {detail::fold(row.name.text), detail::fold(row.chart.text), row.count.text});
    for (const detail::StartDraft& start : row.starts)
      cells.push_back(detail::fold(start.variable->text) + "=" + start.value.text);
  }
  return cells;
}

}  // namespace

void RuntimeDiagnostics::add(const Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  any_error_ = any_error_ || is_error;
  if (++(is_error ? errors_ : warnings_) <= max_diagnostics) {
    pending_.push_back(diagnostic);
  } else if (is_error) {
    last_error_ = diagnostic;
  }
}

void RuntimeDiagnostics::write_pending(Console& console) {
  console.report(pending_);
  pending_.clear();
}

void RuntimeDiagnostics::summarise(Console& console) {
  const auto report_omitted = [&](std::uint64_t count, std::uint64_t shown, std::string_view noun) {
    if (count > shown) console.write_stderr(fmt::format("stance: {} not shown\n", counted(count - shown, noun)));
  };
  report_omitted(warnings_, max_diagnostics, "more warning");
  report_omitted(errors_, max_diagnostics + 1, "more error");
  if (last_error_) console.report(*last_error_);
  last_error_.reset();
  errors_ = warnings_ = 0;
}

Session::Session(const RunCommand& command, double rate, Sources& sources, Console& console)
    : command_(command),
      sources_(sources),
      console_(console),
      world_({.rate = rate,
              .seed = command.seed.value_or(0),
              .parallel_for = make_parallel_for(command.threads),
              .report = [this](const Diagnostic& diagnostic) { diagnostics_.add(diagnostic); }}),
      inspection_(command, world_, console),
      filter_(command, world_),
      history_(world_) {
  // The length of an interactive or watched run is unknown, so the tick column gets room for four digits.
  const std::int64_t ticks = std::max<std::int64_t>(command.ticks.value_or(9'999), command.interactive ? 9'999 : 0);
  transcript_ =
      command.format == Format::jsonl ? jsonl_transcript(world_, console) : text_transcript(world_, console, ticks);
  if (command.format == Format::none) return;
  world_.observe([this](const Record& record) {
    if (!console_.output_failed() && filter_.shows(record)) transcript_->record(record);
    if (record.type == Record::Type::remove) transcript_->removed(record.agent);
  });
}

bool Session::check_flags() {
  return inspection_.check_agents_and_ticks() && filter_.check_agents(console_) && compile_until();
}

bool Session::compile_until() {
  until_.reset();
  if (!command_.until) return true;
  Result<detail::WorldCondition> condition = detail::WorldCondition::compile(world_, *command_.until);
  status_of_refusal_ = report_with_flags(condition.diagnostics(), console_);
  if (condition) until_ = *std::move(condition);
  return until_.has_value();
}

bool Session::start(const Draft& draft) {
  const Result<> loaded = world_.load(draft);
  status_of_refusal_ = report_with_flags(loaded.diagnostics(), console_);
  if (!loaded || !check_flags()) return false;
  draft_ = draft;
  spawned_table_ = agents_table_cells(draft);
  if (command_.interactive) history_.start(draft);
  end_tick();
  return true;
}

bool Session::resume(const Draft& draft, const Save& save) {
  detail::keep_unknown_payloads(world_);  // The program has none of the game's Codecs.
  const Result<Changes> restored = world_.restore(save, draft);
  console_.report(restored.diagnostics());
  if (!restored || !check_flags()) return false;
  draft_ = draft;
  spawned_table_ = agents_table_cells(draft);
  if (command_.interactive) history_.start();
  if (command_.seed && *command_.seed != world_.seed()) {
    console_.report(
        detail::diagnose(Severity::warning, {}, {},
                         "--seed has no effect: this save goes on with seed " + std::to_string(world_.seed())));
  }
  if (!restored.value().lines.empty()) report_changes("the sheets have changed since the save:", restored.value());
  write_pending();
  return true;
}

void Session::play() {
  if (!command_.until) {
    const std::int64_t first_tick = world_.tick();
    advance(command_.ticks);
    return note_remaining_inputs(first_tick);
  }
  const auto is_met = [&] { return until_ && until_->holds(); };
  if (!is_met()) advance(command_.ticks, is_met);
  if (!is_met() && !should_stop()) {
    console_.write_stderr(fmt::format("stance: the run has ended at tick {}, and {} has not held\n", world_.tick(),
                                      printable(*command_.until)));
  }
}

// Someone who has not chosen the length of the run may expect it to last as long as the inputs.
void Session::note_remaining_inputs(std::int64_t first_tick) {
  const std::int64_t last = detail::last_input_tick(world_);
  if (command_.times.ticks || command_.interactive || should_stop() || last <= world_.tick()) return;
  console_.write_stderr(fmt::format(
      "stance: the run has ended at tick {}, but the inputs go on to tick {}; give --ticks {} to run them all\n",
      world_.tick(), last, last - first_tick));
}

void Session::advance(std::optional<std::int64_t> ticks, const std::function<bool()>& is_done) {
  Stopwatch stopwatch;
  for (std::int64_t done = 0; done < ticks.value_or(INT64_MAX) && !should_stop();) {
    reload_if_edited();
    if (command_.realtime && stopwatch.sleep_toward(static_cast<double>(done + 1) / world_.rate())) continue;
    inspection_.prepare_step();
    world_.step();
    ++done;
    if (command_.interactive) history_.note_step();
    end_tick();
    if (is_done && is_done()) break;
    if (ticks && console_.can_show_progress())
      stopwatch.show_progress("tick", static_cast<std::uint64_t>(done), static_cast<std::uint64_t>(*ticks), console_);
  }
  console_.erase_progress();
  diagnostics_.summarise(console_);
}

bool Session::go_back(std::int64_t tick, bool keep_inputs) {
  if (!command_.why_queries.empty()) {
    console_.error("a run with --why cannot go back, because its tick would be ambiguous; type why at the prompt");
    return false;
  }
  history_.go_back(tick, keep_inputs);
  transcript_->agents_changed();
  diagnostics_.clear_error();  // `earlier_error` finds any agent that is still stopped.
  status_is_current_ = false;
  return true;
}

bool Session::reload_if_edited() {
  if (!sources_.refresh()) return false;
  if (const std::optional<Draft> draft = sources_.draft(command_.constants); !draft || !reload(*draft)) {
    console_.write_stderr("stance: not reloaded; the last good version keeps running\n");
  }
  return true;
}

bool Session::reload(const Draft& draft) {
  diagnostics_.summarise(console_);
  const Result<Changes> reloaded = world_.reload(draft);
  console_.report(reloaded.diagnostics());
  if (!reloaded) return false;
  diagnostics_.clear_error();  // A reload starts stopped agents again.
  Changes changes = reloaded.value();
  note_agents_table(draft, changes);
  draft_ = draft;
  compile_until();
  if (command_.interactive) history_.start();
  const std::string_view rest = changes.lines.empty() ? "; nothing differs" : ":";
  report_changes(fmt::format("reloaded at tick {}{}", world_.tick(), rest), changes);
  transcript_->agents_changed();
  write_pending();
  console_.flush();
  return true;
}

// The engine's own line is only about the names of the agents, so it is replaced by one about the whole table.
void Session::note_agents_table(const Draft& draft, Changes& changes) const {
  const std::vector<std::string> table = agents_table_cells(draft);
  if (table == agents_table_cells(*draft_)) return;
  std::erase_if(changes.lines, [](const std::string& line) { return line.starts_with("the list of agents"); });
  const char* edit =
      detail::spawned_rows(world_).empty()
          ? "the agents table has changed; that edit waits for a restart"
          : "the agents table has changed; newcomers get that edit now, and the rest waits for a restart";
  changes.lines.insert(changes.lines.begin(),
                       table == spawned_table_ ? "the agents table is again as it was when the run began" : edit);
}

void Session::report_changes(std::string_view heading, const Changes& changes) {
  std::string text = fmt::format("stance: {}\n", heading);
  const std::size_t shown = std::min(changes.lines.size(), max_changes);
  for (const std::string& line : std::span{changes.lines}.first(shown)) text += fmt::format("  {}\n", printable(line));
  if (const std::size_t rest = changes.lines.size() - shown; rest > 0) {
    text += fmt::format("  … and {}\n", counted(rest, "more change"));
  }
  console_.write_stderr(text);
}

void Session::input(const Input& input) {
  const Result<> result = world_.input(input);
  console_.report(result.diagnostics());
  if (result) history_.note_input(input);
  write_pending();
  diagnostics_.summarise(console_);
}

void Session::write_answer(std::string_view text) {
  command_.format == Format::jsonl ? console_.write_stderr(text) : console_.write(text);
}

ExitStatus Session::finish() {
  if (!status_is_current_) write_status();
  transcript_->finish();
  if (!inspection_.finish() || diagnostics_.any_error()) return ExitStatus::failure;
  const std::optional<std::string> error = earlier_error();
  if (error) console_.error(*error);
  return error ? ExitStatus::failure : ExitStatus::success;
}

// Describes an error that `diagnostics_` does not know, because it happened before the save, during a reload, or
// before the tick that `back` went to.
std::optional<std::string> Session::earlier_error() const {
  if (world_.halted()) return "the world has halted";
  if (!command_.restore && !command_.watch && !command_.interactive) return std::nullopt;
  for (const AgentId agent : world_.agents()) {
    if (world_.status(agent) == Status::stopped) return "'" + world_.name(agent) + "' was stopped by an earlier error";
  }
  return std::nullopt;
}

bool Session::should_stop() const {
  // A save or a report must not depend on how much of the output was read. A run with no end cannot be finished.
  const bool must_finish = (command_.save || command_.report) && command_.ticks;
  return world_.halted() || os::interrupted() || (console_.output_failed() && !must_finish);
}

void Session::write_pending() {
  status_is_current_ = false;
  transcript_->write_pending();
  diagnostics_.write_pending(console_);
}

void Session::end_tick() {
  write_pending();
  if (command_.status_every > 0 && world_.tick() % command_.status_every == 0) write_status();
  if (command_.realtime || console_.output().terminal) console_.flush();
}

void Session::write_status() {
  if (command_.format != Format::none && filter_.shows_status())
    transcript_->status(filter_.shared_variables(), filter_.agents());
  status_is_current_ = true;
}

}  // namespace stance::cli
