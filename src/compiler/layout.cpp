// Decides which slots an agent of a chart needs, and where each goes. An agent pays only for what its chart uses.
#include <algorithm>

#include "compiler/compile.hpp"

namespace stance::detail {
namespace {

class LayoutBuilder {
 public:
  explicit LayoutBuilder(Program& program)
      : program_(program),
        tree_(program.tree),
        schema_(program.schema),
        needs_time_(tree_.size(), program.has_owner),
        needs_history_(tree_.size(), program.has_owner),
        needs_trail_(tree_.size(), program.has_owner) {}

  void run() {
    find_needs();
    find_locals_alignment();
    while (schema_.words > 0 && schema_.slots[schema_.words - 1].getter) --schema_.words;  // These are in the owner.
    add({SlotKind::random_stream});
    add({.kind = SlotKind::lanes, .size = place_lanes(0, schema_.words) - schema_.words});
    add_trails();
    for (StateIndex state = 1; state < tree_.size(); ++state) {
      if (!needs_history_[state] || tree_[state].is_leaf()) continue;
      program_.states[state].history = add({SlotKind::history, state, program_.states[state].lanes.count});
      program_.has_history = true;
    }
    schema_.wides = add_times(0, schema_.wides);
    if (program_.has_owner) schema_.words = add_locals(0, aligned(schema_.words));
  }

 private:
  Slot aligned(Slot slot) const {
    return (slot + program_.locals_alignment - 1) / program_.locals_alignment * program_.locals_alignment;
  }

  // The size of a C++ struct is a multiple of its alignment, which is at most 16 bytes.
  void find_locals_alignment() {
    for (const StructLayout& layout : program_.layouts) {
      const std::uint32_t bytes = size_of(layout.default_bytes);
      program_.locals_alignment = std::max(program_.locals_alignment, bytes % 16 == 0 ? 4U : bytes % 8 == 0 ? 2U : 1U);
    }
  }

  Slot add(const SlotInfo& info) { return schema_.slots[schema_.add(info)].slot; }

  void find_needs() {
    for (const Transition& transition : program_.transitions) {
      if (transition.target.is_previous) needs_trail_[tree_[transition.source].region] = true;
      for (const Target& target : program_.targets_of(transition)) {
        if (target.history) needs_history_[target.state] = true;
      }
    }
    for (const Instruction& instruction : program_.code.instructions) {
      if (instruction.op == Op::elapsed) needs_time_[instruction.item] = true;
    }
    for (const Timer& timer : program_.timers) needs_time_[timer.state] = true;
  }

  // Children that exclude each other share their slots. The children of a parallel state follow one another.
  Slot place_children(StateIndex state, Slot first, Slot (LayoutBuilder::*place)(StateIndex, Slot)) {
    Slot end = first;
    tree_.for_each_child(state, [&](StateIndex child) {
      end = std::max(end, (this->*place)(child, tree_[state].parallel ? end : first));
    });
    return end;
  }

  Slot place_lanes(StateIndex state, Slot first) {
    const Slot end = std::max(first + 1, place_children(state, first, &LayoutBuilder::place_lanes));
    program_.states[state].lanes = {first, end - first};
    return end;
  }

  Slot add_times(StateIndex state, Slot next) {
    const auto add_time = [&](SlotKind kind) { return add({kind, state, 1, next++}); };
    StateInfo& info = program_.states[state];
    const std::uint32_t first = size_of(schema_.slots);
    if (needs_time_[state]) info.entry_time = add_time(SlotKind::entry_time);
    for (const Rule& rule : program_.rules_of(state, Phase::tick)) {
      if (rule.timer == missing) continue;
      Timer& timer = program_.timers[rule.timer];
      timer.mark = add_time(SlotKind::timer);
      if (Timer::slots_for(timer.kind) > 1) timer.length = add_time(SlotKind::timer);
    }
    info.times = added_since(first, schema_.slots);
    return place_children(state, next, &LayoutBuilder::add_times);
  }

  Slot add_locals(StateIndex state, Slot first) {
    StateInfo& info = program_.states[state];
    const std::uint32_t words =
        info.locals_layout == missing ? 0 : (size_of(program_.layouts[info.locals_layout].default_bytes) + 3) / 4;
    if (words > 0) info.locals = add({SlotKind::locals, state, words, first});
    return place_children(state, aligned(first + words), &LayoutBuilder::add_locals);
  }

  // Stamps take a byte for each position. A list takes about as much memory as 100 of them, and is slower.
  void add_trails() {
    std::vector<std::vector<StateIndex>> positions(tree_.size());
    std::size_t count = 0;
    for (StateIndex state = 1; state < tree_.size(); ++state) {
      const StateIndex region = tree_[state].region;
      if (!needs_trail_[region] || !(tree_[state].is_leaf() || tree_[state].parallel)) continue;
      program_.states[region].keeps_trail = program_.states[state].is_trail_position = needs_history_[state] = true;
      // A position that always rows leave on the tick of its entry stays out of the trail, so that tick must be known.
      if (program_.has_always) needs_time_[state] = true;
      positions[region].push_back(state);
      ++count;
    }
    if (count > 127) {
      program_.trail_list = add({SlotKind::trail_list});
    } else if (count > 0) {
      for (StateIndex region = 0; region < tree_.size(); ++region) number_stamps(region, positions[region]);
      program_.trail_stamps =
          add({.kind = SlotKind::trail_stamps, .size = size_of(program_.stamped_positions) / 4 + 1});
    }
  }

  void number_stamps(StateIndex region, const std::vector<StateIndex>& positions) {
    const std::uint32_t first = size_of(program_.stamped_positions);
    for (const StateIndex state : positions)
      program_.states[state].trail_stamp = append(program_.stamped_positions, state) + 1;
    program_.states[region].trail = added_since(first, program_.stamped_positions);
  }

  Program& program_;
  const StateTree& tree_;
  Schema& schema_;
  std::vector<bool> needs_time_;
  std::vector<bool> needs_history_;
  std::vector<bool> needs_trail_;
};

}  // namespace

void lay_out(Program& program) { LayoutBuilder{program}.run(); }

}  // namespace stance::detail
