// Settles the agents of a block. Those that only have always rules to take do so together, round by round.
#include <algorithm>
#include <tuple>

#include "backends/batch/block_interpreter.hpp"

namespace stance::detail {

// Always rules draw nothing and act only when they are chosen, so it is safe to test them on the whole block.
void BlockInterpreter::settle(TickStage stage) {
  const KeptMessages* kept = block_.first.kept;
  if (!program().has_always && fallback_.raised.empty() && kept == nullptr) return;
  list_states(Phase::always);
  if (!program().rules_of(0, Phase::always).empty()) states_.push_back(0);
  if (states_.empty() && fallback_.raised.empty() && kept == nullptr) return;
  Mask unsettled;
  for (const StateIndex state : states_) find_unsettled(state, unsettled);
  settle_rows(unsettled, stage);
}

void BlockInterpreter::find_unsettled(StateIndex state, Mask& unsettled) {
  const Mask mask = rows_in(state);
  if (mask.empty()) return;
  const Selection rows{mask, block_};
  for (const Rule& rule : program().rules_of(state, Phase::always)) {
    Mask holds = evaluator_.where(rule.guard, rows);
    if (rule.selector && !holds.empty()) {
      BlockColumn numbers;
      evaluator_.evaluate(*rule.selector, {holds, block_}, numbers);
      holds = evaluator_.where(numbers.words.data(), {1, rule.transitions.count}, holds);
    }
    // A rule such as `* | hp <= 0 | Dead` holds on every tick, but has nothing to do for the agents that are there.
    const Transition* transition = program().only_transition(rule);
    if (const StateIndex active = transition == nullptr ? missing : transition->blocking_state; active != missing) {
      if (!holds.empty()) holds -= evaluator_.where(evaluator_.lane_of(active), program().tree[active].subtree, holds);
    }
    unsettled |= holds;
  }
}

// It also settles the rows that have raised events or kept messages.
void BlockInterpreter::settle_rows(Mask unsettled, TickStage stage) {
  // An agent that still goes on after a few rounds probably never settles, and the others may be just like it.
  constexpr std::uint32_t suspicious_rounds = 8;
  const std::uint32_t most_rounds = Interpreter::most_rounds(program());
  const bool can_settle_together = analysis_->settles_in_one_lane && observed_ != Observed::all_records;
  for (std::uint32_t round = 0;; ++round) {
    settle_rows_with_events(unsettled, stage, round);
    unsettled &= fallback_.running;
    const auto settle_alone = [&](std::size_t row) {
      settle_row(row, stage, round);
      unsettled.remove(row);
    };
    if (unsettled.empty()) return;
    if (!can_settle_together || unsettled.count() < min_batch_rows || has_too_many_commands())
      return unsettled.for_each(settle_alone);
    if (round == most_rounds) return unsettled.for_each([&](std::size_t row) { stop_silently(row); });
    if (round == suspicious_rounds) settle_alone(unsettled.first());
    if (round == suspicious_rounds || round == most_rounds - Interpreter::listed_rounds) {
      unsettled.for_each([&](std::size_t row) {
        if (round != suspicious_rounds && stopped_.would_be_reported(block_.ids[row])) return settle_alone(row);
        if (stop_like_earlier_row(row, round)) unsettled.remove(row);
      });
    }
    unsettled = take_rules(Phase::always, unsettled);
  }
}

void BlockInterpreter::settle_rows_with_events(Mask& unsettled, TickStage stage, std::uint32_t rounds) {
  std::vector<ScalarFallback::Raised>& raised = fallback_.raised;
  const KeptMessages* kept = rounds == 0 ? block_.first.kept : nullptr;
  if (raised.empty() && kept == nullptr) return;
  Mask rows;
  for (std::uint32_t row = task_->rows.first; kept != nullptr && row < task_->rows.end(); ++row) {
    if (!kept[row].empty()) rows.add(row);
  }
  std::sort(raised.begin(), raised.end(),
            [](const auto& a, const auto& b) { return std::tie(a.row, a.order) < std::tie(b.row, b.order); });
  for (const ScalarFallback::Raised& event : raised) rows.add(event.row);

  auto next = raised.begin();
  rows.for_each([&](std::size_t row) {
    const bool is_running = fallback_.running.contains(row);
    for (; next != raised.end() && next->row == row; ++next) {
      if (is_running) fallback_.context().queue(next->message);
    }
    if (is_running) settle_row(row, stage, rounds);
  });
  raised.clear();
  unsettled -= rows;
}

// The context holds the events that the row has raised.
void BlockInterpreter::settle_row(std::size_t row, TickStage stage, std::uint32_t rounds) {
  if (!stopped_.has_any() || !analysis_->settles_alike)
    return finish_in_interpreter(row, TickStage::last_settling, stage, rounds);
  if (stop_like_earlier_row(row, rounds)) return;
  const Agent agent = block_.agent(row, nullptr);
  StoppedAgents::Settling settling{agent, analysis_->settling_touches, fallback_.context().raised, rounds};
  const Wide stream = agent.wide(Schema::random_stream);
  const std::size_t known_commands = commands.size();
  finish_in_interpreter(row, TickStage::last_settling, stage, rounds);
  const bool has_only_a_report =
      commands.size() == known_commands + 1 && std::holds_alternative<command::Report>(commands[known_commands].action);
  if (has_only_a_report && stream == agent.wide(Schema::random_stream)) stopped_.remember(std::move(settling), agent);
}

bool BlockInterpreter::stop_like_earlier_row(std::size_t row, std::uint32_t rounds) {
  if (stopped_.would_be_reported(block_.ids[row]) ||
      !stopped_.repeat(block_.agent(row, nullptr), fallback_.context().raised, rounds))
    return false;
  fallback_.context().clear_queues();
  stop_silently(row);
  return true;
}

void BlockInterpreter::stop_silently(std::size_t row) {
  fallback_.outcome.ended.emplace_back(static_cast<std::uint16_t>(row), Status::stopped);
  fallback_.running.remove(row);
}

// Tries the rules from the innermost states outwards. Returns the rows that have chosen a rule.
Mask BlockInterpreter::take_rules(Phase phase, const Mask& rows) {
  list_states(phase);
  Mask chosen;
  for (std::size_t index = states_.size() + 1; index-- > 0;) {
    const StateIndex state = index == 0 ? 0 : states_[index - 1];
    if (program().rules_of(state, phase).empty()) continue;
    Mask open = rows_in(state);
    (open &= rows) -= chosen;
    const Mask rest = try_rules(state, phase, open);
    chosen |= open -= rest;
  }
  return chosen;
}

}  // namespace stance::detail
