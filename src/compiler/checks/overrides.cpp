// Finds the rows of a chart that look as if they override a row of a chart that it uses, and that do not.
#include <algorithm>
#include <map>

#include "compiler/checks/deadlines.hpp"
#include "compiler/checks/hint_checks.hpp"

namespace stance::detail::checks {

namespace {

std::string without_spaces(std::string_view text) {
  std::string folded = fold(text);
  std::erase(folded, ' ');
  return folded;
}

class OverrideCheck {
 public:
  OverrideCheck(const CheckedChart& chart, Hints* hints) : chart_(chart), program_(chart.program), hints_(hints) {}

  // The rules are those of one state and phase. A sheet's own rules stand before those that it uses.
  void check(std::span<const Rule> rules) {
    if (rules.empty() || chart_.use_of(rules.front()) == chart_.use_of(rules.back())) return;
    constexpr std::size_t most_compared = 8;  // so that a huge chart is checked quickly
    std::map<std::uint64_t, Earlier> by_occasion;
    for (const Rule& rule : rules) {
      for (const std::uint64_t occasion : occasions_of(rule)) {
        Earlier& earlier = by_occasion[occasion];
        for (const Rule* own : earlier.rules) {
          if (!earlier.overrides && chart_.is_used_by(rule, *own)) compare(*own, rule);
        }
        if (earlier.rules.size() < most_compared) earlier.rules.push_back(&rule);
        earlier.overrides = earlier.overrides || (!is_after(rule) && !rule.is_guarded() && has_to(rule));
      }
    }
  }

 private:
  struct Earlier {
    std::vector<const Rule*> rules;
    bool overrides = false;  // One of them keeps all later rules from running.
  };

  static bool has_to(const Rule& rule) { return !rule.transitions.empty() || rule.defers; }
  bool is_after(const Rule& rule) const { return trigger_of(program_, rule) == syntax::TriggerKind::after; }

  // Rules share one of these numbers if they wait for the same thing. All `after` rules share one.
  std::vector<std::uint64_t> occasions_of(const Rule& rule) const {
    if (program_.draft_of(rule).is_hook) return {};
    if (rule.phase == Phase::tick)
      return {rule.timer == missing ? 0 : is_after(rule) ? 1 : hash_name(without_spaces(chart_.cell(rule).text))};
    std::vector<std::uint64_t> occasions;
    if (waits_for_done(program_, rule)) occasions.push_back(1);
    for (const Range set : event_sets_of(program_, rule)) {
      std::uint64_t& sum = occasions.emplace_back();
      for (const std::uint64_t key : set.of(program_.event_keys)) sum += mix(key);
    }
    return occasions;
  }

  bool have_same_test(const Rule& a, const Rule& b) const {
    if (!a.is_guarded() || !b.is_guarded()) return a.is_guarded() == b.is_guarded();
    return !chart_.guard_cell(a).blank() && !program_.draft_of(a).native_guard &&
           without_spaces(chart_.guard_cell(a).text) == without_spaces(chart_.guard_cell(b).text);
  }

  void compare(const Rule& own, const Rule& used) {
    if (is_after(own)) {
      const std::optional<TimerLength> length = fixed_length(program_, own);
      const std::optional<TimerLength> other = fixed_length(program_, used);
      const bool are_comparable = length && other && length->in_ticks == other->in_ticks;
      const bool is_equal = are_comparable
                                ? length->amount == other->amount
                                : without_spaces(chart_.cell(own).text) == without_spaces(chart_.cell(used).text);
      if (has_to(own)) return compare_timers(own, used, are_comparable && length->amount > other->amount, is_equal);
      if (!is_equal) return;
    }
    if (!has_to(own) && !runs_cpp(program_, own)) compare_actions(own, used);
  }

  void compare_timers(const Rule& own, const Rule& used, bool is_longer, bool is_equal) const {
    if (used.transitions.empty() || !only_leaves(program_, used) || !is_chosen_when_due(program_, used)) return;
    if (used.is_guarded() && !have_same_test(own, used)) return;
    const bool only_stays =
        own.transitions.count == 1 && !program_.transitions[own.transitions.first].target.changes_state();
    if (!is_longer && !(is_equal && only_stays)) return;
    const std::string_view on = chart_.cell(used).text;
    const std::string_view time = trim(on.substr(syntax::first_word(on).size()));
    const Symbol* symbol = program_.find_symbol(time, program_.source->part_of(program_.draft_of(used).layer));
    const std::string advice = symbol != nullptr && symbol->kind == Symbol::Kind::constant
                                   ? "give the constant " + quoted(time) + " another value instead"
                                   : "make the time in that row a constant, and give the constant another value here";
    // The check for shadowed rules may find the same row. It then adds nothing, since the topic is the same.
    chart_.warn(is_longer ? Topic::never_fires : Topic::false_override, own, chart_.cell(own),
                "this row does not override " + chart_.locate(used, own) + " (" + quoted(on) + "), which " +
                    (is_longer ? "is due first" : "stays due, and fires on the next tick") + "; " + advice);
  }

  void compare_actions(const Rule& own, const Rule& used) const {
    const std::string start = "this row has no 'to', so it does not override " + chart_.locate(used, own);
    const std::string advice = "; to override it, write 'stay' or a state in 'to'";
    if (own.actions.empty()) {
      // Such a row can still take a message that was kept.
      if (program_.has_defer_rules && own.phase == Phase::event && used.is_guarded()) return;
      return chart_.warn(Topic::false_override, own, chart_.cell(own), start + ", and it does nothing" + advice);
    }
    if (used.defers || (own.is_guarded() && used.is_guarded() && !have_same_test(own, used))) return;
    if (is_overwritten(own, used)) {
      chart_.warn(Topic::false_override, own, chart_.cell(own),
                  start + ", which then sets the same variables again" + advice);
    } else if (hints_ != nullptr && (leads_on(own, used) || do_alike(own, used))) {
      add_hint(chart_, *hints_, HintKind::added_row, chart_.cell(own), own, program_.draft_of(used),
               start + ", and both rows run" + advice);
    }
  }

  // Whether `own` only sets variables, and `used` then sets them all without reading them.
  bool is_overwritten(const Rule& own, const Rule& used) const {
    const Code& code = program_.code;
    const Variables variables = variables_set_by(program_, own.actions);
    const Variables later = variables_set_by(program_, used.actions);
    const std::span<const Instruction> steps = own.actions.of(code.instructions);
    const auto only_computes = [](const Instruction& step) {
      return step.out.space() == Space::agent || step.out.space() == Space::temporary;
    };
    if ((used.is_guarded() && !have_same_test(own, used)) || variables.empty() ||
        !std::all_of(steps.begin(), steps.end(), only_computes) ||
        !std::includes(later.begin(), later.end(), variables.begin(), variables.end()))
      return false;
    bool reads = false;
    const auto note = [&](Operand operand) {
      reads = reads || (operand.space() == Space::agent && variables.contains(operand.index()));
    };
    note(used.guard.result);
    for (const Range range : {used.guard.code, used.actions}) {
      for (Instruction step : range.of(code.instructions)) {
        step.out = {};
        code.for_each_operand(step, note);
      }
    }
    return !reads;
  }

  // Whether the used row changes the state. To freeze on a hit is the usual way to add to such a row.
  bool leads_on(const Rule& own, const Rule& used) const {
    const std::span<const Transition> choices = used.transitions.of(program_.transitions);
    return own.is_guarded() == used.is_guarded() && !program_.code.has_effect(own.actions, Effect::changes_clock) &&
           std::any_of(choices.begin(), choices.end(),
                       [](const Transition& one) { return one.target.changes_state(); });
  }

  // Whether both set one variable, both speak, or both make one call.
  bool do_alike(const Rule& own, const Rule& used) const {
    const auto calls_of = [&](const Rule& rule) {
      std::set<std::uint64_t> calls;
      for (const Instruction& step : rule.actions.of(program_.code.instructions)) {
        if (step.op == Op::say || step.op == Op::call)
          calls.insert(hash_name(program_.code.call_sites[step.item].name));
      }
      return calls;
    };
    const std::set<std::uint64_t> calls = calls_of(own);
    const std::set<std::uint64_t> others = calls_of(used);
    return share_a_variable(variables_set_by(program_, own.actions), variables_set_by(program_, used.actions)) ||
           std::any_of(calls.begin(), calls.end(), [&](std::uint64_t call) { return others.contains(call); });
  }

  const CheckedChart& chart_;
  const Program& program_;
  Hints* hints_;
};

}  // namespace

void warn_of_false_overrides(const CheckedChart& chart, Hints* hints) {
  if (chart.program.source->layers.size() < 2) return;
  OverrideCheck check{chart, hints};
  for (StateIndex state = 0; state < chart.tree.size(); ++state) {
    for (const Phase phase : {Phase::event, Phase::tick}) check.check(chart.program.rules_of(state, phase));
  }
}

}  // namespace stance::detail::checks
