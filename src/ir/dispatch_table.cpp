#include "ir/dispatch_table.hpp"

#include <algorithm>

#include "ir/compiled_code.hpp"
#include "ir/order.hpp"
#include "ir/transition_planner.hpp"

namespace stance::detail {
namespace {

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
        fused_.lane = Schema::offset_of_word(program_.states[0].lanes.first);
        fused_.entry_time = program_.schema.offset_of_wide(program_.states[step.item].entry_time);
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
    fits_ = fits_ && update.kind == TrailUpdate::Kind::push && program_.trail_stamps != missing;
    fused_.stamps = Schema::offset_of_word(program_.trail_stamps);
    fused_.from_stamp = program_.states[update.from].trail_stamp;
    fused_.to_stamp = program_.states[update.to].trail_stamp;
    fused_.stamp_count = size_of(program_.stamped_positions);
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

DirectHook direct_hook(const Program& program, std::uint32_t native) {
  const NativeUse& use = program.code.natives[native];
  const Slot locals = program.states[use.state].locals;
  return {use.native.run, use.native.object.get(), use.state, locals == missing ? 0 : Schema::offset_of_word(locals)};
}

bool DispatchTable::is_compiled() const {
  return !routines_.empty() && std::all_of(routines_.begin(), routines_.end(),
                                           [](const MachineRoutine& routine) { return routine.compiled != nullptr; });
}

void DispatchTable::add_routines(const Program& program) {
  std::size_t steps_left = limits::compiled_steps;
  if (program.tree.size() > limits::compiled_states) return;
  routines_.reserve(program.tree.size());
  for (StateIndex leaf = 1; leaf < program.tree.size(); ++leaf) {
    if (!program.tree[leaf].is_leaf() || ticks_[leaf].has_only_hooks) continue;
    std::optional<Routine> written = write_routine(program, {leaf}, steps_left);
    if (!written) return;
    steps_left -= std::min(steps_left, written->steps.size());
    MachineRoutine& routine = routines_.emplace_back(MachineRoutine{std::move(*written)});
    if (has_compiled_code()) routine.compiled = find_compiled_routine(routine.fingerprint(true));
    if (routine.compiled != nullptr) routine.arguments = routine.parameters();
    ticks_[leaf].routine = &routine;
    ticks_[leaf].plain_kernel = routine.uses_floats ? nullptr : routine.compiled;
    ticks_[leaf].arguments = routine.arguments.data();
  }
}

// A large chart gets no tables of moves, so that it still builds quickly and takes little memory.
void DispatchTable::add_moves_by_target(const Program& program) {
  constexpr StateIndex most_states = 64;
  const std::size_t states = program.tree.size();
  if (states > most_states) return;
  std::vector<Word> words(program.schema.words);
  const Configuration example{&program, words.data()};
  TransitionPlanner planner;
  std::vector<Range> steps;
  moves_by_target_.resize(states * states);
  for (StateIndex leaf = 1; leaf < states; ++leaf) {
    const std::span<DirectMove> moves = std::span{moves_by_target_}.subspan(leaf * states, states);
    ticks_[leaf].moves_by_target = moves;
    for (StateIndex target = 1; target < states && program.tree[leaf].is_leaf(); ++target) {
      Move move{.source = example.lane(0) = leaf, .target = {target}};
      if (!planner.resolve(example, move, false)) continue;
      steps.clear();
      planner.plan(example, move, steps);
      if (program.tree[target].is_leaf()) moves[target] = MoveFuser::fuse(program, move);
    }
  }
}

void DispatchTable::add_moves_by_event(const Program& program) {
  constexpr std::size_t most_work = 1 << 22;
  const std::vector<std::string>& names = program.code.events.names();
  const std::uint64_t size = std::uint64_t{names.size()} * program.tree.size();
  if (program.has_always || program.has_exact_names || size > most_work / (program.rules.size() + 64)) return;
  moves_by_event_.resize(static_cast<std::size_t>(size));
  std::vector<KeyTable::Entry> numbers;
  for (const std::string& name : names) {
    const OwnedEvents event{std::array{Event{name}}};
    for (StateIndex state = 0; state < program.tree.size(); ++state) {
      ticks_[state].moves_by_event = &moves_by_event_[state * names.size()];
      moves_by_event_[state * names.size() + numbers.size()] = move_for_event(program, state, event);
    }
    numbers.push_back({hash_name(name), size_of(numbers)});
  }
  events_ = KeyTable{numbers};
}

DispatchTable::DispatchTable(const Program& program) : ticks_(program.tree.size()) {
  if (program.states[0].lanes.count > 1 || program.code.sees_others()) return;
  for (StateIndex leaf = 1; leaf < program.tree.size() && !program.has_always; ++leaf)
    ticks_[leaf] = direct_tick(program, leaf);
  add_routines(program);
  add_moves_by_target(program);
  add_moves_by_event(program);
  for (std::vector<DirectMove>* moves : {&moves_by_target_, &moves_by_event_}) {
    for (DirectMove& move : *moves) move.next_tick = move.target == missing ? nullptr : &ticks_[move.target];
  }
}

}  // namespace stance::detail
