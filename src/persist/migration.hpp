// Gives the saved of an agent new words, on the same chart or an edited one.
#pragma once

#include <optional>
#include <vector>

#include "persist/matching.hpp"
#include "persist/saved_agent.hpp"

namespace stance::detail {

/// Where portraits come from. Only a living agent has the values of its bound variables.
enum class Origin { save, reload };

/// It runs no hook. What is left to do is for Interpreter::repair.
class Migration {
 public:
  struct Outcome {
    bool needs_repair = false;
    bool must_move = false;
  };

  Migration(const ChartSchema& from, const Program& to, Origin origin);

  const ChartSchema& from() const { return from_; }
  const ChartSchema& to() const { return to_; }
  const Matching& matching() const { return matching_; }

  /// The agent's words are all 0. Appends the variables that have yet to start to `fresh`.
  Outcome apply(const SavedAgent& saved, const Agent& agent, double now, std::vector<Slot>& fresh) const;

 private:
  void carry_variables(const SavedAgent& saved, const Agent& agent, std::vector<Slot>& fresh) const;
  /// False if one of its timers has yet to start.
  bool carry_times(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent,
                   double now) const;
  void carry_locals(const SavedAgent& saved, const SavedAgent::ActiveState& active, const Agent& agent) const;
  void carry_trail(const SavedAgent& saved, const Agent& agent) const;
  void carry_history(const SavedAgent& saved, const Agent& agent) const;

  ChartSchema from_;
  ChartSchema to_;
  Origin origin_;
  Matching matching_;
  std::vector<std::optional<StructConverter>> converters_;  // by older state
};

}  // namespace stance::detail
