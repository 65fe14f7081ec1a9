// Watches one world or one machine for a chronicle.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "debug/trace_log.hpp"

namespace stance::detail {

class Lookout final : public Probe {
 public:
  /// A machine has a name; a world names its own agents.
  Lookout(std::shared_ptr<TraceLog> chronicle, std::optional<std::string> machine);
  Lookout(const Lookout&) = delete;
  Lookout& operator=(const Lookout&) = delete;
  ~Lookout() override;

  void hear(const ExecutionContext& turn, const Record& record) override;
  void handle(const ExecutionContext& turn) override;
  void test(const ExecutionContext& turn, const Row& row, const Evaluator& evaluator) override;
  void judge(const ExecutionContext& turn, const Row& row, Verdict verdict) override;
  void end_tick(const ExecutionContext& turn) override;
  void sample(const ExecutionContext& turn, const Agent& agent) override;

 private:
  /// Points `chart_` and `log_` at an agent's.
  void look_at(const Agent& agent, const Host& host);
  bool wants_detail() const { return log_ != nullptr && log_->takes_detail(); }
  /// Its id in the trace, which learns its name.
  std::uint32_t introduce(AgentId id, AgentId self, const Host& host);
  void note_mail(const ExecutionContext& turn, const std::string& events);

  std::shared_ptr<TraceLog> trace_;
  std::optional<std::string> machine_;
  std::uint32_t machine_id_ = 0;
  std::optional<std::int64_t> tick_;  // the last that has ended, on the chronicle's clock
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
