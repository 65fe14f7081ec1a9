// Hints at two tests that leave out one value between them, such as `hp < 50` and `hp > 50`.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "base/text.hpp"
#include "compiler/checks/hint_checks.hpp"
#include "stance/detail/floats.hpp"

namespace stance::detail::checks {
namespace {

struct TestedRule {
  const Rule* rule;
  GuardFacts facts;
};

class GapCheck {
 public:
  explicit GapCheck(const HintedChart& hinted)
      : hinted_(hinted), program_(hinted.chart.program), guards_(program_, false) {}

  void run() {
    // Rules are compared if they belong to one state and are due together.
    std::map<std::pair<StateIndex, std::string>, std::vector<const Rule*>> groups;
    for (const Rule* rule : hinted_.reach.rules) groups[{rule->state, occasion_of(*rule)}].push_back(rule);
    for (const auto& [key, rules] : groups) {
      if (rules.size() > 1) check_group(rules);
    }
  }

 private:
  std::string occasion_of(const Rule& rule) const {
    if (rule.phase == Phase::always || (rule.phase == Phase::tick && rule.timer == missing)) return {};
    std::string text = fold(hinted_.chart.cell(rule).text);
    std::erase(text, ' ');
    return text;
  }

  void check_group(const std::vector<const Rule*>& rules) {
    std::vector<TestedRule> group;
    std::map<std::pair<std::uint32_t, double>, std::size_t> by_upper_end;  // by a term and the first value above
    for (const Rule* rule : rules) {
      group.push_back({rule, guards_.facts_of(*rule)});
      for (const Bounds& bounds : ranges_of(group.back())) {
        if (is_finite(bounds.high)) by_upper_end[{bounds.term, next(bounds.term, bounds.high, 1)}] = group.size() - 1;
      }
    }
    for (const TestedRule& above : group) {
      for (const Bounds& bounds : ranges_of(above)) {
        const double value = next(bounds.term, bounds.low, -1);
        const auto below = by_upper_end.find({bounds.term, value});
        if (below == by_upper_end.end()) continue;
        if (is_gap(group, group[below->second], above, {bounds.term, value, value}))
          report(*group[below->second].rule, *above.rule);
      }
    }
  }

  // The bounds that a rule's `if` sets, if it has no `or`. A test for one value is not a range.
  static std::vector<Bounds> ranges_of(const TestedRule& tested) {
    if (tested.facts.holds.cases().size() != 1) return {};
    std::vector<Bounds> ranges = tested.facts.holds.cases()[0];
    std::erase_if(ranges, [](const Bounds& bounds) { return bounds.low == bounds.high; });
    return ranges;
  }

  double next(std::uint32_t term, double value, int direction) const {
    if (!guards_.is_real(term)) return value + direction;
    const float towards = static_cast<float>(direction) * std::numeric_limits<float>::infinity();
    return static_cast<double>(::nextafterf(static_cast<float>(value), towards));
  }

  bool is_gap(const std::vector<TestedRule>& group, const TestedRule& below, const TestedRule& above,
              const Bounds& gap) {
    std::vector<Bounds> rest_below = below.facts.holds.cases()[0];
    std::vector<Bounds> rest_above = above.facts.holds.cases()[0];
    for (std::vector<Bounds>* rest : {&rest_below, &rest_above})
      std::erase_if(*rest, [&](const Bounds& bounds) { return bounds.term == gap.term; });
    if (!std::is_permutation(rest_below.begin(), rest_below.end(), rest_above.begin(), rest_above.end())) return false;
    if (gap.low == 0 && starts_at_zero(above.facts.reads)) return false;
    Constraints left{gap};
    for (const Bounds& bounds : rest_below) left = left & Constraints{bounds};
    return std::all_of(group.begin(), group.end(), [&](const TestedRule& other) {
      if (--budget_ < 0) return false;
      if (!other.rule->is_guarded()) return other.rule->transitions.empty() && !other.rule->defers;
      left = left & other.facts.fails;
      return !left.is_impossible();
    });
  }

  // Such a variable is often a speed or a direction, and then `< 0` beside `> 0` means to do nothing at rest.
  bool starts_at_zero(const Variables& reads) const {
    if (reads.contains(other_agents)) return true;  // A dot gives 0 where there is no agent.
    if (reads.size() != 1) return false;
    const bool is_shared = has_outside_values(reads);
    const Program& owner = is_shared ? *program_.world_names->globals : program_;
    const std::uint32_t slot = *reads.begin() - (is_shared ? first_shared_variable : 0);
    if (slot >= owner.variables().size()) return false;
    const std::optional<Expression>& start = owner.variables()[slot].start;
    return !start || constant_bits(owner, *start) == Word{0};
  }

  void report(const Rule& below, const Rule& above) const {
    const Rule& first = below.draft < above.draft ? below : above;
    const Rule& last = below.draft < above.draft ? above : below;
    hinted_.add(HintKind::test_gap, hinted_.guard_cell(last), last, first,
                "one value lies between " + quoted(hinted_.guard_cell(first).text) + " in " +
                    hinted_.chart.locate(first, last) + " and " + quoted(hinted_.guard_cell(last).text) +
                    ", and neither row takes it; make one test include it, as '<=' and '>=' do, or add a row for it");
  }

  const HintedChart& hinted_;
  const Program& program_;
  GuardAnalysis guards_;
  std::int64_t budget_ = 500'000;  // It keeps a huge chart quick.
};

}  // namespace

void hint_at_gaps(const HintedChart& hinted) { GapCheck{hinted}.run(); }

}  // namespace stance::detail::checks
