// Finds what follows when an `if` holds or fails. For example, `hp < 50` follows from `hp < 20`.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "ir/program.hpp"

namespace stance::detail::checks {

/// The values that a term may have, both ends included. A *term* is a variable, or a value computed from variables.
struct Bounds {
  std::uint32_t term = 0;
  double low = 0;
  double high = 0;
  bool or_nan = false;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// A list of cases, of which at least one is true. It may say too little, but is never wrong. The default says nothing.
class Constraints {
 public:
  Constraints() = default;
  explicit Constraints(const Bounds& bounds) : cases_{{bounds}} {}

  bool is_impossible() const { return cases_.empty(); }
  const std::vector<std::vector<Bounds>>& cases() const { return cases_; }

  friend Constraints operator&(const Constraints& a, const Constraints& b);
  friend Constraints operator|(const Constraints& a, const Constraints& b);

 private:
  std::vector<std::vector<Bounds>> cases_{1};
};

/// The slots of an agent's own variables, and the kinds of number below.
using Variables = std::set<std::uint32_t>;
/// The shared variable n is this number plus n.
inline constexpr std::uint32_t first_shared_variable = 1U << 30U;
/// It stands for the agent's `timescale`, and for the `dt` that follows it.
inline constexpr std::uint32_t own_timescale = first_shared_variable - 1;
/// It stands for all that a dot or a group function reads. That may be the agent itself.
inline constexpr std::uint32_t other_agents = missing;

/// Whether another agent could change any of them.
inline bool has_outside_values(const Variables& variables) {
  return variables.lower_bound(first_shared_variable) != variables.end();
}

struct GuardFacts {
  Constraints holds;
  Constraints fails;
  Variables reads{};
};

/// Analyses the guards of one chart. Their facts can be combined only while none of their variables is set.
class GuardAnalysis {
 public:
  /// With `spans_transitions`, nothing is learnt from `in()` and `elapsed`, since a transition changes them.
  GuardAnalysis(const Program& program, bool spans_transitions)
      : program_(program), spans_transitions_(spans_transitions) {}

  GuardFacts facts_of(const Rule& rule);
  /// Whether a term that has been compared is a float.
  bool is_real(std::uint32_t term) const { return real_terms_.contains(term); }

 private:
  struct Value;
  using TermKey = std::array<std::uint64_t, 5>;

  std::uint32_t term(const TermKey& key);
  Value stored(Operand operand);
  std::uint64_t identity_of_item(const Instruction& instruction) const;
  bool may_differ_each_time(const Instruction& instruction) const;
  Value evaluate(const Instruction& instruction, const Value& a, const Value& b, const Value& c);
  GuardFacts compare(Op op, const Value& a, const Value& b);

  const Program& program_;
  bool spans_transitions_;
  std::map<TermKey, std::uint32_t> terms_;
  std::set<std::uint32_t> real_terms_;
};

/// The variables that these instructions set, shared ones included.
Variables variables_set_by(const Program& program, Range actions);

/// Whether these instructions may change one of the variables, other than through the game's C++.
bool may_set(const Program& program, Range actions, const Variables& variables);

/// Whether running the rule may change one of the variables, or may run the game's C++.
bool may_change(const Program& program, const Rule& rule, const Variables& variables);

}  // namespace stance::detail::checks
