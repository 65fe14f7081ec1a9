// The log of one chart: its description in a trace, and counts of what all its agents have done.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "debug/guard_terms.hpp"
#include "debug/json.hpp"

namespace stance::detail {

/// An occasion on which a rule was tried or was due, and did not fire.
struct RuleMiss {
  RuleOutcome outcome = RuleOutcome::not_due;
  std::size_t detail = 0;  // the part of the `if` that was false, or the rule that won
  std::int64_t tick = 0;
  std::uint32_t agent = 0;
  bool has_log = false;  // The trace has the steps of this agent.
  std::string agent_name{};
};

/// A ChartLog keeps no reference to the program, because a reload may free the program.
class ChartLog {
 public:
  ChartLog(const Program& program, std::size_t number);

  std::size_t number() const { return number_; }
  const RuleTerms& terms(std::size_t rule) const { return terms_[rule]; }
  const std::vector<Operand>& parts(std::size_t rule) const { return parts_[rule]; }

  /// Keeps the miss if the rule came nearer to firing than ever before. Then returns the copy, and otherwise null.
  RuleMiss* note_miss(const Program& program, std::size_t rule, const RuleMiss& miss);
  /// Constants have values only once an agent runs, since they depend on the rate.
  void note_constants(const Agent& agent, const ValueWriter& writer);
  void count_firing(std::size_t rule, int change) { fired_[rule] += change; }
  void count_entry(StateIndex state) { ++entries_[state]; }
  /// Counts an agent's states at the end of a tick. If `is_first`, no time has passed, so no ticks are counted.
  void count_agent(const Agent& agent, std::int64_t tick, bool is_first);

  std::string json(std::int64_t last_tick) const;

  std::size_t agents = 0;
  std::size_t sampled = 0;

 private:
  /// Samples of how many agents were in each innermost state. `stride` doubles whenever there are too many samples.
  struct Population {
    void move_to(std::int64_t next);
    void keep(std::int64_t at, const std::string& items);

    std::int64_t tick = -1;
    std::map<StateIndex, std::size_t> counts;
    std::int64_t stride = 1;
    std::vector<std::pair<std::int64_t, std::string>> samples;
  };

  std::shared_ptr<const ChartDraft> source_;  // This keeps alive the address by which TraceLog finds the log.
  std::size_t number_;
  std::vector<JsonObject> states_;
  std::vector<JsonObject> rules_;
  std::string variables_;
  std::vector<RuleTerms> terms_;
  std::vector<std::vector<Operand>> parts_;
  std::string constants_;
  std::string constants_of_parts_;
  std::vector<RuleMiss> misses_;
  std::vector<std::int64_t> fired_;
  std::vector<std::int64_t> entries_;
  std::vector<std::int64_t> ticks_;
  Population population_;
};

}  // namespace stance::detail
