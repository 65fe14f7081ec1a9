#include "compiler/checks/deadlines.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/checks/moves.hpp"
#include "ir/arithmetic.hpp"
#include "syntax/parser.hpp"

namespace stance::detail::checks {
namespace {

syntax::TriggerKind trigger_of(const Program& program, const Rule& row) {
  const syntax::TriggerForm* form =
      row.timer == missing ? nullptr : syntax::find_trigger(program.draft_of(row).on.text);
  return form == nullptr ? syntax::TriggerKind::always : form->kind;
}

bool only_leaves(const Program& program, const Rule& row) {
  const std::span<const Transition> transitions = row.transitions.of(program.transitions);
  return std::all_of(transitions.begin(), transitions.end(),
                     [&](const Transition& one) { return must_leave(program, row, one); });
}

}  // namespace

std::optional<Wait> fixed_wait(const Program& program, const Rule& row) {
  using enum syntax::TriggerKind;
  const syntax::TriggerKind trigger = trigger_of(program, row);
  if (trigger != after && trigger != sustained && trigger != every) return std::nullopt;
  const Expression value = past_constants(program, program.timers[row.timer].duration);
  const Instruction only = value.code.count == 1 ? program.code.instructions[value.code.first] : Instruction{};
  const bool in_ticks = only.op == Op::int_ticks || only.op == Op::real_ticks;
  const std::optional<Word> bits = fixed_bits(program, in_ticks ? Expression{.result = only.a} : value);
  if (!bits) return std::nullopt;
  const double amount = std::bit_cast<float>(only.op == Op::int_ticks ? Arithmetic<Op::to_real>{}(*bits, 0, 0) : *bits);
  return Wait{in_ticks, in_ticks ? std::max(amount, 1.0) : amount};
}

void Deadlines::add(const Program& program, const Rule& row) {
  if (row.timer == missing) at_once_ = at_once_ != nullptr ? at_once_ : &row;
  const std::optional<Wait> wait = fixed_wait(program, row);
  // A timer is spent once chosen, so it beats a longer one only by ending the state.
  if (!wait || (trigger_of(program, row) != syntax::TriggerKind::after && row.is_guarded()) ||
      !only_leaves(program, row))
    return;
  Timer& timer = timers_[wait->in_ticks ? 1 : 0];
  if (timer.row == nullptr || wait->amount < timer.amount) timer = {&row, wait->amount};
}

const Rule* Deadlines::no_later_than(const Program& program, const Rule& row) const {
  const std::optional<Wait> wait = fixed_wait(program, row);
  if (!wait) return at_once_;
  const Timer& timer = timers_[wait->in_ticks ? 1 : 0];
  return timer.row != nullptr && timer.amount <= wait->amount ? timer.row : at_once_;
}

const Rule* Deadlines::sooner_than(const Program& program, const Rule& row) const {
  const std::optional<Wait> wait = fixed_wait(program, row);
  if (!wait) return nullptr;
  const auto exceeds = [&](double amount) {
    return wait->in_ticks ? std::floor(wait->amount) > std::ceil(amount) : wait->amount > amount;
  };
  const Timer& timer = timers_[wait->in_ticks ? 1 : 0];
  if (timer.row != nullptr && exceeds(timer.amount)) return timer.row;
  return exceeds(1) ? at_once_ : nullptr;  // In a game of turns, a second may be one tick.
}

void add_ends_of(const Program& program, StateIndex state, Deadlines& deadlines) {
  for (const Rule& row : program.rules_of(state, Phase::tick)) {
    // Such a row may keep those below it from being tried, and the state goes on.
    if (runs_cpp(program, row) || !only_leaves(program, row)) return;
    if (!row.is_guarded() && is_decisive(program, row)) deadlines.add(program, row);
  }
}

}  // namespace stance::detail::checks
