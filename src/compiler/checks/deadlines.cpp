#include "compiler/checks/deadlines.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/checks/moves.hpp"

namespace stance::detail::checks {
namespace {

bool only_leaves(const Program& program, const Row& row) {
  const std::span<const Choice> choices = row.choices.of(program.choices);
  return std::all_of(choices.begin(), choices.end(), [&](const Choice& one) { return must_leave(program, row, one); });
}

}  // namespace

std::optional<Wait> fixed_wait(const Program& program, const Row& row) {
  if (!is_timer(row.trigger)) return std::nullopt;
  const Expression value = past_constants(program, row.duration);
  const Instruction only = value.code.count == 1 ? program.code.instructions[value.code.first] : Instruction{};
  const bool in_ticks = only.op == Op::int_ticks || only.op == Op::real_ticks;
  const std::optional<Word> bits = fixed_bits(program, in_ticks ? Expression{.result = only.a} : value);
  if (!bits) return std::nullopt;
  const double amount = std::bit_cast<float>(only.op == Op::int_ticks ? real_bits_of(*bits) : *bits);
  return Wait{in_ticks, in_ticks ? std::max(amount, 1.0) : amount};
}

void Deadlines::add(const Program& program, const Row& row) {
  if (!is_timer(row.trigger)) at_once_ = at_once_ != nullptr ? at_once_ : &row;
  const std::optional<Wait> wait = fixed_wait(program, row);
  // A timer is spent once chosen, so it beats a longer one only by ending the state.
  if (!wait || (row.trigger != Trigger::after && row.is_guarded()) || !only_leaves(program, row)) return;
  Timer& timer = timers_[wait->in_ticks ? 1 : 0];
  if (timer.row == nullptr || wait->amount < timer.amount) timer = {&row, wait->amount};
}

const Row* Deadlines::no_later_than(const Program& program, const Row& row) const {
  const std::optional<Wait> wait = fixed_wait(program, row);
  if (!wait) return at_once_;
  const Timer& timer = timers_[wait->in_ticks ? 1 : 0];
  return timer.row != nullptr && timer.amount <= wait->amount ? timer.row : at_once_;
}

const Row* Deadlines::sooner_than(const Program& program, const Row& row) const {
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
  for (const Row& row : program.rows_of(state, Phase::tick)) {
    // Such a row may keep those below it from being tried, and the state goes on.
    if (runs_cpp(program, row) || !only_leaves(program, row)) return;
    if (!row.is_guarded() && is_decisive(program, row)) deadlines.add(program, row);
  }
}

}  // namespace stance::detail::checks
