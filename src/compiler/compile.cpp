#include "compiler/compile.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/exact_floats.hpp"
#include "compiler/scxml.hpp"
#include "ir/compiled_code.hpp"
#include "ir/dispatch_table.hpp"

namespace stance::detail {
namespace {

bool only_declares_a_state(const RuleDraft& rule) {
  return rule.transition == nullptr && !rule.native_guard && !rule.native_action && rule.on.blank() &&
         rule.guard.blank() && rule.condition.blank() && rule.action.blank() && rule.target.blank();
}

// A row is reported once, however many states and charts have it.
bool is_copy_of_wrong_row(const ChartDraft& chart, std::uint32_t index, const Compilation& errors) {
  const RuleDraft& rule = chart.rules[index];
  const bool repeats =
      index > 0 && chart.rules[index - 1].layer == 0 && chart.written_row(index - 1) == chart.written_row(index);
  const std::array cells{&rule.on, &rule.guard, &rule.condition, &rule.action, &rule.target};
  return (rule.layer != 0 || repeats) &&
         std::any_of(cells.begin(), cells.end(), [&](const Cell* cell) { return errors.has_error_in(*cell); });
}

void compile_rules(std::span<const StateIndex> states, Program& program, Compilation& errors) {
  const ChartDraft& chart = *program.source;
  std::optional<ScxmlCompiler> scxml;
  if (chart.scxml != nullptr) scxml.emplace(*chart.scxml, program, errors);
  program.rules.reserve(chart.rules.size());
  for (const bool hooks : {true, false}) {  // A state's hooks come before its written rules.
    for (std::uint32_t index = 0; index < chart.rules.size() && !errors.exhausted(); ++index) {
      const RuleDraft& draft = chart.rules[index];
      if (draft.is_hook != hooks || states[index] == missing || only_declares_a_state(draft)) continue;
      if (is_copy_of_wrong_row(chart, index, errors)) continue;
      const Diagnostics::InUse in_use{errors, chart.use_of(draft.layer)};
      const std::uint32_t first_condition = size_of(program.conditions);
      const std::uint32_t first_transition = size_of(program.transitions);
      Rule& rule = program.rules.emplace_back(Rule{.state = states[index], .draft = index});
      draft.transition != nullptr ? scxml->compile_rule(draft, rule) : compile_rule(draft, rule, program, errors);
      rule.conditions = added_since(first_condition, program.conditions);
      rule.transitions = added_since(first_transition, program.transitions);
    }
  }
}

// Sorts the rules so that those of one state and phase stand together, by layer and then as they were written.
void index_rules(Program& program) {
  const std::vector<Layer>& layers = program.source->layers;
  const auto rank = [&](const Rule& rule) {
    const std::uint32_t layer = layers.empty() ? 0 : program.draft_of(rule).layer;
    return std::tuple{rule.state, rule.phase,
                      rule.phase == Phase::enter && !layers.empty() ? layers[layer].enter_order : layer};
  };
  std::stable_sort(program.rules.begin(), program.rules.end(),
                   [&](const Rule& a, const Rule& b) { return rank(a) < rank(b); });
  for (std::uint32_t index = 0; index < program.rules.size(); ++index) {
    const Rule& rule = program.rules[index];
    Range& rules = program.states[rule.state].rules[static_cast<std::size_t>(rule.phase)];
    rules = {rules.empty() ? index : rules.first, rules.count + 1};
    program.has_exit_rules = program.has_exit_rules || rule.phase == Phase::exit;
    program.has_defer_rules = program.has_defer_rules || rule.defers;
    for (std::uint32_t one = rule.transitions.first; one < rule.transitions.end(); ++one)
      program.transitions[one].rule = index;
  }
  for (StateIndex state = 0; state < program.tree.size(); ++state) {
    program.states[state].inherits_always = !program.rules_of(state, Phase::always).empty() ||
                                            (state != 0 && program.states[program.tree[state].parent].inherits_always);
    program.has_always = program.has_always || program.states[state].inherits_always;
  }
}

bool has_any(const Code& code, Range range, std::initializer_list<Op> ops) {
  const std::span<const Instruction> steps = range.of(code.instructions);
  return std::any_of(steps.begin(), steps.end(),
                     [&](const Instruction& step) { return std::find(ops.begin(), ops.end(), step.op) != ops.end(); });
}

// Whether an agent may run one of these actions while it ticks.
bool may_run_in_tick(const Program& program, std::initializer_list<Op> ops) {
  const Code& code = program.code;
  const bool handles_events =
      program.has_defer_rules || has_any(code, added_since(0, code.instructions), {Op::raise, Op::complete_parents});
  return std::any_of(program.rules.begin(), program.rules.end(), [&](const Rule& rule) {
    const bool is_only_at_start = rule.state == 0 && rule.phase == Phase::enter;
    return (rule.phase != Phase::event || handles_events) && !is_only_at_start && has_any(code, rule.actions, ops);
  });
}

// Whether an agent's tick may change what a later tick reads, or may ask for more than a batch should hold.
bool affects_later_agents(const Program& program) {
  const Code& code = program.code;
  if (may_run_in_tick(program, {Op::set_shared})) return true;
  for (const Instruction& step : code.instructions) {
    if (step.op == Op::spawn &&
        (step.a.space() != Space::literal || as_int(code.literals[step.a.index()]) > limits::batched_spawns))
      return true;
  }
  return !code.spawn_sites.empty() && has_any(code, added_since(0, code.instructions), {Op::count});
}

// An event is then offered only to the regions that may want it.
void index_events(Program& program) {
  std::map<std::uint64_t, StateIndex> scopes;
  for (const Rule& rule : program.rules) {
    if (rule.filter == missing) continue;
    for (const Range set : program.filters[rule.filter].sets.of(program.event_sets)) {
      StateIndex& scope = set.empty() ? program.any_event_scope
                                      : scopes.try_emplace(program.event_keys[set.first], missing).first->second;
      scope = program.tree.enclosing(scope, rule.state);
    }
  }
  std::vector<KeyTable::Entry> entries;
  entries.reserve(scopes.size());
  for (const auto& [key, scope] : scopes) entries.push_back({key, scope});
  program.event_scopes = KeyTable{entries};
}

}  // namespace

DeclaredChart declare_chart(const std::shared_ptr<const ChartDraft>& source, const Declarations& shared,
                            const Library& library, std::shared_ptr<const WorldNames> world_names,
                            Compilation& errors) {
  auto program = std::make_shared<Program>();
  program->source = source;
  program->name = program->sheet_name = source->name.text;
  program->world_names = std::move(world_names);
  program->has_owner = static_cast<bool>(source->bindings.owner_type);
  program->has_exact_names = source->scxml != nullptr;

  DeclaredStates states = declare_states(*source, &library, errors);
  if (states.expanded != nullptr) program->source = states.expanded;
  program->tree = std::move(states.tree);
  program->states.resize(program->tree.size());
  program->part_symbols.resize(program->tree.parts().size());
  // Without a chart that it uses, most of its rows would have errors that are no further mistakes.
  errors.has_unread_use = errors.has_unread_use || states.has_unread_use;
  if (states.has_unread_use) return {program, {}, false};
  declare_data(shared, *program, errors);
  return {program, std::move(states.of_rule)};
}

std::shared_ptr<Program> compile_chart(const std::shared_ptr<const ChartDraft>& source, const Declarations& shared,
                                       const Library& library, std::shared_ptr<const WorldNames> world_names,
                                       Compilation& errors) {
  const ExactFloats exact;
  const DeclaredChart declared = declare_chart(source, shared, library, std::move(world_names), errors);
  std::shared_ptr<Program> program = declared.program;
  if (!declared.is_complete) return program;
  check_formulas(shared, *program, errors);
  compile_rules(declared.state_of_rule, *program, errors);
  if (errors.failed()) return program;
  index_rules(*program);
  lay_out(*program);
  plan_transitions(*program);
  program->runs_game_code = program->has_owner || !program->code.natives.empty() ||
                            has_any(program->code, added_since(0, program->code.instructions), {Op::function});
  program->ticks_in_order = program->runs_game_code || affects_later_agents(*program);
  program->changes_clock_in_tick = may_run_in_tick(*program, {Op::freeze, Op::set_timescale});
  if (program->states[0].lanes.count > 1) index_events(*program);
  if (program->has_owner) program->dispatch = std::make_shared<DispatchTable>(*program);
  if (!program->runs_game_code) find_compiled_crowd(*program);
  return program;
}

}  // namespace stance::detail
