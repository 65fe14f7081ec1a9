// Watches one world or one machine for a trace.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "debug/trace_log.hpp"

namespace stance::detail {

class TraceRecorder final : public TraceListener {
 public:
  /// A machine has a name; a world names its own agents.
  TraceRecorder(std::shared_ptr<TraceLog> trace, std::optional<std::string> machine);
  TraceRecorder(const TraceRecorder&) = delete;
  TraceRecorder& operator=(const TraceRecorder&) = delete;
  ~TraceRecorder() override;

  void on_record(const ExecutionContext& context, const Record& record) override;
  void on_message(const ExecutionContext& context) override;
  void on_guard(const Interpreter& interpreter, const Rule& row) override;
  void on_rule(const ExecutionContext& context, const Rule& row, RuleOutcome outcome) override;
  void on_tick_end(const ExecutionContext& context) override;
  void on_agent(const ExecutionContext& context, const Agent& agent) override;

 private:
  /// Points `chart_` and `log_` at an agent's.
  void select_agent(const Agent& agent, const Host& host);
  bool wants_detail() const { return log_ != nullptr && log_->takes_detail(); }
  /// Its id in the trace, which learns its name.
  std::uint32_t trace_id(AgentId id, AgentId self, const Host& host);
  void note_mail(const ExecutionContext& context, const std::string& events);

  std::shared_ptr<TraceLog> trace_;
  std::optional<std::string> machine_;
  std::uint32_t machine_id_ = 0;
  std::optional<std::int64_t> tick_;  // the last that has ended, on the trace's clock
  std::int64_t offset_ = 0;           // from its own clock to that
  bool is_first_ = true;              // no time has passed yet

  std::vector<std::uint32_t> charts_seen_;  // by id: 1 more than the number of the chart that it last had
  std::unordered_map<std::uint32_t, AgentLog*> logs_;
  AgentId agent_;
  const ChartDraft* source_ = nullptr;
  ChartLog* chart_ = nullptr;
  AgentLog* log_ = nullptr;

  std::string values_;             // of the `if` that was just worked out
  std::vector<std::string> mail_;  // of the tick under way
};

}  // namespace stance::detail
