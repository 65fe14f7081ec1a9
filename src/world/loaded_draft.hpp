// A draft, compiled and timed for one rate. It never changes, so snapshots share it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "compiler/world_program.hpp"
#include "runtime/event_table.hpp"
#include "runtime/execution_context.hpp"

namespace stance::detail {

struct Staging {
  using Appointment = std::pair<std::int64_t, std::uint32_t>;  // a tick, and a row of the script

  Draft draft;
  WorldProgram scenario;
  std::vector<std::int64_t> line_ticks{};   // of each line of the script
  std::vector<Appointment> appointments{};  // in order
};

using Stagings = std::vector<std::shared_ptr<const Staging>>;

/// See compile_world. If `errors` has any, it must not run.
std::shared_ptr<const Staging> stage(const Draft& draft, std::span<const std::shared_ptr<const Program>> built,
                                     double rate, Host& host, Compilation& errors);

/// An event prints as first declared: in the events table, else in the charts in their order, else in the inputs.
void learn_spellings(const WorldProgram& scenario, SignalTable& signals);

}  // namespace stance::detail
