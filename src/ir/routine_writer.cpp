// Writes out the rules of one tick in the order in which the interpreter would try them.
#include <algorithm>
#include <bit>
#include <map>

#include "ir/order.hpp"
#include "ir/step_writer.hpp"
#include "ir/transition_planner.hpp"

namespace stance::detail {

namespace {

class RoutineWriter {
 public:
  RoutineWriter(const Program& program, const RoutineOptions& options, std::size_t most_steps)
      : program_(program),
        tree_(program.tree),
        options_(options),
        most_steps_(most_steps),
        out_(program, options.uniforms),
        is_entered_(tree_.size()) {}

  std::optional<Routine> write() {
    for (StateIndex state = 1; state < tree_.size(); ++state) {
      if (!program_.rules_of(state, Phase::tick).empty() && may_be_active(state))
        ticking_.emplace(state, out_.new_label());
    }
    options_.is_for_block ? tick_states() : run_tick(*this);
    out_.begin_rule(missing);
    for (const auto& [label, rest] : {std::pair{end_, Rest::nothing},
                                      {to_first_settling_, Rest::first_settling},
                                      {to_last_settling_, Rest::last_settling}}) {
      out_.place(label);
      out_.add({.kind = Step::Kind::leave, .item = static_cast<std::uint32_t>(rest)});
    }
    if (must_give_up()) return std::nullopt;
    Routine routine = out_.finish();
    for (StateIndex state = 0; state < tree_.size(); ++state)
      routine.enters_always_rules |= is_entered_[state] && program_.states[state].inherits_always;
    return routine;
  }

  // These three are for run_tick.
  void tick_global_state() {
    const Label next = out_.new_label();
    write_tick_rules(0, next);
    out_.place(next);
    if (program_.has_owner && leaves_rules_) out_.add({.kind = Step::Kind::leave_if_queued});
  }

  void tick_states() {
    for (const auto& [state, label] : ticking_) {
      out_.place(label);
      out_.begin_rule(missing);
      if (!is_surely_active(state)) out_.jump_unless_active(state, label_from(state + 1));
      write_tick_rules(state, label_from(state + 1));
    }
    out_.place(after_states_);
  }

  // Settling is rare, so a routine only finds out whether it is needed.
  void settle(TickStage stage) {
    if (stage == TickStage::last_settling && ticking_.empty()) return;
    for (StateIndex state = 0; program_.has_always && state < tree_.size() && !must_give_up(); ++state) {
      if (program_.rules_of(state, Phase::always).empty() || !(may_be_active(state) || is_entered_[state])) continue;
      const Label next = out_.new_label();
      out_.begin_rule(missing);
      if (state != 0 && (has_moved_ || !is_surely_active(state))) out_.jump_unless_active(state, next);
      for (const Rule& rule : program_.rules_of(state, Phase::always))
        write_always_test(rule, stage == TickStage::first_settling ? to_first_settling_ : to_last_settling_);
      out_.place(next);
    }
  }

  // These two are for run_moves.
  void run(Range code) {
    for (std::uint32_t first = code.first, index = first; index <= code.end() && fits_; ++index) {
      const Instruction* step = index < code.end() ? &program_.code.instructions[index] : nullptr;
      if (step != nullptr && step->op == Op::enter_state) is_entered_[step->item] = true;
      if (step != nullptr && step->op != Op::run_enter_rules && step->op != Op::run_exit_rules) continue;
      fits_ = out_.write({first, index - first});
      first = index + 1;
      if (step != nullptr) write_plain_rules(step->item, step->op == Op::run_enter_rules ? Phase::enter : Phase::exit);
    }
  }

  void update_trail(const TrailUpdate& update) {
    fits_ = fits_ && update.kind == TrailUpdate::Kind::push && program_.trail_stamps != missing;
    if (!fits_) return;
    const Location latest = StepWriter::word(program_.trail_stamps);
    const std::uint32_t from = program_.states[update.from].trail_stamp;
    const std::uint32_t to = program_.states[update.to].trail_stamp;
    if (program_.has_owner || options_.is_for_block) {
      return out_.add({.kind = Step::Kind::push_stamp,
                       .out = latest,
                       .a = out_.literal(size_of(program_.stamped_positions)),
                       .b = out_.literal(from),
                       .c = out_.literal(to)});
    }
    // A kernel of a crowd works on whole words. If the stamps have run out, it leaves the agent to the interpreter.
    const Location stamp =
        out_.to_temporary(StepOp::add_int, out_.to_temporary(StepOp::get_byte, latest, byte_shift(0)), out_.literal(1));
    out_.jump_unless(StepOp::less_int, stamp, out_.literal(256), to_first_settling_);
    for (const auto& [number, value] : {std::pair{to, Location{}}, {from, stamp}, {0, stamp}}) {
      const Location word = StepWriter::word(program_.trail_stamps + number / 4);
      out_.compute(word, StepOp::set_byte, word, byte_shift(number), value);
    }
  }

 private:
  using Label = StepWriter::Label;

  Location byte_shift(std::uint32_t stamp) {
    return out_.literal(8 * (std::endian::native == std::endian::little ? stamp % 4 : 3 - stamp % 4));
  }
  bool must_give_up() const { return out_.size() > most_steps_ || (options_.is_for_block && leaves_rules_); }
  bool is_surely_active(StateIndex state) const { return state == 0 || tree_[state].subtree.contains(options_.leaf); }

  bool may_be_active(StateIndex state) const {
    return options_.leaf == missing || is_surely_active(state) ||
           !program_.states[state].lanes.contains(program_.states[options_.leaf].lanes.first);
  }

  // Where the first ticking state starts that is not before this one.
  Label label_from(StateIndex state) const {
    const auto next = ticking_.lower_bound(state);
    return next == ticking_.end() ? after_states_ : next->second;
  }

  // Writes some steps. If a routine cannot do all of them, it removes them again and returns false.
  template <class Write>
  bool try_to(Write write_steps) {
    const std::size_t size = out_.size();
    fits_ = true;
    write_steps();
    if (!fits_) out_.undo(size);
    return fits_;
  }

  void write_test(const Expression& test, Label if_false) {
    run(test.code);
    if (fits_) out_.jump_unless(out_.read(test.result), if_false);
  }

  void write_conditions(const Rule& rule, Label if_false) {
    for (const Condition& condition : rule.conditions.of(program_.conditions)) {
      const Label otherwise = condition.if_false.empty() ? if_false : out_.new_label();
      write_test(condition.test, otherwise);
      run(condition.if_true);
      if (condition.if_false.empty()) continue;
      const Label next = out_.new_label();
      out_.jump(next);
      out_.place(otherwise);
      run(condition.if_false);
      out_.jump(if_false);
      out_.place(next);
    }
  }

  void write_plain_rules(StateIndex state, Phase phase) {
    const std::uint32_t outer_rule = out_.rule();
    const std::uint32_t in_use = out_.temporaries();
    for (const Rule& rule : program_.rules_of(state, phase)) {
      out_.begin_rule(number_of(rule), in_use);
      const Label next = out_.new_label();
      write_conditions(rule, next);
      run(rule.actions);
      if (!rule.conditions.empty()) out_.place(next);
    }
    out_.begin_rule(outer_rule, in_use);
  }

  void write_tick_rules(StateIndex state, Label next_state) {
    for (const Rule& rule : program_.rules_of(state, Phase::tick)) {
      if (must_give_up()) return;
      out_.begin_rule(number_of(rule));
      const Label next = out_.new_label();
      if (rule.hook != missing) {
        leave_to_interpreter(Step::Kind::hook, rule, next_state);
      } else if (!try_to([&] { write_conditions(rule, next); })) {
        leave_to_interpreter(Step::Kind::try_rule, rule, next_state);
      } else if (!try_to([&] { rule.transitions.empty() ? run(rule.actions) : write_choice(rule, next_state); })) {
        leave_to_interpreter(Step::Kind::fire, rule, next_state);
      }
      out_.place(next);
    }
  }

  // The agent of a crowd has its whole tick again, so its routine just ends.
  void leave_to_interpreter(Step::Kind kind, const Rule& rule, Label next_state) {
    out_.begin_rule(number_of(rule));
    leaves_rules_ = true;
    program_.has_owner ? out_.add({.kind = kind, .item = next_state}) : out_.jump(to_first_settling_);
  }

  void write_choice(const Rule& rule, Label next_state) {
    if (!rule.selector) {
      const Transition* only = program_.only_transition(rule);
      fits_ = only != nullptr;
      if (fits_) write_move(rule, *only, next_state);
      return;
    }
    run(rule.selector->code);
    if (!fits_) return;
    const Location chosen = out_.read(rule.selector->result);
    const std::uint32_t in_use = out_.temporaries();
    Word number = 0;
    for (const Transition& transition : rule.transitions.of(program_.transitions)) {
      const Label next = out_.new_label();
      out_.begin_rule(number_of(rule), in_use);
      out_.jump_unless(StepOp::equal, chosen, out_.literal(++number), next);
      if (fits_) write_move(rule, transition, next_state);
      out_.place(next);
    }
  }

  // It writes nothing if the transition cannot be taken.
  void write_move(const Rule& rule, const Transition& transition, Label next_state) {
    Move move = transition.fixed_move.value_or(Move{&transition, transition.source, transition.target});
    std::vector<Range> steps;
    if (!transition.fixed_move) {
      fits_ = options_.leaf != missing && is_surely_active(rule.state) && transition.deciding_lanes.count == 1 &&
              transition.deciding_lanes.first == program_.states[options_.leaf].lanes.first;
      if (!fits_) return;
      std::vector<Word> words(program_.states[0].lanes.end());
      const Configuration example{&program_, words.data()};
      example.lane(options_.leaf) = options_.leaf;
      if (!planner_.resolve(example, move, transition.may_restart)) return;
      planner_.plan(example, move, steps);
    }
    const bool changes_state = !move.exited.empty();
    // The states that the move leaves do not tick any more. One jump must be able to pass over all of them.
    const auto next = ticking_.upper_bound(rule.state);
    const bool leaves_later_states = changes_state && label_from(std::max(move.exited.first, rule.state + 1)) !=
                                                          label_from(std::max(move.exited.end(), rule.state + 1));
    fits_ = !changes_state ||
            (options_.takes_moves &&
             (rule.state == 0 ? program_.has_owner : !leaves_later_states || move.exited.contains(next->first)));
    // A state that stays active, and has yet to tick, would find other states inside it than the routine expects.
    for (StateIndex state = move.domain; changes_state && rule.state != 0 && state > rule.state;
         state = tree_[state].parent)
      fits_ = fits_ && !ticking_.contains(state);
    if (!fits_) return;
    // With one lane, a routine makes at most one move, so its caller can see the change in the lane.
    if (changes_state && program_.states[0].lanes.count > 1 && !options_.is_for_block)
      out_.jump_if_changes_are_observed(to_first_settling_);
    if (!move.exited.contains(rule.state)) run(rule.when_chosen);
    run_moves(*this, {&move, 1}, {&move, 1});
    if (changes_state && !program_.has_owner) out_.add({.kind = Step::Kind::note_move});
    has_moved_ = has_moved_ || (changes_state && rule.state != 0);
    out_.jump(!changes_state        ? next_state
              : rule.state == 0     ? to_first_settling_
              : leaves_later_states ? label_from(move.exited.end())
                                    : next_state);
  }

  void write_always_test(const Rule& rule, Label if_due) {
    out_.begin_rule(number_of(rule));
    const Label next = out_.new_label();
    try_to([&] {
      if (rule.is_guarded()) write_test(rule.guard, next);
      if (rule.selector) write_test(*rule.selector, next);
    });
    // A rule such as `* | hp <= 0 | Dead` holds on every tick, but has nothing to do for an agent that is there.
    const Transition* only = program_.only_transition(rule);
    if (only != nullptr && only->blocking_state != missing) {
      out_.jump_unless_active(only->blocking_state, if_due);
    } else {
      out_.jump(if_due);
    }
    out_.place(next);
  }

  std::uint32_t number_of(const Rule& rule) const { return static_cast<std::uint32_t>(program_.index_of(rule)); }

  const Program& program_;
  const StateTree& tree_;
  const RoutineOptions& options_;
  std::size_t most_steps_;
  StepWriter out_;
  TransitionPlanner planner_;
  std::map<StateIndex, Label> ticking_;  // the states besides `*` that may have to tick
  const Label after_states_ = out_.new_label();
  const Label end_ = out_.new_label();
  const Label to_first_settling_ = out_.new_label();
  const Label to_last_settling_ = out_.new_label();
  std::vector<bool> is_entered_;  // by state: some move of the routine may enter it
  bool has_moved_ = false;
  bool leaves_rules_ = false;  // to the interpreter
  bool fits_ = true;
};

}  // namespace

std::optional<Routine> write_routine(const Program& program, const RoutineOptions& options, std::size_t most_steps) {
  return RoutineWriter{program, options, most_steps}.write();
}

}  // namespace stance::detail
