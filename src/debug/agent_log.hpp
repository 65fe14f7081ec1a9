// The log of one agent: what it did and why, tick by tick. Only changes are kept, as JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "debug/chart_log.hpp"
#include "debug/deadline.hpp"
#include "runtime/trace_listener.hpp"

namespace stance::detail {

/// A tick that has ended for one agent.
struct TickEnd {
  std::int64_t tick = 0;  // on the trace's clock
  Clock host{};
  std::string status{};  // JSON steps, each after a comma, that say how the agent's clock runs and what it keeps
};

/// The *timeline* is the agent's states and its time scale over time. The *detail* is its variables, its status, and
/// the steps that explain each tick.
class AgentLog {
 public:
  /// What the steps have told so far. The recorder compares it with the agent, to find what has changed.
  struct Known {
    std::optional<std::int64_t> host_tick;
    bool has_seen_tick_begin = false;
    AgentClock clock;
    KeptMessages kept;
    std::set<std::string> looks;  // those of the present tick, at messages that stayed kept
  };

  AgentLog(std::uint32_t id, std::string name, const ChartLog& chart)
      : id_(id), name_(std::move(name)), chart_(&chart) {}

  std::uint32_t id() const { return id_; }
  const ChartLog& chart() const { return *chart_; }
  std::size_t bytes() const { return timeline_.size() + clock_.size() + detail_bytes_; }
  bool takes_detail() const { return keeping_ == Keeping::all; }
  bool has_detail() const { return detail_end_ >= 0; }
  bool is_kept() const { return !timeline_.empty(); }

  // These add to the present tick. JSON is given without its outer brackets. The tick of a deadline becomes the
  // last item, once the present tick has ended.
  void add_step(std::string items, std::optional<Deadline> deadline = {});
  void add_outcome(std::size_t rule, RuleOutcome outcome, std::string values, std::optional<Deadline> deadline = {});
  void add_assignment(Slot variable, Word value);
  void end_tick(const Agent& agent, const TickEnd& end);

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

  Known known;

 private:
  enum class Keeping { all, states, nothing };

  struct Step {
    std::size_t rule;
    RuleOutcome outcome;
    std::string rest;         // the remaining JSON items. If `rule` is `missing`, these are all the items.
    Slot variable = missing;  // if the step is an assignment
    Word value = 0;
    std::optional<Deadline> deadline{};
  };

  void note_states(const Agent& agent, const std::string& tick);
  void note_clock(const Agent& agent, const std::string& tick);
  void note_detail(const Agent& agent, const TickEnd& end);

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
  std::string clock_;  // the changes of its time scale, and of whether it misses its ticks
  std::vector<std::string> values_;
  std::string why_;
  std::string status_;
  std::size_t detail_bytes_ = 0;

  std::vector<Step> steps_;
  std::string latest_states_;
  std::string latest_clock_ = ",1,0";
  std::string latest_why_;
  std::string latest_status_;
  std::vector<Word> latest_values_;
};

}  // namespace stance::detail
