#include "ir/dispatch_table.hpp"

#include "ir/order.hpp"
#include "ir/transition_planner.hpp"

namespace stance::detail {
namespace {

DirectHook direct_hook(const Program& program, std::uint32_t native) {
  const NativeUse& use = program.code.natives[native];
  const Slot locals = program.states[use.state].locals;
  return {use.native.run, use.native.object.get(), use.state, locals == missing ? 0 : locals};
}

// A back end for run_moves that runs nothing. It fills in a DirectMove, and gives up at a step that does not fit one.
class MoveFuser {
 public:
  static DirectMove fuse(const Program& program, const Move& move) {
    MoveFuser fuser{program};
    run_moves(fuser, {&move, 1}, {&move, 1});
    return fuser.fits_ ? fuser.fused_ : DirectMove{};
  }

  void run(Range code) {
    for (const Instruction& step : code.of(program_.code.instructions)) {
      if (step.op == Op::leave_state) {
        set_once(fused_.lane_after_exit, program_.lane_after_exit(step.item));
      } else if (step.op == Op::enter_state) {
        set_once(fused_.target, step.item);
        fused_.entry_time = program_.states[step.item].entry_time;
      } else if (step.op == Op::run_exit_rules || step.op == Op::run_enter_rules) {
        for (const Rule& rule :
             program_.rules_of(step.item, step.op == Op::run_exit_rules ? Phase::exit : Phase::enter)) {
          fits_ = fits_ && rule.conditions.empty();
          run(rule.actions);
        }
      } else if (step.op == Op::run_native && step.a == Operand{}) {
        DirectHook& hook = fused_.lane_after_exit == missing ? fused_.exit
                           : fused_.target == missing        ? fused_.action
                                                             : fused_.enter;
        fits_ = fits_ && hook.run == nullptr;
        hook = direct_hook(program_, step.item);
      } else {
        fits_ = fits_ && step.op == Op::notify_exit;
      }
    }
  }

  void update_trail(const TrailUpdate& update) {
    fits_ = fits_ && update.kind == TrailUpdate::Kind::push && program_.trail_list == missing;
    fused_.from_stamp = program_.states[update.from].trail_stamp;
    fused_.to_stamp = program_.states[update.to].trail_stamp;
  }

 private:
  explicit MoveFuser(const Program& program) : program_(program) {}

  void set_once(StateIndex& field, StateIndex value) { fits_ = std::exchange(field, value) == missing && fits_; }

  const Program& program_;
  DirectMove fused_;
  bool fits_ = true;
};

DirectTick direct_tick(const Program& program, StateIndex leaf) {
  DirectTick tick{.has_only_hooks = true};
  for (StateIndex state = leaf; state != missing; state = program.tree[state].parent) {
    const std::span<const Rule> rules = program.rules_of(state, Phase::tick);
    if (rules.empty()) continue;
    if (rules.size() > 1 || rules[0].hook == missing || (state != leaf && state != 0)) return {};
    (state == 0 ? tick.global : tick.own) = direct_hook(program, rules[0].hook);
  }
  return tick;
}

DirectMove move_for_event(const Program& program, StateIndex leaf, const OwnedEvents& event) {
  for (const Rule& rule : program.rules_of(leaf, Phase::event)) {
    if (!program.passes(program.filters[rule.filter], event.events(), event.keys())) continue;
    const Transition* only =
        rule.conditions.count == 1 && rule.when_chosen.empty() ? program.only_transition(rule) : nullptr;
    return only != nullptr && only->fixed_move ? MoveFuser::fuse(program, *only->fixed_move) : DirectMove{};
  }
  return {};
}

}  // namespace

// A large chart gets no table of moves, so that it still builds quickly and takes little memory.
DispatchTable::DispatchTable(const Program& program) : ticks_(program.tree.size()) {
  constexpr StateIndex most_states = 64;
  constexpr std::size_t most_work = 1 << 22;
  const StateIndex states = program.tree.size();
  if (program.has_always || program.states[0].lanes.count > 1 || program.code.sees_others()) return;
  for (StateIndex leaf = 1; leaf < states; ++leaf) ticks_[leaf] = direct_tick(program, leaf);

  std::vector<Word> words(program.schema.words);
  const Configuration example{&program, words.data()};
  TransitionPlanner planner;
  std::vector<Range> steps;
  for (StateIndex target = 0; target < states && states <= most_states; ++target) {
    targets_.push_back(target != 0 && program.tree[target].is_leaf() ? size_of(moves_) : missing);
    for (StateIndex leaf = 0; leaf < states && targets_.back() != missing; ++leaf) {
      Move move{.source = example.lane(0) = leaf, .target = {target}};
      steps.clear();
      const bool is_possible = program.tree[leaf].is_leaf() && planner.resolve(example, move, false);
      if (is_possible) planner.plan(example, move, steps);
      moves_.push_back(is_possible ? MoveFuser::fuse(program, move) : DirectMove{});
    }
  }

  const std::vector<std::string>& names = program.code.events.names();
  if (program.has_exact_names || names.size() * states > most_work / (program.rules.size() + 64)) return;
  std::vector<KeyTable::Entry> starts;
  for (const std::string& name : names) {
    const OwnedEvents event{std::array{Event{name}}};
    starts.push_back({hash_name(name), size_of(moves_)});
    for (StateIndex state = 0; state < states; ++state) moves_.push_back(move_for_event(program, state, event));
  }
  events_ = KeyTable{starts};
}

}  // namespace stance::detail
