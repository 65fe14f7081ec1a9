// A running world, with its trace and its troubles.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "commands.hpp"
#include "stance/world.hpp"
#include "trace.hpp"

namespace stance::cli {

/// Holds run-time diagnostics until their tick's trace is written, and keeps a crowd's from flooding the screen.
class Troubles {
 public:
  void add(const Diagnostic& diagnostic);
  void write_held(Console& console);
  /// Says how many were left out, and makes room for more.
  void summarise(Console& console);
  bool any_error() const { return any_error_; }

 private:
  std::vector<Diagnostic> held_;
  std::optional<Diagnostic> last_error_;  // It may say why the world halted, so it is always shown.
  std::uint64_t errors_ = 0;
  std::uint64_t warnings_ = 0;
  bool any_error_ = false;
};

class Session {
 public:
  Session(const RunCommand& command, Console& console);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Runs tick 0. False, with the errors shown, if the draft is refused.
  bool start(const Draft& draft);
  /// Runs this many ticks, or until it is over.
  void advance(std::int64_t ticks);
  /// Runs a typed input, or shows its errors.
  void input(const Input& input);
  void show(std::span<const AgentId> agents) { trace_->status(agents); }
  /// Writes the closing status.
  ExitStatus finish();

  /// Whether the world has halted, or nobody is reading.
  bool over() const;
  const World& world() const { return world_; }

 private:
  void catch_up();
  void end_tick();
  void write_status();

  const RunCommand& command_;
  Console& console_;
  Troubles troubles_;
  World world_;
  std::unique_ptr<Trace> trace_;
  bool status_is_current_ = false;
};

/// Reads commands from standard input until `quit` or its end.
void interact(Session& session, Console& console);

}  // namespace stance::cli
