#include "ir/shortcuts.hpp"

#include <algorithm>

#include "ir/routes.hpp"

namespace stance::detail {
namespace {

DirectCall direct_call(const Program& program, std::uint32_t native) {
  const NativeUse& use = program.code.natives[native];
  const Slot locals = program.states[use.state].locals;
  return {use.native.run, use.native.object.get(), use.state, locals == missing ? 0 : locals};
}

const Row* first_due_row(const Program& program, StateIndex leaf, const Signal& signal) {
  for (StateIndex state = leaf; state != missing; state = program.tree[state].parent) {
    for (const Row& row : program.rows_of(state, Phase::event)) {
      if (waits_for(program, row, signal.keys())) return &row;
    }
  }
  return nullptr;
}

Hop hop_for(const Program& program, StateIndex leaf, const Signal& signal) {
  const Row* row = first_due_row(program, leaf, signal);
  const StateIndex target =
      row == nullptr || row->state != leaf || row->is_guarded() ? missing : sole_target(program, *row);
  if (target == missing) return {};
  const StateNode& node = program.tree[target];
  const bool quiet = program.rows_of(leaf, Phase::exit).empty() && program.rows_of(target, Phase::enter).empty() &&
                     !program.states[target].has_timers && !node.final;
  if (!quiet || !node.is_leaf() || node.parent != program.tree[leaf].parent) return {};
  Hop hop{
      {}, target, node.parent, program.states[leaf].stamp, program.states[target].stamp, program.states[target].since};
  if (row->actions.empty()) return hop;
  const Instruction& action = program.code.instructions[row->actions.first];
  if (row->actions.count > 1 || action.op != Op::invoke || action.a != Operand{}) return {};
  hop.action = direct_call(program, action.item);
  return hop;
}

Updates updates_for(const Program& program, StateIndex leaf) {
  Updates updates{.suffice = true};
  for (StateIndex state = leaf; state != missing; state = program.tree[state].parent) {
    const std::span<const Row> rows = program.rows_of(state, Phase::tick);
    if (rows.empty()) continue;
    if (rows.size() > 1 || rows[0].hook == missing || (state != leaf && state != 0)) return {};
    (state == 0 ? updates.global : updates.own) = direct_call(program, rows[0].hook);
  }
  return updates;
}

}  // namespace

Shortcuts find_shortcuts(const Program& program) {
  Shortcuts shortcuts;
  const StateIndex states = program.tree.size();
  shortcuts.updates.resize(states);
  if (program.has_always || program.states[0].lanes.count > 1) return shortcuts;
  for (StateIndex leaf = 1; leaf < states; ++leaf) shortcuts.updates[leaf] = updates_for(program, leaf);

  constexpr std::size_t most_work = 1 << 22;  // a chart beyond this takes the long way, and still builds quickly
  const std::vector<std::string>& events = program.code.events.names();
  if (program.is_statechart || events.size() * states > most_work / (program.rows.size() + 64)) return shortcuts;
  std::vector<KeyTable::Entry> starts;
  for (const std::string& name : events) {
    const Event event{name};
    const Signal signal{{&event, 1}};
    starts.push_back({hash_name(name), size_of(shortcuts.hops)});
    for (StateIndex state = 0; state < states; ++state) {
      shortcuts.hops.push_back(program.tree[state].is_leaf() ? hop_for(program, state, signal) : Hop{});
    }
  }
  shortcuts.events = KeyTable{starts};
  return shortcuts;
}

}  // namespace stance::detail
