#include "ir/dispatch_table.hpp"

namespace stance::detail {
namespace {

const Move* find_move(const Program& program, StateIndex leaf, const OwnedEvents& events) {
  for (const Rule& rule : program.rules_of(leaf, Phase::event)) {
    if (!program.passes(program.filters[rule.filter], events.events(), events.keys())) continue;
    const Transition* transition = rule.conditions.count == 1 ? program.only_transition(rule) : nullptr;
    return transition != nullptr && transition->fixed_move && rule.when_chosen.empty() ? &*transition->fixed_move
                                                                                       : nullptr;
  }
  return nullptr;
}

DispatchTable::Tick find_hooks(const Program& program, StateIndex leaf) {
  DispatchTable::Tick tick{.is_whole = true};
  for (StateIndex state = leaf; state != missing; state = program.tree[state].parent) {
    const std::span<const Rule> rules = program.rules_of(state, Phase::tick);
    if (rules.empty()) continue;
    if (rules.size() > 1 || rules[0].hook == missing || (state != leaf && state != 0)) return {};
    const Native& native = program.code.natives[rules[0].hook].native;
    const Slot locals = program.states[state].locals;
    (state == 0 ? tick.global : tick.own) = {native.run, native.object.get(), state, locals == missing ? 0 : locals};
  }
  return tick;
}

}  // namespace

DispatchTable::DispatchTable(const Program& program) : ticks(program.tree.size()) {
  const StateIndex states = program.tree.size();
  if (program.has_always || program.states[0].lanes.count > 1) return;
  for (StateIndex leaf = 1; leaf < states; ++leaf) ticks[leaf] = find_hooks(program, leaf);

  constexpr std::size_t most_work = 1 << 22;  // A larger chart gets no table of events, and so still builds quickly.
  const std::vector<std::string>& names = program.code.events.names();
  if (program.has_exact_names || names.size() * states > most_work / (program.rules.size() + 64)) return;
  std::vector<KeyTable::Entry> starts;
  for (const std::string& name : names) {
    const OwnedEvents event{std::array{Event{name}}};
    starts.push_back({hash_name(name), size_of(moves)});
    for (StateIndex state = 0; state < states; ++state) moves.push_back(find_move(program, state, event));
  }
  events = KeyTable{starts};
}

}  // namespace stance::detail
