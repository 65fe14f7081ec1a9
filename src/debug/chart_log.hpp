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

/// A ChartLog keeps no reference to the program, because a reload may free the program.
class ChartLog {
 public:
  ChartLog(const Program& program, std::size_t number);

  std::size_t number() const { return number_; }
  const std::vector<GuardTerm>& terms(std::size_t rule) const { return terms_[rule]; }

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
  std::vector<std::vector<GuardTerm>> terms_;
  std::vector<std::int64_t> fired_;
  std::vector<std::int64_t> entries_;
  std::vector<std::int64_t> ticks_;
  Population population_;
};

}  // namespace stance::detail
