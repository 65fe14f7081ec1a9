// The warnings of `stance check`. A check warns only when it is certain that a cell does not do what it seems to say,
// or that it costs without limit.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/checks/handled_events.hpp"
#include "compiler/checks/hints.hpp"
#include "compiler/checks/row_copies.hpp"
#include "compiler/checks/rule_analysis.hpp"
#include "compiler/checks/world_facts.hpp"
#include "compiler/world_program.hpp"

namespace stance::detail::checks {

/// Adds every warning to `diagnostics`, and returns all that `diagnostics` holds. `world` is null for a chart on its
/// own. If `hints` is given, which needs a `world`, it gets the hints.
std::vector<Diagnostic> run(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics,
                            Hints* hints = nullptr);

/// The words that a warning uses for the parts of a chart. They differ between sheets and SCXML.
struct Vocabulary {
  std::string rule;
  std::string always_rule;
  std::string on;
  std::string guard;
  std::string to;
};

/// A chart that is being checked. It finds the cells and the words for a warning.
class CheckedChart {
 public:
  CheckedChart(const WorldFacts& facts, std::uint32_t chart, RowCopies& copies, Diagnostics& output);

  /// The first of a rule's cells that says when the rule is due.
  const Cell& cell(const Rule& rule) const;
  /// The cell in which the state is first named.
  const Cell& cell(StateIndex state) const;
  /// The state's path, in quotes.
  std::string name(StateIndex state) const { return quoted(state == 0 ? "*" : tree[state].path); }
  /// Where `rule` is written, such as "row 7", for a warning about the rule `reported`.
  std::string locate(const Rule& rule, const Rule& reported) const { return locate(rule, cell(reported)); }
  std::string locate(const Rule& rule, const Cell& reported) const;
  /// The cell that holds the rule's `if`.
  const Cell& guard_cell(const Rule& rule) const;

  /// The `use` that has brought in the rule. Null for the chart's own rules.
  const UseSite* use_of(const Rule& rule) const { return program.source->use_of(program.draft_of(rule).layer); }
  /// Whether `rule` comes from a chart that the sheet of `user` uses, however indirectly.
  bool is_used_by(const Rule& rule, const Rule& user) const;
  /// Whether the author of `reader` can see `rule`: it is in the same sheet, or in one that this sheet uses.
  bool is_known_to(const Rule& rule, const Rule& reader) const {
    return use_of(rule) == use_of(reader) || is_used_by(rule, reader);
  }

  /// Whether it is time to report a finding about the rule. See RowCopies::confirms.
  bool confirms(Topic topic, const Rule& rule, std::uint64_t detail) const;
  /// The same for a finding about a state.
  bool confirms(Topic topic, StateIndex state, std::uint64_t detail) const;
  /// Warns of a part of one of the rule's cells, once the finding is confirmed.
  void warn(Topic topic, const Rule& rule, const Cell& where, std::string_view part, std::string message) const;
  void warn(Topic topic, const Rule& rule, const Cell& where, std::string message) const {
    warn(topic, rule, where, where.text, std::move(message));
  }
  /// Warns of a state, where it is first named.
  void warn(Topic topic, StateIndex state, std::string message) const;
  /// The `use` that has brought in the row that first names the state, or null.
  const UseSite* use_of(StateIndex state) const;

  const WorldFacts& world;
  const std::uint32_t number;  // in WorldProgram::charts
  const Program& program;
  const StateTree& tree;
  Diagnostics& diagnostics;
  const Vocabulary words;

 private:
  std::string_view path_in_sheet(StateIndex state) const;

  RowCopies& copies_;
  std::vector<const Cell*> target_cells_;  // for each state, the first `to` that names it
};

/// The part of the cell that is this word, in any letter case. If the word is not there, it is the whole cell.
std::string_view word_in(const Cell& cell, std::string_view word);

/// The first part of the cell that is exactly this text. If there is none, it is the whole cell.
std::string_view part_of(const Cell& cell, std::string_view text);

/// Which states an agent may enter and which rules may fire, if any event may come and any `if` may hold.
struct Reachability {
  std::vector<bool> entered;       // by state
  std::vector<const Rule*> rules;  // in the program's order
  bool runs_cpp = false;           // C++ may go anywhere, so every state then counts as entered.
};

/// For each state, whether `done` may be raised for it, given the states that may be entered.
std::vector<bool> find_completable(const StateTree& tree, const std::vector<bool>& entered);

// These are the checks, in the order in which they run.

/// Gives hints too, unless `hints` is null.
void warn_of_false_overrides(const CheckedChart& chart, Hints* hints);
/// Returns, for each rule, whether it is shadowed.
std::vector<bool> warn_of_shadowed_rules(const CheckedChart& chart);
Reachability warn_of_unreachable_states(const CheckedChart& chart, const std::vector<bool>& shadowed);
void warn_of_impossible_done(const CheckedChart& chart, const Reachability& reach);
void warn_of_best_without_restart(const CheckedChart& chart, const Reachability& reach);
/// Returns, for each state, whether `back` may have somewhere to go.
std::vector<bool> warn_of_impossible_back(const CheckedChart& chart, const Reachability& reach);
void warn_of_dead_ends(const CheckedChart& chart, const Reachability& reach, const std::vector<bool>& can_go_back);
/// Returns the rules of the loops.
std::set<const Rule*> warn_of_loops(const CheckedChart& chart, const Reachability& reach);
void warn_of_finished_members(const CheckedChart& chart, const Reachability& reach);
void warn_of_crowd_searches(const CheckedChart& chart, const Reachability& reach);
void warn_of_missed_newcomers(const CheckedChart& chart, const Reachability& reach, const HandledByChart& handled);
void warn_of_spawns_on_every_tick(const CheckedChart& chart, const Reachability& reach);
void warn_of_untaken_events(const CheckedChart& chart, const Reachability& reach);
void warn_of_keyword_calls(const CheckedChart& chart);
void warn_of_missed_newcomers_in_inputs(const WorldFacts& facts, const HandledByChart& handled, const WorldDraft& world,
                                        Diagnostics& diagnostics);
void warn_of_spawn_cycles(const WorldFacts& facts, Diagnostics& diagnostics);
void warn_of_keyword_calls_in_inputs(const WorldProgram& compiled, const WorldDraft& world, Diagnostics& diagnostics);
void warn_of_unhandled_mail(const WorldFacts& facts, std::span<const CheckedChart> charts,
                            const HandledByChart& handled, const WorldDraft* world, Diagnostics& diagnostics);
void warn_of_unused_names(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics);

}  // namespace stance::detail::checks
