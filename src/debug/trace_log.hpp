// The data behind a Tracer: the logs of charts, agents and mail, which are kept within a size limit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "debug/agent_log.hpp"
#include "debug/pending_mail.hpp"
#include "debug/shared_log.hpp"
#include "stance/tracer.hpp"

namespace stance::detail {

class TraceLog {
 public:
  explicit TraceLog(TracerOptions options) : options_(std::move(options)) {}

  const TracerOptions& options() const { return options_; }
  std::size_t room_in_sample() const { return options_.sample - std::min(options_.sample, agents_.size()); }
  void note_partial_counts() { has_partial_counts_ = true; }

  ChartLog& chart(const Program& program);
  /// Returns false if a new agent of this chart gets no log, whatever its name is.
  bool may_sample(const ChartLog& chart) const;
  /// Starts a log for an agent. Returns null if the options do not select the agent.
  AgentLog* add_agent(std::uint32_t id, std::string name, const std::function<bool(std::string_view)>& is_in_group,
                      ChartLog& chart, bool had_log);
  void end_tick(AgentLog& log, const Agent& agent, const TickEnd& end);
  void note_shared(const SharedVariables& variables, std::uint32_t machine, std::int64_t tick,
                   const ValueWriter& writer);
  /// The fields of the events of all charts that have been seen.
  std::span<const FieldList> field_lists() const { return field_lists_; }

  void note_tick(std::int64_t tick, double rate);
  void note_rewind(std::int64_t tick) { first_rewind_ = first_rewind_.value_or(tick); }
  bool knows_name(std::uint32_t id) const { return names_.contains(id); }
  void add_name(std::uint32_t id, std::string_view name);
  /// False if there is no room for more mail.
  bool takes_mail() const { return !mail_end_; }
  void add_mail(std::int64_t tick, std::string_view items);
  /// `fate` is 'u' for a letter that was undeliverable, and 'c' for one that was cancelled.
  void add_undelivered(std::int64_t tick, const SentLetter& letter, char fate);
  /// Keeps a letter until it is delivered, if there is room.
  void add_pending(SentLetter letter);
  PendingMail& pending_mail() { return pending_mail_; }
  void skip_mail() { ++skipped_letters_; }
  void end_mail(std::int64_t tick) { mail_end_ = mail_end_.value_or(tick); }

  std::string json() const;

  /// Each machine has its own clock. A machine that joins the trace starts at the present tick of the `leader`.
  const void* leader = nullptr;
  std::int64_t leading_tick = 0;
  std::uint32_t machines = 0;

 private:
  bool has_room_for_mail(std::int64_t tick);
  void drop_some_detail(std::int64_t tick);
  std::string omissions() const;

  TracerOptions options_;
  std::deque<ChartLog> charts_;
  std::unordered_map<const ChartDraft*, ChartLog*> charts_by_source_;
  std::deque<AgentLog> agents_;
  std::size_t agent_bytes_ = 0;
  std::map<std::uint32_t, std::string> names_;
  SharedLog shared_;
  std::vector<FieldList> field_lists_;
  std::shared_ptr<const WorldNames> latest_names_;  // Its lists are in `field_lists_`.
  std::map<std::int64_t, std::string> mail_;        // by tick, because one Machine may be behind another
  std::size_t mail_bytes_ = 0;
  std::string undelivered_;
  PendingMail pending_mail_;

  double rate_ = 60;
  std::optional<std::int64_t> first_;
  std::int64_t last_ = 0;
  std::optional<std::int64_t> first_rewind_;
  std::optional<std::int64_t> agents_end_;
  std::optional<std::int64_t> mail_end_;
  std::optional<std::int64_t> shared_end_;
  bool has_partial_counts_ = false;
  std::uint64_t skipped_letters_ = 0;
  std::uint64_t skipped_sendings_ = 0;
};

}  // namespace stance::detail
