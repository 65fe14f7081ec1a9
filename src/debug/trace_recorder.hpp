// Listens to one world or machine, and turns what happens there into entries of a TraceLog.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "debug/seen_agents.hpp"
#include "debug/skipped_rules.hpp"
#include "debug/trace_log.hpp"
#include "runtime/trace_listener.hpp"

namespace stance::detail {

class AgentDirectory;

class TraceRecorder final : public TraceListener {
 public:
  /// Observes a machine, which has this name in the trace. Without an id, it gets the next one.
  TraceRecorder(std::shared_ptr<TraceLog> trace, std::string machine, std::uint32_t id = 0);
  /// Observes the world that has this directory.
  TraceRecorder(std::shared_ptr<TraceLog> trace, const AgentDirectory& directory);
  TraceRecorder(const TraceRecorder&) = delete;
  TraceRecorder& operator=(const TraceRecorder&) = delete;
  ~TraceRecorder() override;

  // trace_recorder.cpp
  bool list_followed(std::vector<AgentId>& ids) const override;
  void on_others_left_out() override { trace_->note_partial_counts(); }
  void on_record(const ExecutionContext& context, const Record& record) override;
  void on_guard(const Interpreter& interpreter, const Rule& rule) override;
  void on_rule(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome) override;
  void on_moves(const ExecutionContext& context, std::span<const Move> moves) override;
  void on_input(const ExecutionContext& context, std::string_view text) override;
  void before_instruction(const Instruction& instruction) override;
  void on_instruction(const Interpreter& interpreter, const Code& code, const Instruction& instruction) override;
  void on_tick_end(const ExecutionContext& context) override;
  void on_agent(const ExecutionContext& context, const Agent& agent) override;

  // trace_recorder_mail.cpp
  void on_message(const ExecutionContext& context) override;
  void on_letter(const ExecutionContext& context, const LetterReport& report) override;
  void on_cancel(const ExecutionContext& context, AgentId sender, std::uint64_t set) override;

  // trace_recorder_time.cpp
  void on_kept_message(const ExecutionContext& context) override;
  void on_look(const ExecutionContext& context) override;
  void on_rule_in_look(const Interpreter& interpreter, const Rule& rule, bool holds) override;
  void on_keep(const ExecutionContext& context, std::span<const Rule* const> rules, double until) override;
  void on_still_kept(const ExecutionContext& context, const IncomingMessage& message) override;

  // trace_recorder_weights.cpp
  void on_selector(const Interpreter& interpreter, const Rule& rule) override;
  void on_weight(const Interpreter& interpreter, const Rule& rule, const Transition& transition) override;

 private:
  /// A rule that was due in a look.
  struct MetRule {
    const Rule* rule;
    bool holds;
    std::size_t false_part;
    std::string values;
  };

  bool wants_detail() const { return log_ != nullptr && log_->takes_detail(); }
  /// Points `chart_` and `log_` at the logs of this agent. `log_` is null if the agent has no log.
  void select_agent(const Agent& agent, const Host& host);
  /// Returns the id that an agent has in the trace, and makes sure that the trace knows the agent's name.
  std::uint32_t trace_id(AgentId id, AgentId self, const Host& host);
  /// Returns the tick, on the trace's clock, under which the present steps will be listed.
  std::int64_t present_tick(const ExecutionContext& context) const;
  void note_miss(const ExecutionContext& context, const Rule& rule, RuleOutcome outcome, std::size_t detail);
  void note_skipped(const ExecutionContext& context, const SkippedRule& skipped);
  void note_shared_assignment(const Interpreter& interpreter, const Instruction& instruction);
  void end_tick_of_log(const ExecutionContext& context, const Agent& agent, std::int64_t tick);
  ValueWriter value_writer(const Host& host) const { return {host, removed_names_, trace_->field_lists()}; }

  // trace_recorder_time.cpp
  /// Selects the agent, and adds steps for what has happened to its clock and its kept messages since its last step.
  void follow_agent(const ExecutionContext& context, const Agent& agent);
  void follow_agent(const ExecutionContext& context) { follow_agent(context, context.agent); }
  void note_tick_begin(const Agent& agent);
  void note_timescale(const ExecutionContext& context, const AgentClock& clock);
  void note_freeze(const AgentClock& clock);
  void note_met_rule(const ExecutionContext& context, const MetRule& met);
  void remember_kept(const Agent& agent);
  /// Returns the events, the sender and the value.
  std::string kept_json(const ExecutionContext& context, const Agent& agent, const IncomingMessage& message);
  /// Returns TickEnd::status.
  std::string status_json(const ExecutionContext& context, const Agent& agent, std::int64_t tick);

  // trace_recorder_weights.cpp
  /// Returns each weight of the rule that was just tried with the values of its terms, and then the winner of a `best`.
  std::string weights_json(std::size_t rule) const;
  void forget_values();

  // trace_recorder_lives.cpp
  void note_spawn(const ExecutionContext& context, AgentId by);
  void note_removal_request(const ExecutionContext& context, AgentId agent);
  void note_removal(const ExecutionContext& context);

  /// Returns null if the agent has no log.
  AgentLog* log_of(AgentId id, const ExecutionContext& context) const;
  SentLetter::Route route_of(const ExecutionContext& context, const LetterReport& report) const;
  void note_sending(const ExecutionContext& context, const LetterReport& report);
  void note_undeliverable(const ExecutionContext& context, AgentId sender, const SentLetter& letter);
  /// Forgets the letters of the first tick whose sender and recipient both got no log.
  void forget_mail_of_others(const ExecutionContext& context);
  void end_mail_of_tick();
  /// Counts a letter of an agent that has a log. Returns true if this tick has had too many to record.
  bool is_in_mail_storm(const ExecutionContext& context);

  std::shared_ptr<TraceLog> trace_;
  std::optional<std::string> machine_;
  std::uint32_t machine_id_ = 0;
  const AgentDirectory* directory_ = nullptr;  // null for a machine
  std::optional<std::int64_t> tick_;           // the last tick that has ended, on the trace's clock
  std::int64_t offset_ = 0;                    // what to add to the observed clock to get the trace's clock
  bool is_first_ = true;                       // No time has passed yet.

  SeenAgents seen_;
  RemovedNames removed_names_;
  std::unordered_map<std::uint32_t, AgentLog*> logs_;
  AgentId agent_;
  const ChartDraft* source_ = nullptr;
  ChartLog* chart_ = nullptr;
  AgentLog* log_ = nullptr;

  std::string values_;                // the terms of the `if` that was just evaluated, as JSON
  std::size_t false_part_ = 0;        // of that `if`
  std::vector<std::string> weights_;  // by choice: a weight that was just evaluated and its terms, as JSON
  std::string winner_;                // of a `best`: its number from 1 or else 0, and whether it is active, as JSON
  std::vector<MetRule> met_rules_;    // by the latest look
  std::vector<const Rule*> winners_;  // the rules that were chosen since the last move

  std::vector<std::string> mail_;  // the deliveries of the present tick, as JSON
  std::size_t letters_in_tick_ = 0;
  bool sends_value_ = false;  // The running instruction is a `send` that has a `with`.
  bool is_delivering_to_group_ = false;
  std::optional<SentLetter> group_letter_;  // the letter that a group is getting, if its sending was recorded
};

}  // namespace stance::detail
