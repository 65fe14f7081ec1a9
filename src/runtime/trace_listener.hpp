// An observer that also learns why an agent acts: each rule that is tried, and how each tick ends.
#pragma once

#include "ir/program.hpp"

namespace stance::detail {

struct Agent;
class ExecutionContext;
class Interpreter;

/// Each function is about the context's agent, unless it is given another.
class TraceListener {
 public:
  virtual ~TraceListener() = default;

  virtual void on_record(const ExecutionContext& context, const Record& record) = 0;
  /// The context's message is about to be offered to the rules.
  virtual void on_message(const ExecutionContext& context) = 0;
  /// The rule's `if` has just been worked out, so the interpreter still holds the values of its parts.
  virtual void on_guard(const Interpreter& interpreter, const Rule& rule) = 0;
  /// It is called before the rule's actions run.
  virtual void on_rule(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome) = 0;
  /// A tick, or the start, has ended. `on_agent` is then called for each agent.
  virtual void on_tick_end(const ExecutionContext& context) = 0;
  virtual void on_agent(const ExecutionContext& context, const Agent& agent) = 0;
};

}  // namespace stance::detail
