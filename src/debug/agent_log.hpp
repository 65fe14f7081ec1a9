// The log of one agent: what it did and why, tick by tick. Only changes are kept, as JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "debug/chart_log.hpp"
#include "runtime/trace_listener.hpp"

namespace stance::detail {

/// The *timeline* is the agent's states over time. The *detail* is its variables, and the steps that explain each tick.
class AgentLog {
 public:
  AgentLog(std::uint32_t id, std::string name, const ChartLog& chart)
      : id_(id), name_(std::move(name)), chart_(&chart) {}

  std::uint32_t id() const { return id_; }
  const ChartLog& chart() const { return *chart_; }
  std::size_t bytes() const { return timeline_.size() + detail_bytes_; }
  bool takes_detail() const { return keeping_ == Keeping::all; }
  bool has_detail() const { return detail_end_ >= 0; }
  bool is_kept() const { return !timeline_.empty(); }

  // These add to the present tick. JSON is given without its outer brackets.
  void add_step(std::string items);
  void add_outcome(std::size_t rule, RuleOutcome outcome, std::string values);
  void add_assignment(Slot variable, Word value);
  void end_tick(const Agent& agent, std::int64_t tick);

  /// `by` is the asker's id in the trace, or 0 for the game.
  void note_spawn(std::uint32_t by) { spawned_by_ = by; }
  /// The first asker is kept.
  void note_removal_request(std::string asker);
  /// The present tick is the agent's last, and it ends in no state.
  void note_removal();

  void drop_detail();
  void drop();
  /// Keeps what has been logged, and logs nothing more.
  void close() { keeping_ = Keeping::nothing; }

  void append_json(std::string& json) const;

 private:
  enum class Keeping { all, states, nothing };

  struct Step {
    std::size_t rule;
    RuleOutcome outcome;
    std::string rest;         // the remaining JSON items. If `rule` is `missing`, these are all the items.
    Slot variable = missing;  // if the step is an assignment
    Word value = 0;
  };

  void note_states(const Agent& agent, const std::string& tick);
  void note_detail(const Agent& agent, const std::string& tick);

  std::uint32_t id_;
  std::string name_;
  const ChartLog* chart_;
  Keeping keeping_ = Keeping::all;
  std::int64_t first_ = -1;
  std::int64_t last_ = -1;
  std::int64_t detail_end_ = -1;
  std::optional<std::uint32_t> spawned_by_;
  std::string removal_asker_;
  bool is_removed_ = false;

  std::string timeline_;
  std::vector<std::string> values_;
  std::string why_;
  std::size_t detail_bytes_ = 0;

  std::vector<Step> steps_;
  std::string latest_states_;
  std::string latest_why_;
  std::vector<Word> latest_values_;
};

}  // namespace stance::detail
