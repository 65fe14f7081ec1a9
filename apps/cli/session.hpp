// A running world, with its transcript and its troubles.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands.hpp"
#include "inspection/inspection.hpp"
#include "sources.hpp"
#include "stance/world.hpp"
#include "transcript.hpp"

namespace stance::cli {

/// Holds run-time diagnostics until their tick's transcript is written, and keeps a crowd's from flooding the screen.
class Troubles {
 public:
  void add(const Diagnostic& diagnostic);
  void write_held(Console& console);
  /// Says how many were left out, and makes room for more.
  void summarise(Console& console);
  bool any_error() const { return any_error_; }
  void forgive() { any_error_ = false; }

 private:
  std::vector<Diagnostic> held_;
  std::optional<Diagnostic> last_error_;  // It may say why the world halted, so it is always shown.
  std::uint64_t errors_ = 0;
  std::uint64_t warnings_ = 0;
  bool any_error_ = false;
};

class Session {
 public:
  Session(const RunCommand& command, double rate, Sources& sources, Console& console);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Runs tick 0. False, with the errors shown, if the draft is refused.
  bool start(const Draft& draft);
  /// In place of `start`. False, with the errors shown, if the draft or the save is refused.
  bool resume(const Draft& draft, const Save& save);
  /// Runs this many ticks, or until it is over.
  void advance(std::optional<std::int64_t> ticks);
  /// Reloads the sheets if they have been edited, or shows their errors. True if it wrote either.
  bool take_edits();
  /// Runs a typed input, or shows its errors.
  void input(const Input& input);
  void show(std::span<const AgentId> agents) { transcript_->status(agents); }
  /// Writes the closing status, and what was to be inspected.
  ExitStatus finish();

  /// Whether the world has halted, nobody is reading, or Ctrl-C was pressed.
  bool over() const;
  const World& world() const { return world_; }

 private:
  bool reload(const Draft& draft);
  void tell_changes(std::string_view heading, const Changes& changes);
  std::optional<std::string> earlier_trouble() const;
  void catch_up();
  void end_tick();
  void write_status();

  const RunCommand& command_;
  Sources& sources_;
  Console& console_;
  Troubles troubles_;
  World world_;
  Inspection inspection_;
  std::unique_ptr<Transcript> transcript_;
  bool status_is_current_ = false;
};

/// Reads commands from standard input until `quit` or its end.
void interact(Session& session, Console& console);

}  // namespace stance::cli
