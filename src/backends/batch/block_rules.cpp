// Tries a state's rules, and takes the transitions that they choose, for many agents at once.
#include <algorithm>

#include "backends/batch/block_interpreter.hpp"

namespace stance::detail {

namespace {

bool can_take_together(const Transition& transition) {
  constexpr std::uint32_t most_lanes = 8;
  return transition.fixed_move || (!transition.deciding_lanes.empty() && transition.deciding_lanes.count <= most_lanes);
}

}  // namespace

// Those of the states that have yet to tick.
std::span<BlockInterpreter::TickingState> BlockInterpreter::ticking_in(Range states) {
  const auto first_below = [&](StateIndex end) {
    return std::partition_point(ticking_.begin(), ticking_.end(),
                                [&](const TickingState& one) { return one.state >= end; });
  };
  return {first_below(states.end()), first_below(states.first)};
}

// `choose` runs the one-agent interpreter, and returns whether it took a move. So does this function.
template <class Choose>
bool BlockInterpreter::choose_in_interpreter(std::size_t row, Choose choose) {
  Move move;
  const bool chosen = choose(fallback_.select(row), move);
  const bool moved = chosen && !move.exited.empty();
  for (TickingState& later : ticking_in(moved ? move.exited : Range{})) later.rows.remove(row);
  release(row, moved);
  return chosen;
}

// `open` holds the rows that have not chosen one of the state's rules yet. It returns those that choose none.
Mask BlockInterpreter::try_rules(StateIndex state, Phase phase, Mask open) {
  const std::span<const Rule> rules = program().rules_of(state, phase);
  for (auto rule = rules.begin(); rule != rules.end();) {
    const Selection rows{open, block_};
    if (rows.count() == 0) break;
    if (rows.count() == 1 && rule == rules.begin() && phase == Phase::tick) {
      const auto tick_state = [&](Interpreter& one, Move& move) { return one.tick_state(state, move); };
      return choose_in_interpreter(rows.rows()[0], tick_state) ? Mask{} : open;
    }
    // The selection stays valid until some rows choose a rule.
    for (bool is_valid = true; is_valid && rule != rules.end(); ++rule) {
      if (rule->transitions.empty() && rule->conditions.empty()) {
        evaluator_.run(rule->actions, rows);
        continue;
      }
      Mask due = evaluator_.where(*rule, rows);
      if (due.empty()) continue;
      if (rule->transitions.empty()) {
        evaluator_.run(rule->actions, {due, block_});
        continue;
      }
      choose(*rule, due);
      open -= due;
      is_valid = false;
    }
  }
  return open;
}

// Takes a transition of the rule for each row that can, and removes the other rows from `due`.
void BlockInterpreter::choose(const Rule& rule, Mask& due) {
  if (observed_ == Observed::all_records) return fire_one_by_one(rule, due);
  if (rule.selector) return select(rule, due);
  const Transition* transition = program().only_transition(rule);
  if (transition != nullptr && can_take_together(*transition)) return take(rule, *transition, due);
  fire_one_by_one(rule, due);
}

void BlockInterpreter::fire_one_by_one(const Rule& rule, Mask& due) {
  due.for_each([&](std::size_t row) {
    if (!choose_in_interpreter(row, [&](Interpreter& one, Move& move) { return one.fire(rule, move); }))
      due.remove(row);
  });
}

void BlockInterpreter::select(const Rule& rule, Mask& due) {
  const std::span<const Transition> transitions = rule.transitions.of(program().transitions);
  if (!std::all_of(transitions.begin(), transitions.end(), can_take_together)) return fire_one_by_one(rule, due);
  BlockColumn numbers;  // A move may overwrite the temporaries.
  evaluator_.evaluate(*rule.selector, {due, block_}, numbers);
  const Mask selecting = evaluator_.where(numbers.words.data(), {1, rule.transitions.count}, std::exchange(due, {}));
  for (Mask rest = selecting; !rest.empty();) {
    const Word number = numbers.words[rest.first()];
    Mask group = evaluator_.where(numbers.words.data(), {number, 1}, rest);
    rest -= group;
    take(rule, transitions[number - 1], group);
    due |= group;
  }
}

// It removes the rows that cannot take the transition from `due`.
void BlockInterpreter::take(const Rule& rule, const Transition& transition, Mask& due) {
  if (transition.fixed_move) return take_together(rule, *transition.fixed_move, due);
  // The move is planned once for each group of rows that agree in the deciding lanes.
  for (Mask rest = due; !rest.empty();) {
    const Agent example = block_.agent(rest.first(), nullptr);
    Mask group = rest;
    for (Slot lane = transition.deciding_lanes.first; lane < transition.deciding_lanes.end(); ++lane) {
      group = evaluator_.where(block_.column(lane), {example[lane], 1}, group);
    }
    rest -= group;
    Move move{&transition, transition.source, transition.target};
    if (!planner_.resolve(example, move, transition.may_restart)) {
      due -= group;
      continue;
    }
    steps_.clear();
    planner_.plan(example, move, steps_);
    take_together(rule, move, group);
  }
}

void BlockInterpreter::update_trails(const TrailUpdate& update, const Selection& rows) {
  if (update.kind != TrailUpdate::Kind::push || program().trail_stamps == missing) {
    for (const std::size_t row : rows.rows()) update_trail(block_.agent(row, nullptr), update);
    return;
  }
  const Stamps first = block_.first.stamps();
  const Word count = size_of(program().stamped_positions);
  const Word from = program().states[update.from].trail_stamp;
  const Word to = program().states[update.to].trail_stamp;
  for (const std::size_t row : rows.rows()) push_stamp(Stamps{first.first + row, first.stride}, count, from, to);
}

void BlockInterpreter::notify_of_change(const Selection& rows, const StateNode& state, const StateNode& previous) {
  command::Change* next = changes_.data();
  for (const std::size_t row : rows.rows()) *next++ = {block_.ids[row], state.subtree.first, previous.subtree.first};
  commands.push({{}, command::NotifyOfChanges{&program().tree, {changes_.data(), next}}});
}

void BlockInterpreter::take_together(const Rule& rule, const Move& move, const Mask& chosen) {
  // This is the back end that run_moves needs.
  struct {
    BlockInterpreter& block;
    Selection rows;

    void run(Range code) { block.evaluator_.run(code, rows); }
    void update_trail(const TrailUpdate& update) { block.update_trails(update, rows); }
  } selected{*this, {chosen, block_}};

  const bool notifies = observed_ == Observed::changes && !move.exited.empty() && selected.rows.count() > 0;
  if (notifies) positions_.note(block_.agent(chosen.first(), nullptr), {&move, 1});
  // `when_chosen` only stops a timer, which is needless if its state is left.
  if (!move.exited.contains(rule.state)) selected.run(rule.when_chosen);
  run_moves(selected, {&move, 1}, {&move, 1});
  if (move.exited.empty()) return;
  // The rows agree in all lanes that the move depends on, so they have the same changes.
  const auto notify = [&](const StateNode& state, const StateNode& previous) {
    notify_of_change(selected.rows, state, previous);
  };
  if (notifies) positions_.for_each_change(block_.agent(chosen.first(), nullptr), notify);
  for (TickingState& later : ticking_in(move.exited)) later.rows -= chosen;
  fallback_.outcome.moves += selected.rows.count();
  fallback_.outcome.movers |= chosen;
  shared_leaf_ = missing;
}

}  // namespace stance::detail
