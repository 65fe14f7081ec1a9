// How long a state can last at most, judging by its timers and its `tick` rules.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "compiler/checks/rule_analysis.hpp"
#include "ir/arithmetic.hpp"
#include "stance/detail/floats.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::checks {

inline syntax::TriggerKind trigger_of(const Program& program, const Rule& rule) {
  const syntax::TriggerForm* form =
      rule.timer == missing ? nullptr : syntax::find_trigger(program.draft_of(rule).on.text);
  return form == nullptr ? syntax::TriggerKind::always : form->kind;
}

/// Seconds and ticks cannot be compared, since the rate is not known.
struct TimerLength {
  bool in_ticks = false;
  double amount = 0;
};

/// Returns nothing unless the rule has a timer of a constant length.
inline std::optional<TimerLength> fixed_length(const Program& program, const Rule& rule) {
  using enum syntax::TriggerKind;
  const syntax::TriggerKind trigger = trigger_of(program, rule);
  if (trigger != after && trigger != sustained && trigger != every) return std::nullopt;
  const Expression value = resolve_constants(program, program.timers[rule.timer].duration);
  const Instruction only = only_instruction(program, value);
  const bool in_ticks = only.op == Op::int_ticks || only.op == Op::real_ticks;
  const std::optional<Word> bits = constant_bits(program, in_ticks ? Expression{.result = only.a} : value);
  if (!bits) return std::nullopt;
  const double amount = as_real(only.op == Op::int_ticks ? Arithmetic<Op::to_real>{}(*bits, 0, 0) : *bits);
  return TimerLength{in_ticks, in_ticks ? larger(amount, 1.0) : amount};
}

/// Keeps the rules that are due soonest, among rules that are chosen whenever they are due.
class Deadlines {
 public:
  /// Takes a `tick` rule, a timer rule or an always rule.
  void add(const Program& program, const Rule& rule) {
    if (rule.timer == missing) immediate_ = immediate_ != nullptr ? immediate_ : &rule;
    const std::optional<TimerLength> length = fixed_length(program, rule);
    // A timer stops once its rule is chosen, so it shadows a longer timer only if it leaves the state.
    if (!length || (trigger_of(program, rule) != syntax::TriggerKind::after && rule.is_guarded()) ||
        !only_leaves(program, rule))
      return;
    Timer& timer = timers_[length->in_ticks ? 1 : 0];
    if (timer.rule == nullptr || length->amount < timer.amount) timer = {&rule, length->amount};
  }

  /// Returns a rule that is due whenever `rule` is, or null if there is none.
  const Rule* no_later_than(const Program& program, const Rule& rule) const {
    const std::optional<TimerLength> length = fixed_length(program, rule);
    if (!length) return immediate_;
    const Timer& timer = timers_[length->in_ticks ? 1 : 0];
    return timer.rule != nullptr && timer.amount <= length->amount ? timer.rule : immediate_;
  }

  /// Returns a rule that is due before `rule` ever is, or null if there is none. With a `timescale` above 1, one tick
  /// may reach several timers.
  const Rule* sooner_than(const Program& program, const Rule& rule, double timescale) const {
    const std::optional<TimerLength> length = fixed_length(program, rule);
    if (!length) return nullptr;
    const auto exceeds = [&](double amount) {
      constexpr double usual_rate = 60;
      if (timescale > 1) amount += length->in_ticks ? timescale : timescale / usual_rate;
      return length->in_ticks ? std::floor(length->amount) > std::ceil(amount) : length->amount > amount;
    };
    const Timer& timer = timers_[length->in_ticks ? 1 : 0];
    if (timer.rule != nullptr && exceeds(timer.amount)) return timer.rule;
    return exceeds(1) ? immediate_ : nullptr;  // In a game of turns, a second may be one tick.
  }

  /// Adds the rules that are certain to leave the state.
  void add_exits_of(const Program& program, StateIndex state) {
    for (const Rule& rule : program.rules_of(state, Phase::tick)) {
      // Such a rule may keep the rules below it from being tried, while the state stays active.
      if (runs_cpp(program, rule) || !only_leaves(program, rule)) return;
      if (!rule.is_guarded() && is_chosen_when_due(program, rule)) add(program, rule);
    }
  }

 private:
  struct Timer {
    const Rule* rule = nullptr;
    double amount = 0;
  };

  const Rule* immediate_ = nullptr;  // the first rule that has no timer
  std::array<Timer, 2> timers_{};    // the shortest in seconds, and the shortest in ticks
};

}  // namespace stance::detail::checks
