// The checks that give hints. They look only at charts that were written as sheets.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/guard_analysis.hpp"
#include "compiler/checks/hints.hpp"

namespace stance::detail::checks {

/// Adds a hint at a cell of `rule`, once the finding is confirmed. The note of either row may silence it.
inline void add_hint(const CheckedChart& chart, Hints& hints, HintKind kind, const Cell& cell, const Rule& rule,
                     const RuleDraft& other, const std::string& message) {
  if (chart.confirms(Topic::hint, rule, static_cast<std::uint64_t>(kind)))
    hints.add(kind, cell, {chart.program.draft_of(rule).note, other.note}, message + use_note(chart.use_of(rule)));
}

/// A chart with what its warnings have found. A row that has a warning gets no hint about the same mistake.
struct HintedChart {
  const CheckedChart& chart;
  const Reachability& reach;
  const std::vector<bool>& shadowed;     // by rule
  const std::vector<bool>& can_go_back;  // by state
  const std::set<const Rule*>& looping;
  Hints& hints;

  bool can_fire(const Rule& rule) const { return reach.entered[rule.state] && !shadowed[chart.program.index_of(rule)]; }

  const Cell& guard_cell(const Rule& rule) const { return chart.guard_cell(rule); }

  /// Adds a hint about two rules. The note of either may silence it.
  void add(HintKind kind, const Cell& cell, const Rule& rule, const Rule& other, const std::string& message) const {
    add_hint(chart, hints, kind, cell, rule, chart.program.draft_of(other), message);
  }
};

inline bool is_from_sheet(const Program& program) { return program.source->scxml == nullptr; }

inline bool share_a_variable(const Variables& a, const Variables& b) {
  return std::any_of(a.begin(), a.end(), [&](std::uint32_t variable) { return b.contains(variable); });
}

/// The state in which the rule must end, or `missing` if it has no `to` or several choices.
inline StateIndex only_destination(const Program& program, const Rule& rule) {
  if (rule.transitions.count != 1) return missing;
  return certain_destination(program, program.transitions[rule.transitions.first]);
}

void hint_at_only_ways_out(const HintedChart& hinted);
void hint_at_gaps(const HintedChart& hinted);
void hint_at_overlaps(const HintedChart& hinted);
void hint_at_repeated_chance(const HintedChart& hinted);
void hint_at_skipped_rules(const HintedChart& hinted);
void hint_at_children_going_first(const HintedChart& hinted);

void hint_at_misspelt_events(const WorldProgram& compiled, Hints& hints);
void hint_at_mutual_waits(const WorldProgram& compiled, std::span<const CheckedChart> charts, Hints& hints);
void hint_at_unshared_variables(const WorldFacts& facts, const WorldDraft& world, Hints& hints);

}  // namespace stance::detail::checks
