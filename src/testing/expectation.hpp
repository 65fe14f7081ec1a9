// An `expect` of a test: when and by whom it is worked out, and whether it has held.
#pragma once

#include "stance/testing.hpp"
#include "syntax/tree.hpp"
#include "testing/watch.hpp"
#include "world/input_times.hpp"

namespace stance::detail {

/// Returns text such as "tick 30 (0.5s)".
std::string tick_text(std::int64_t tick, double rate);
/// Returns the paths of an agent's innermost states, joined by "and".
std::string states_text(const Agent& agent);

class Expectation {
 public:
  Expectation(const TestCell& source, const LoadedDraft& draft, const WatchCompiler& watches, InputTimes& times,
              Compilation& errors);

  std::int64_t first_tick() const { return first_; }
  std::int64_t last_tick() const { return last_; }
  /// Whether it is worked out among the inputs that run after its tick.
  bool is_late() const { return kind_ == syntax::Times::Kind::after; }
  std::uint32_t row() const { return source_->at.place.row; }

  /// Call it after tick 0 of each run.
  void restart(WorldRuntime& world);
  /// Call it on each of its ticks, until it returns true. It has then either held, or added a failure.
  bool check(WorldRuntime& world, std::vector<TestFailure>& failures);

 private:
  struct Outcome {
    bool was_worked_out = false;
    const Watch* failed = nullptr;  // the first that was false
    AgentId agent{};                // the agent that worked out the last watch
  };

  void read_times(std::span<const std::uint32_t> charts, InputTimes& times, Compilation& errors);
  Outcome work_out(WorldRuntime& world) const;
  TestFailure describe(WorldRuntime& world, const Outcome& outcome) const;
  std::string describe_absence(double rate, std::int64_t tick) const;

  const TestCell* source_;
  std::string who_;
  bool is_for_group_ = false;
  syntax::Times::Kind kind_ = syntax::Times::Kind::tick;
  std::int64_t first_ = 0;
  std::int64_t last_ = 0;
  std::vector<Watch> watches_;   // one for each chart, or only an outsider's
  bool was_worked_out_ = false;  // in this run
};

}  // namespace stance::detail
