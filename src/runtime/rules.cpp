// Finds the rules that fire, chooses among their transitions, and takes the winners.
#include <algorithm>

#include "runtime/interpreter.hpp"

namespace stance::detail {

inline bool Interpreter::conditions_hold(const Rule& rule) {
  for (const Condition& condition : rule.conditions.of(program().conditions)) {
    const bool holds = value(condition.test) != 0;
    if (!context.observers.listeners().empty()) report(rule, condition, holds);
    if (!holds) {
      run(condition.if_false);
      return false;
    }
    run(condition.if_true);
  }
  return true;
}

void Interpreter::report(const Rule& rule, const Condition& condition, bool holds) {
  for (TraceListener* listener : context.observers.listeners()) {
    if (condition.outcome_if_false == RuleOutcome::failed) listener->on_guard(*this, rule);
  }
  if (!holds && condition.outcome_if_false != RuleOutcome::not_due) report(rule, condition.outcome_if_false);
}

// The rules of the phases `enter` and `exit` have no transitions.
void Interpreter::run_rules(StateIndex state, Phase phase) {
  for (const Rule& rule : program().rules_of(state, phase)) {
    if (!conditions_hold(rule)) continue;
    run_actions(rule);
  }
}

// Tries one state's rules from the top. Returns true, with its move, if one is chosen.
inline bool Interpreter::try_rules(StateIndex state, Phase phase, Move& move) {
  for (const Rule& rule : program().rules_of(state, phase)) {
    if (!conditions_hold(rule) || !(rule.hook != missing ? ask_hook(rule, move) : apply(rule, move))) continue;
    report(rule, RuleOutcome::chosen);
    return true;
  }
  return false;
}

// The rule's conditions hold. Returns true if it is chosen.
inline bool Interpreter::apply(const Rule& rule, Move& move) {
  if (rule.transitions.empty()) {
    if (rule.defers) {
      report(rule, RuleOutcome::nowhere);
      return false;
    }
    handled_ = true;
    run_actions(rule);
    return false;
  }
  if (!(rule.selector ? select_transition(rule, move) : choose_transition(rule, move))) {
    report(rule, RuleOutcome::nowhere);
    return false;
  }
  run(rule.when_chosen);
  return true;
}

// Returns true if the hook asked for a move that can be taken, or has handled or deferred the message.
bool Interpreter::ask_hook(const Rule& rule, Move& move) {
  report(rule, RuleOutcome::hook);
  Frame frame{.states = program().tree.unique_names(), .decision = {Decision::Kind::open}};
  const bool was_deferred = context.deferred_until.has_value();
  const bool is_handled = context.call(program().code.natives[rule.hook], frame) != 0;
  move = {.source = rule.state, .target = target_of(frame.decision)};
  if (move.target.changes_state() && planner_.resolve(agent(), move, rule.phase == Phase::event)) return true;
  move = {.source = rule.state};
  return is_handled || (context.deferred_until && !was_deferred);
}

// Returns false if the transition cannot be taken.
inline bool Interpreter::resolve(const Transition& transition, Move& move) {
  move = transition.fixed_move ? *transition.fixed_move : Move{&transition, transition.source, transition.target};
  return transition.fixed_move || planner_.resolve(agent(), move, transition.may_restart);
}

bool Interpreter::select_transition(const Rule& rule, Move& move) {
  const Word number = value(*rule.selector);
  for (TraceListener* listener : context.observers.listeners()) listener->on_selector(*this, rule);
  return number != 0 && resolve(program().transitions[rule.transitions.first + number - 1], move);
}

// Picks one of the rule's transitions at random, by weight. Returns false if none can be taken.
bool Interpreter::choose_transition(const Rule& rule, Move& move) {
  candidates_.clear();
  float total = 0;
  for (const Transition& transition : rule.transitions.of(program().transitions)) {
    if (!resolve(transition, move)) continue;
    const float weight = as_real(value(transition.weight));
    for (TraceListener* listener : context.observers.listeners()) listener->on_weight(*this, rule, transition);
    if (!(weight > 0)) continue;
    if (rule.transitions.count == 1) return true;
    candidates_.emplace_back(move, total += weight);
  }
  if (candidates_.empty()) return false;
  const auto picked_by = [&](std::uint64_t number) {
    const float drawn = to_unit_float(number) * total;
    const auto exceeds_draw = [&](const auto& candidate) { return candidate.second > drawn; };
    return static_cast<std::uint32_t>(std::find_if(candidates_.begin(), candidates_.end() - 1, exceeds_draw) -
                                      candidates_.begin());
  };
  move = candidates_[candidates_.size() > 1 ? draw(picked_by) : 0].first;
  return true;
}

// Tries the rules of a phase from each innermost state outwards, and leaves the winning moves in `moves_`.
bool Interpreter::select_moves(Phase phase) {
  moves_.clear();
  const bool has_regions = agent().info(0).lanes.count > 1;
  if (has_regions) exited_by_moves_.clear();
  search_outwards(phase, [&](StateIndex state) {
    if (!try_rules(state, phase, chosen_)) return false;
    has_regions ? add_move(chosen_) : moves_.push_back(chosen_);
    return true;
  });
  if (has_regions) std::erase_if(moves_, [](const Move& move) { return move.source == missing; });
  handled_ = handled_ || !moves_.empty();
  return !moves_.empty();
}

// Where two moves would leave the same state, the earlier wins, unless the later one's source lies inside the
// earlier's. A move that loses after it was added gets the source `missing`.
void Interpreter::add_move(const Move& move) {
  if (move.exited.empty()) return moves_.push_back(move);
  const auto report_loss = [&](const Move& loser) {
    if (loser.transition != nullptr) report(program().rules[loser.transition->rule], RuleOutcome::lost);
  };
  const auto first = std::partition_point(exited_by_moves_.begin(), exited_by_moves_.end(),
                                          [&](const auto& other) { return other.first.end() <= move.exited.first; });
  auto last = first;
  for (; last != exited_by_moves_.end() && last->first.first < move.exited.end(); ++last) {
    if (!agent().node(moves_[last->second].source).subtree.contains(move.source)) return report_loss(move);
  }
  for (auto loser = first; loser != last; ++loser) {
    report_loss(moves_[loser->second]);
    moves_[loser->second].source = missing;
  }
  exited_by_moves_.insert(exited_by_moves_.erase(first, last), {move.exited, moves_.size()});
  moves_.push_back(move);
}

bool Interpreter::tick_state(StateIndex state, Move& move) {
  if (!try_rules(state, Phase::tick, move)) return false;
  take({&move, 1});
  return true;
}

bool Interpreter::fire(const Rule& rule, Move& move) {
  if (!apply(rule, move)) return false;
  take({&move, 1});
  return true;
}

bool Interpreter::try_rule(const Rule& rule, Move& move) {
  if (!conditions_hold(rule) || !(rule.hook != missing ? ask_hook(rule, move) : apply(rule, move))) return false;
  take({&move, 1});
  return true;
}

bool Interpreter::take_requested_move(const Request& decision, Move& move) {
  move = {.source = decision.source, .target = decision.target};
  if (!planner_.resolve(agent(), move, false)) return false;
  take({&move, 1});
  return true;
}

void Interpreter::take(std::span<Move> moves) {
  ++moves_taken_;
  steps_.clear();
  for (Move& move : moves) {
    if (move.steps == nullptr) planner_.plan(agent(), move, steps_);
    if (!move.exited.empty()) note_state_change();
  }
  positions_.clear();
  if (context.observers.want_changes()) {
    positions_.note(agent(), moves);
    if (is_traced()) {
      run_traced_moves(moves);
      return notify_of_changes();
    }
  }
  if (moves.size() == 1) {
    run_moves(*this, moves.first(1), moves.first(1));
  } else {
    run_moves(*this, moves, in_chart_order(moves));
  }
  if (!positions_.empty()) notify_of_changes();
}

// The winners leave separate ranges of the chart, so sorting the moves also sorts their states.
std::span<const Move> Interpreter::in_chart_order(std::span<const Move> moves) {
  sorted_moves_.assign(moves.begin(), moves.end());
  std::sort(sorted_moves_.begin(), sorted_moves_.end(),
            [](const Move& a, const Move& b) { return a.exited.first < b.exited.first; });
  return sorted_moves_;
}

void Interpreter::notify_of_changes() {
  positions_.for_each_change(agent(), [&](const StateNode& state, const StateNode& previous) {
    context.notify({.type = Record::Type::change, .state = state.path, .previous = previous.path});
  });
}

}  // namespace stance::detail
