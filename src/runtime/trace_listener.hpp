// An observer that also hears why: each row that is tried, and how each tick ends.
#pragma once

#include <cstdint>

#include "ir/program.hpp"

namespace stance::detail {

struct Agent;
class Evaluator;
class ExecutionContext;

/// Traces hold these letters.
enum class Verdict : char {
  waiting = 'w',  // its timer is not due
  failed = 'n',   // its `if`
  ran = 'f',      // it has no `to`
  hook = 'h',     // it may yet be chosen
  nowhere = 'o',  // each of its choices is out
  chosen = 'c',
  lost = 'l',  // it had been chosen
};

/// Unless it says otherwise, each is about the turn's agent.
class Probe {
 public:
  virtual ~Probe() = default;

  virtual void hear(const ExecutionContext& turn, const Record& record) = 0;
  /// The turn's arrival is about to be offered.
  virtual void handle(const ExecutionContext& turn) = 0;
  /// The row's `if` has just been worked out.
  virtual void test(const ExecutionContext& turn, const Row& row, const Evaluator& evaluator) = 0;
  /// Before the row acts.
  virtual void judge(const ExecutionContext& turn, const Row& row, Verdict verdict) = 0;

  /// A tick, or the start, has ended. Each agent is then shown to `sample`.
  virtual void end_tick(const ExecutionContext& turn) = 0;
  virtual void sample(const ExecutionContext& turn, const Agent& agent) = 0;
};

}  // namespace stance::detail
