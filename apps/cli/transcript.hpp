// The ways to write down a run.
#pragma once

#include <memory>
#include <span>

#include "stance/world.hpp"

namespace stance::cli {

class Console;

class Transcript {
 public:
  virtual ~Transcript() = default;

  virtual void record(const Record& record) = 0;
  /// Called after each tick and each typed input, to write what was held back.
  virtual void catch_up() {}
  /// Called after a reload, which may bring other agents and names.
  virtual void reloaded() = 0;
  /// Writes these agents' states and variables.
  virtual void status(std::span<const AgentId> agents) = 0;
  /// Called once, after the last status.
  virtual void finish() {}
};

/// A play script, for people. `ticks`, how many are to come, sets the width of its time column.
std::unique_ptr<Transcript> text_transcript(const World& world, Console& console, std::int64_t ticks);

/// Every record as a line of JSON, for programs.
std::unique_ptr<Transcript> jsonl_transcript(const World& world, Console& console);

}  // namespace stance::cli
