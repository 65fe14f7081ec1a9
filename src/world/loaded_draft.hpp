// A draft that has been compiled, with its inputs timed for one rate. It never changes, so snapshots share it.
#pragma once

#include "compiler/world_program.hpp"
#include "runtime/commands.hpp"
#include "runtime/event_table.hpp"
#include "world/scripted_draws.hpp"

namespace stance::detail {

struct LoadedDraft {
  using ScheduledInput = std::pair<std::int64_t, std::uint32_t>;  // a tick, and a row of the inputs table

  Draft draft;
  WorldProgram compiled;
  std::vector<std::int64_t> input_ticks{};      // for each of WorldProgram::chart_inputs
  std::vector<ScheduledInput> schedule{};       // in ascending order
  std::vector<ScheduledInput> late_schedule{};  // the same for the rows that run after their tick
  std::vector<DrawRow> draws{};                 // in the order of their ticks
};

using LoadedDrafts = std::vector<std::shared_ptr<const LoadedDraft>>;

struct FoundRow {
  const AgentRow* row = nullptr;  // null if there is none
  const WorldProgram::Chart* chart = nullptr;
};

/// Finds a row of the agents tables by the key of its name. The latest draft comes first.
inline FoundRow find_row(const LoadedDrafts& drafts, std::uint64_t key) {
  for (std::size_t draft = drafts.size(); draft-- > 0;) {
    const WorldProgram& compiled = drafts[draft]->compiled;
    if (const std::uint32_t* index = compiled.agent_rows.find(key))
      return {&compiled.agents[*index], &compiled.charts[compiled.agents[*index].chart]};
  }
  return {};
}

/// See compile_world. If `errors` has any, the result must not run.
std::shared_ptr<LoadedDraft> compile_draft(const Draft& draft, std::span<const std::shared_ptr<const Program>> built,
                                           double rate, Host& host, Compilation& errors);

/// An event prints as it was first written: in the events table, else in the charts in their order, else in the inputs.
void add_spellings(const WorldProgram& compiled, EventTable& table);

}  // namespace stance::detail
