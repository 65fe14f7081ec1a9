// A view of one agent's words, wherever they are stored.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "ir/program.hpp"
#include "runtime/random.hpp"
#include "stance/record.hpp"

namespace stance::detail {

struct Agent {
  const Program* program = nullptr;
  Word* constants = nullptr;
  Word* words = nullptr;
  Wide* wides = nullptr;
  std::size_t stride = 1;  // between one slot and the next
  Status* status = nullptr;
  AgentId id{};
  void* owner = nullptr;

  Word& operator[](Slot slot) const { return words[slot * stride]; }

  Wide& wide(WideSlot slot) const { return wides[slot * stride]; }
  double time(WideSlot slot) const { return std::bit_cast<double>(wide(slot)); }
  void set_time(WideSlot slot, double ticks) const { wide(slot) = std::bit_cast<Wide>(ticks); }

  const StateNode& node(StateIndex state) const { return program->tree[state]; }
  const StatePlan& plan(StateIndex state) const { return program->states[state]; }

  Word variable(Slot slot) const {
    const Native& load = program->variables[slot].load;
    return load ? load({.owner = owner}) : (*this)[slot];
  }
  void set_variable(Slot slot, Word word) const {
    (*this)[slot] = word;
    if (const Native& store = program->variables[slot].store) store({.owner = owner, .word = word});
  }

  bool running() const { return *status == Status::running; }

  /// The innermost active state in the first lane of `state`.
  Word& lane(StateIndex state) const { return (*this)[plan(state).lanes.first]; }
  bool is_active(StateIndex state) const { return node(state).subtree.contains(lane(state)); }

  /// The innermost active state of an active region, not looking inside parallel states.
  StateIndex position(StateIndex region) const {
    StateIndex state = lane(region);
    while (node(state).region != region) state = node(node(state).region).parent;
    return state;
  }

  /// Ticks since the state was entered. Only text compiled after its chart can ask about a state that keeps no time;
  /// that is the global state, taken to be as old as the world.
  double lasted(StateIndex state, double now) const {
    return plan(state).since == missing ? now : now - time(plan(state).since);
  }

  std::uint64_t draw() const { return next_draw(wide(Program::stream)); }

  /// Visits the innermost active states at or under an active state, in chart order.
  template <class Visit>
  void for_each_leaf(StateIndex within, Visit visit) const {
    const Range lanes = plan(within).lanes;
    for (Slot slot = lanes.first; slot < lanes.first + lanes.count; ++slot) {
      if ((*this)[slot] != 0) visit((*this)[slot]);
    }
  }

  /// Visits an active state and those under it, in chart order.
  template <class Visit>
  void for_each_active(StateIndex within, Visit visit) const {
    for_each_leaf(within, [&](StateIndex leaf) { visit_lane(within, leaf, visit); });
  }

 private:
  template <class Visit>
  void visit_lane(StateIndex top, StateIndex state, Visit& visit) const {
    const StateIndex parent = node(state).parent;
    if (state != top && plan(parent).lanes.first == plan(state).lanes.first) visit_lane(top, parent, visit);
    visit(state);
  }
};

}  // namespace stance::detail
