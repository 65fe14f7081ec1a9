// The order of a tick, of a transition and of mail delivery. Each is written once, as a template over the back end
// that does the work: the interpreter for one agent, a batch for a block of them, or a Machine calling hooks directly.
#pragma once

#include <utility>

#include "base/limits.hpp"
#include "ir/transition.hpp"

namespace stance::detail {

/// The parts of an agent's tick. A batch may stop before any of them, and leave the rest to the interpreter.
enum class TickStage : std::uint8_t { global_rules, first_settling, last_settling };

template <class Backend>
inline void run_tick(Backend& backend, TickStage from = TickStage::global_rules) {
  if (from <= TickStage::global_rules) backend.tick_global_state();
  if (from <= TickStage::first_settling) {
    backend.settle(TickStage::first_settling);
    backend.tick_states();
  }
  backend.settle(TickStage::last_settling);
}

/// Takes planned moves together: all exits, then the actions, then all entries. Both spans hold the same moves. The
/// trail is updated before the actions, so that a hook can ask where the agent came from.
template <class Backend>
inline void run_moves(Backend& backend, std::span<const Move> as_chosen, std::span<const Move> in_chart_order) {
  for (std::size_t index = in_chart_order.size(); index-- > 0;) {
    for (const Range code : in_chart_order[index].exits.of(*in_chart_order[index].steps)) backend.run(code);
  }
  for (const Move& move : as_chosen) {
    if (move.trail.kind != TrailUpdate::Kind::none) backend.update_trail(move.trail);
  }
  for (const Move& move : as_chosen) backend.run(move.actions);
  for (const Move& move : in_chart_order) {
    for (const Range code : move.entries.of(*move.steps)) backend.run(code);
  }
}

/// Delivers the mail that is due. What is sent with no delay during a round forms the next round. Agents that answer
/// each other without end would never let the tick finish, so after a limit the rest waits for the next tick.
template <class Mailbox>
void run_mail_rounds(Mailbox& mailbox) {
  for (int round = 0; mailbox.has_due_mail(); ++round) {
    if (round == limits::mail_rounds) return mailbox.postpone_due_mail();
    mailbox.deliver_round();
  }
}

}  // namespace stance::detail
