// Declares the interface for writing a run's records, and its two formats: text and JSON lines.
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
  /// This is called for every agent that a sheet removes, after any record of that. The agent still has its name.
  virtual void removed(AgentId agent) = 0;
  /// Writes any records that were buffered. This is called after each tick and after each typed input.
  virtual void write_pending() {}
  /// This is called after a reload and after going back, which may change the agents and their names.
  virtual void agents_changed() = 0;
  /// Writes these shared variables, and then these agents' states and variables.
  virtual void status(std::span<const Variable> shared, std::span<const AgentId> agents) = 0;
  /// This is called once, after the last status.
  virtual void finish() {}
};

/// Returns the transcript for people. `ticks` is the expected length of the run, and sets the width of the columns.
std::unique_ptr<Transcript> text_transcript(const World& world, Console& console, std::int64_t ticks);

/// Returns the transcript for programs, which writes every record as one line of JSON.
std::unique_ptr<Transcript> jsonl_transcript(const World& world, Console& console);

}  // namespace stance::cli
