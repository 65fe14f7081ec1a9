// Gives the portrait of an agent new words, on the same chart or an edited one.
#pragma once

#include <optional>
#include <vector>

#include "persist/matching.hpp"
#include "persist/portrait.hpp"

namespace stance::detail {

/// Where portraits come from. Only a living agent has the values of its bound variables.
enum class Origin { save, reload };

/// It runs no hook. What is left to do is for Stepper::mend.
class Migration {
 public:
  struct Outcome {
    bool needs_mending = false;
    bool must_move = false;
  };

  Migration(const Outline& from, const Program& to, Origin origin);

  const Outline& from() const { return from_; }
  const Outline& to() const { return to_; }
  const Matching& matching() const { return matching_; }

  /// The agent's words are all 0. Appends the variables that have yet to start to `fresh`.
  Outcome apply(const Portrait& portrait, const Agent& agent, double now, std::vector<Slot>& fresh) const;

 private:
  void carry_variables(const Portrait& portrait, const Agent& agent, std::vector<Slot>& fresh) const;
  /// False if one of its timers has yet to start.
  bool carry_times(const Portrait& portrait, const Portrait::Active& active, const Agent& agent, double now) const;
  void carry_locals(const Portrait& portrait, const Portrait::Active& active, const Agent& agent) const;
  void carry_trail(const Portrait& portrait, const Agent& agent) const;
  void carry_history(const Portrait& portrait, const Agent& agent) const;

  Outline from_;
  Outline to_;
  Origin origin_;
  Matching matching_;
  std::vector<std::optional<Reshaping>> reshapings_;  // by older state
};

}  // namespace stance::detail
