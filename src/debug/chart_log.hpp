// A chart as a trace describes it, and what all of its agents have done together.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "debug/json.hpp"
#include "debug/terms.hpp"

namespace stance::detail {

/// It keeps nothing of the program, which a reload may free.
class ChartLog {
 public:
  ChartLog(const Program& program, std::size_t number);

  std::size_t number() const { return number_; }
  const std::vector<GuardTerm>& terms(std::size_t row) const { return terms_[row]; }

  void count_firing(std::size_t row, int change) { fired_[row] += change; }
  void count_entry(StateIndex state) { ++entries_[state]; }
  /// Counts an agent as of the end of a tick. No time has passed before the first.
  void count_agent(const Agent& agent, std::int64_t tick, bool is_first);

  std::string json(std::int64_t last_tick) const;

  std::size_t agents = 0;
  std::size_t sampled = 0;

 private:
  /// How many agents were in each innermost state, for fewer and fewer of the ticks.
  struct Population {
    void move_to(std::int64_t next);
    void keep(std::int64_t at, const std::string& items);

    std::int64_t tick = -1;
    std::map<StateIndex, std::size_t> counts;
    std::int64_t stride = 1;
    std::vector<std::pair<std::int64_t, std::string>> samples;
  };

  std::shared_ptr<const ChartDraft> source_;  // its address is the chart's key
  std::size_t number_;
  std::vector<JsonObject> states_;
  std::vector<JsonObject> rows_;
  std::string variables_;
  std::vector<std::vector<GuardTerm>> terms_;
  std::vector<std::int64_t> fired_;
  std::vector<std::int64_t> entries_;
  std::vector<std::int64_t> ticks_;
  Population population_;
};

}  // namespace stance::detail
