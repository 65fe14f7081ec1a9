// Holds the world of `stance run`, together with its transcript and its run-time diagnostics.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands.hpp"
#include "inspection/inspection.hpp"
#include "log_filter.hpp"
#include "run_history.hpp"
#include "sources.hpp"
#include "stance/world.hpp"
#include "testing/world_condition.hpp"
#include "transcript.hpp"

namespace stance::cli {

/// Holds run-time diagnostics until the transcript of their tick has been written. It shows only the first few,
/// because a crowd can produce thousands.
class RuntimeDiagnostics {
 public:
  void add(const Diagnostic& diagnostic);
  void write_pending(Console& console);
  /// Reports how many diagnostics were not shown, and resets the counts.
  void summarise(Console& console);
  bool any_error() const { return any_error_; }
  void clear_error() { any_error_ = false; }

 private:
  std::vector<Diagnostic> pending_;
  std::optional<Diagnostic> last_error_;  // This is always shown, because it may say why the world halted.
  std::uint64_t errors_ = 0;
  std::uint64_t warnings_ = 0;
  bool any_error_ = false;
};

class Session {
 public:
  Session(const RunCommand& command, double rate, Sources& sources, Console& console);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Loads the draft and runs tick 0. If the draft has errors, shows them and returns false.
  bool start(const Draft& draft);
  /// Continues from a save. Call this instead of `start`. If there are errors, shows them and returns false.
  bool resume(const Draft& draft, const Save& save);
  /// The exit status after either of those has returned false.
  ExitStatus status_of_refusal() const { return status_of_refusal_; }
  /// Runs for as long as --ticks and --until say.
  void play();
  /// Runs `ticks` ticks, or without limit if it is unset. Returns early when `should_stop` is true, or when
  /// `is_done` returns true after a tick.
  void advance(std::optional<std::int64_t> ticks, const std::function<bool()>& is_done = {});
  /// Does what `RunHistory::go_back` does. If this run cannot go back, shows an error and returns false.
  bool go_back(std::int64_t tick, bool keep_inputs);
  /// If the sheets have been edited, reloads them or shows their errors, and returns true.
  bool reload_if_edited();
  /// Runs a typed input, or shows its errors.
  void input(const Input& input);
  /// Writes the shared variables, and the status of these agents.
  void show(std::span<const AgentId> agents) { transcript_->status(world_.variables(), agents); }
  /// Writes text for a person. Under --format jsonl it goes to standard error, so that the output holds only records.
  void write_answer(std::string_view text);
  /// Writes the final status, and the output of --report, --why and --stats.
  ExitStatus finish();

  /// Returns true if the world has halted, Ctrl-C was pressed, or the output has failed and no file needs the rest
  /// of the run.
  bool should_stop() const;
  const World& world() const { return world_; }
  /// Returns the sheets that are running.
  const Draft& draft() const { return *draft_; }
  /// Only an interactive run has a history.
  RunHistory& history() { return history_; }
  const RunCommand& command() const { return command_; }

 private:
  bool check_flags();
  bool compile_until();
  void note_remaining_inputs(std::int64_t first_tick);
  bool reload(const Draft& draft);
  void note_agents_table(const Draft& draft, Changes& changes) const;
  void report_changes(std::string_view heading, const Changes& changes);
  std::optional<std::string> earlier_error() const;
  void write_pending();
  void end_tick();
  void write_status();

  const RunCommand& command_;
  Sources& sources_;
  Console& console_;
  RuntimeDiagnostics diagnostics_;
  World world_;
  std::optional<Draft> draft_;
  std::vector<std::string> spawned_table_;  // The cells of the agents table when the run began.
  Inspection inspection_;
  LogFilter filter_;
  RunHistory history_;
  std::unique_ptr<Transcript> transcript_;
  bool status_is_current_ = false;
  std::optional<detail::WorldCondition> until_;
  ExitStatus status_of_refusal_ = ExitStatus::failure;
};

/// Reads commands from standard input until `quit` or the end of the input.
void interact(Session& session, Console& console);

}  // namespace stance::cli
