#include "compiler/checks/checks.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/exact_floats.hpp"
#include "compiler/checks/hint_checks.hpp"
#include "syntax/lexer.hpp"

namespace stance::detail::checks {

CheckedChart::CheckedChart(const WorldFacts& facts, std::uint32_t chart, RowCopies& copies, Diagnostics& output)
    : world(facts),
      number(chart),
      program(*facts.compiled.charts[chart].program),
      tree(program.tree),
      diagnostics(output),
      words(program.source->scxml != nullptr
                ? Vocabulary{"transition", "eventless transition", "'event'", "'cond'", "'target'"}
                : Vocabulary{"row", "always row", "'on'", "'if'", "'to'"}),
      copies_(copies),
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

std::string CheckedChart::locate(const Rule& rule, const Cell& reported) const {
  const Place& place = cell(rule).place;
  const auto& other = reported.place.file;
  const bool is_elsewhere = place.file != nullptr && other != nullptr && *place.file != *other;
  return (place.column == 0 ? "line " : "row ") + std::to_string(place.row) +
         (is_elsewhere ? " of " + *place.file : "");
}

bool CheckedChart::is_used_by(const Rule& rule, const Rule& user) const {
  for (const UseSite* use = use_of(rule); use != nullptr; use = use->outer.get()) {
    if (use->outer.get() == use_of(user)) return true;
  }
  return false;
}

const UseSite* CheckedChart::use_of(StateIndex state) const {
  const std::uint32_t draft = tree[state].first_draft;
  return draft == missing ? nullptr : program.source->use_of(program.source->rules[draft].layer);
}

// The path as the sheet that first names the state has it, which is the same in every use.
std::string_view CheckedChart::path_in_sheet(StateIndex state) const {
  const std::uint32_t draft = tree[state].first_draft;
  const std::uint32_t part = draft == missing ? 0 : program.source->part_of(program.source->rules[draft].layer);
  const std::string_view path = tree[state].path;
  return part == 0 ? path : path.substr(std::min(path.size(), tree[tree.parts()[part].top].path.size() + 1));
}

bool CheckedChart::confirms(Topic topic, const Rule& rule, std::uint64_t detail) const {
  return copies_.confirms({number, rule.draft, topic, detail});
}

bool CheckedChart::confirms(Topic topic, StateIndex state, std::uint64_t detail) const {
  const std::uint32_t draft = tree[state].first_draft;
  return draft == missing || copies_.confirms({number, draft, topic, mix(detail) + hash_name(path_in_sheet(state))});
}

void CheckedChart::warn(Topic topic, const Rule& rule, const Cell& where, std::string_view part,
                        std::string message) const {
  if (diagnostics.full_of_warnings() || !confirms(topic, rule, hash_name(part))) return;
  const Diagnostics::InUse in_use{diagnostics, use_of(rule)};
  diagnostics.warning(where, part, std::move(message));
}

void CheckedChart::warn(Topic topic, StateIndex state, std::string message) const {
  if (diagnostics.full_of_warnings() || !confirms(topic, state, 0)) return;
  const Cell& named = cell(state);
  std::string_view part = named.text;
  for (const std::string_view listed : split(named.text, ',')) {
    if (same_name(listed, path_in_sheet(state))) part = listed;
  }
  const Diagnostics::InUse in_use{diagnostics, use_of(state)};
  diagnostics.warning(named, part, std::move(message));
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
  RowCopies copies{compiled, world != nullptr};
  std::vector<CheckedChart> charts;
  charts.reserve(compiled.charts.size());
  for (std::uint32_t number = 0; number < compiled.charts.size(); ++number) {
    const CheckedChart& chart = charts.emplace_back(facts, number, copies, diagnostics);
    warn_of_false_overrides(chart, hints);
    const std::vector<bool> shadowed = warn_of_shadowed_rules(chart);
    const Reachability reach = warn_of_unreachable_states(chart, shadowed);
    warn_of_impossible_done(chart, reach);
    warn_of_best_without_restart(chart, reach);
    const std::vector<bool> can_go_back = warn_of_impossible_back(chart, reach);
    warn_of_dead_ends(chart, reach, can_go_back);
    const std::set<const Rule*> looping = warn_of_loops(chart, reach);
    warn_of_finished_members(chart, reach);
    warn_of_crowd_searches(chart, reach);
    warn_of_missed_newcomers(chart, reach, handled);
    warn_of_spawns_on_every_tick(chart, reach);
    warn_of_untaken_events(chart, reach);
    warn_of_keyword_calls(chart);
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
    hint_at_mutual_waits(compiled, charts, *hints);
    hint_at_unshared_variables(facts, *world, *hints);
  }
  if (world != nullptr) warn_of_missed_newcomers_in_inputs(facts, handled, *world, diagnostics);
  warn_of_spawn_cycles(facts, diagnostics);
  if (world != nullptr) warn_of_keyword_calls_in_inputs(compiled, *world, diagnostics);
  warn_of_unhandled_mail(facts, charts, handled, world, diagnostics);
  warn_of_unused_names(compiled, world, diagnostics);

  std::vector<Diagnostic> all = diagnostics.sorted();
  if (diagnostics.full_of_warnings()) {
    const std::string shown = std::to_string(limits::diagnostics);
    all.push_back(diagnose(Severity::warning, {}, {}, "only " + shown + " warnings are shown; there may be more"));
  }
  return all;
}

}  // namespace stance::detail::checks
