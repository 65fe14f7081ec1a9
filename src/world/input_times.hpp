// Turns the times of `at` cells into ticks.
#pragma once

#include "compiler/world_program.hpp"
#include "runtime/interpreter.hpp"

namespace stance::detail {

/// A time may use a chart's constants, so it can be a different tick for each chart.
class InputTimes {
 public:
  InputTimes(const WorldProgram& compiled, double rate, Host& host, Compilation& errors);

  /// `time` has been compiled into `code`, from the cell `at`.
  std::int64_t tick_of(const InputTime& time, const Code& code, std::uint32_t chart, const Cell& at);
  /// Compiles a time. It is an error unless it is the same tick for all of these charts.
  std::int64_t tick_of(const Cell& time, std::span<const std::uint32_t> charts);

 private:
  const WorldProgram& compiled_;
  Compilation& errors_;
  std::vector<std::vector<Word>> constants_;  // by chart
  Interpreter interpreter_;
};

}  // namespace stance::detail
