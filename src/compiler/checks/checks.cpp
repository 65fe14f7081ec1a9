#include "compiler/checks/checks.hpp"

#include <string>

#include "base/exact_floats.hpp"
#include "compiler/checks/hint_checks.hpp"
#include "syntax/lexer.hpp"

namespace stance::detail::checks {

CheckedChart::CheckedChart(const WorldFacts& facts, std::uint32_t chart, Diagnostics& output)
    : world(facts),
      number(chart),
      program(*facts.compiled.charts[chart].program),
      tree(program.tree),
      diagnostics(output),
      words(program.source->scxml != nullptr
                ? Vocabulary{"transition", "eventless transition", "'event'", "'cond'", "'target'"}
                : Vocabulary{"row", "always row", "'on'", "'if'", "'to'"}),
      target_cells_(tree.size()) {
  for (const Rule& rule : program.rules) {
    for (const Transition& transition : rule.transitions.of(program.transitions)) {
      const StateIndex state = transition.target.state;
      if (state != missing && target_cells_[state] == nullptr) target_cells_[state] = &program.draft_of(rule).target;
    }
  }
}

// A state of an id table may be named only in a `to`.
const Cell& CheckedChart::cell(StateIndex state) const {
  if (tree[state].first_draft != missing) return program.source->rules[tree[state].first_draft].state;
  return target_cells_[state] != nullptr ? *target_cells_[state] : program.source->name;
}

const Cell& CheckedChart::cell(const Rule& rule) const {
  const RuleDraft& draft = program.draft_of(rule);
  for (const Cell* filled : {&draft.on, &draft.condition, &draft.guard}) {
    if (!filled->blank()) return *filled;
  }
  return draft.target;
}

const Cell& CheckedChart::guard_cell(const Rule& rule) const {
  const RuleDraft& draft = program.draft_of(rule);
  if (!draft.guard.blank()) return draft.guard;
  return draft.condition.blank() ? cell(rule) : draft.condition;
}

std::string CheckedChart::locate(const Rule& rule, const Rule& reported) const {
  const Place& place = cell(rule).place;
  const auto& other = cell(reported).place.file;
  const bool is_elsewhere = place.file != nullptr && other != nullptr && *place.file != *other;
  return (place.column == 0 ? "line " : "row ") + std::to_string(place.row) +
         (is_elsewhere ? " of " + *place.file : "");
}

std::string_view word_in(const Cell& cell, std::string_view word) {
  for (Lexer lexer{cell.text, false}; lexer.peek().kind != Token::Kind::end;) {
    if (const Token token = lexer.take(); same_name(token.text, word)) return token.text;
  }
  return cell.text;
}

std::string_view part_of(const Cell& cell, std::string_view text) {
  const std::size_t start = cell.text.find(text);
  return start == std::string::npos ? std::string_view{cell.text}
                                    : std::string_view{cell.text}.substr(start, text.size());
}

std::vector<Diagnostic> run(const WorldProgram& compiled, const WorldDraft* world, Diagnostics& diagnostics,
                            Hints* hints) {
  const ExactFloats exact;
  const WorldFacts facts{compiled};
  HandledByChart handled(compiled.charts.size());
  for (std::size_t chart = 0; chart < handled.size(); ++chart) handled[chart].add(*compiled.charts[chart].program);
  for (std::uint32_t number = 0; number < compiled.charts.size(); ++number) {
    const CheckedChart chart{facts, number, diagnostics};
    const std::vector<bool> shadowed = warn_of_shadowed_rules(chart);
    const Reachability reach = warn_of_unreachable_states(chart, shadowed);
    warn_of_impossible_done(chart, reach);
    const std::vector<bool> can_go_back = warn_of_impossible_back(chart, reach);
    warn_of_dead_ends(chart, reach, can_go_back);
    const std::set<const Rule*> looping = warn_of_loops(chart, reach);
    warn_of_finished_members(chart, reach);
    warn_of_crowd_searches(chart, reach);
    warn_of_missed_newcomers(chart, reach, handled);
    warn_of_spawns_on_every_tick(chart, reach);
    if (hints == nullptr || !is_from_sheet(chart.program)) continue;
    const HintedChart hinted{chart, reach, shadowed, can_go_back, looping, *hints};
    hint_at_only_ways_out(hinted);
    hint_at_gaps(hinted);
    hint_at_overlaps(hinted);
    hint_at_repeated_chance(hinted);
    hint_at_skipped_rules(hinted);
    hint_at_children_going_first(hinted);
  }
  if (hints != nullptr) {
    hint_at_misspelt_events(compiled, *hints);
    hint_at_mutual_waits(compiled, *hints);
    hint_at_unshared_variables(facts, *world, *hints);
  }
  if (world != nullptr) warn_of_missed_newcomers_in_inputs(facts, handled, *world, diagnostics);
  warn_of_spawn_cycles(facts, diagnostics);
  warn_of_keyword_calls(compiled, world, diagnostics);
  warn_of_unhandled_mail(facts, handled, world, diagnostics);
  warn_of_unused_names(compiled, world, diagnostics);

  std::vector<Diagnostic> all = diagnostics.sorted();
  if (diagnostics.full_of_warnings()) {
    const std::string shown = std::to_string(limits::diagnostics);
    all.push_back(diagnose(Severity::warning, {}, {}, "only " + shown + " warnings are shown; there may be more"));
  }
  return all;
}

}  // namespace stance::detail::checks
