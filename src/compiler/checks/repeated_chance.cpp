// Hints at a timer whose `if` rolls on every tick, where its author expects one roll.
#include <set>

#include "base/text.hpp"
#include "compiler/checks/deadlines.hpp"
#include "compiler/checks/hint_checks.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::checks {
namespace {

// A text that is the same for two timers that wait equally long.
std::string duration_key(const Program& program, const Rule& rule) {
  if (const std::optional<Word> bits = constant_bits(program, program.timers[rule.timer].duration))
    return std::to_string(*bits);
  std::string text = fold(program.draft_of(rule).on.text);
  std::erase(text, ' ');
  return text;
}

}  // namespace

void hint_at_repeated_chance(const HintedChart& hinted) {
  const Program& program = hinted.chart.program;
  for (StateIndex state = 0; state < program.tree.size(); ++state) {
    std::set<std::string> endings;  // the times at which a rule further down is certain to leave the state
    const std::span<const Rule> rules = program.rules_of(state, Phase::tick);
    for (std::size_t left = rules.size(); left > 0; --left) {
      const Rule& rule = rules[left - 1];
      if (rule.timer == missing || !hinted.can_fire(rule)) continue;
      const bool rolls = program.code.has_effect(rule.guard.code, Effect::draws);
      if (!rolls) {
        const auto leaves = [&](const Transition& transition) { return must_leave(program, rule, transition); };
        const std::span<const Transition> choices = rule.transitions.of(program.transitions);
        if (!rule.is_guarded() && std::any_of(choices.begin(), choices.end(), leaves))
          endings.insert(duration_key(program, rule));
        continue;
      }
      const std::string_view on = program.draft_of(rule).on.text;
      const syntax::TriggerKind kind = trigger_of(program, rule);
      const std::string every = quoted("every" + std::string{on.substr(syntax::first_word(on).size())});
      std::string message;
      if (kind == syntax::TriggerKind::sustained) {
        message = quoted(on) + " rolls on every tick, and starts to wait again whenever a roll fails; write " + every +
                  " to roll once in each such time";
      } else if (kind == syntax::TriggerKind::after && !rule.transitions.empty() &&
                 !endings.contains(duration_key(program, rule))) {
        message = "once " + quoted(on) + " is due, this rolls again on every tick until it succeeds; write " + every +
                  " to roll once in each such time, or add an " + quoted(on) +
                  " row below that has no 'if' and leaves the state";
      }
      if (!message.empty()) hinted.add(HintKind::repeated_chance, hinted.guard_cell(rule), rule, rule, message);
    }
  }
}

}  // namespace stance::detail::checks
