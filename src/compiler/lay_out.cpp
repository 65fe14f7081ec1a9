// Decides which words an agent of a chart needs, and where each goes. An agent pays only for what its chart uses.
#include <algorithm>
#include <utility>

#include "compiler/compile.hpp"

namespace stance::detail {
namespace {

// To 16 bytes, for locals.
constexpr Slot aligned(Slot slot) { return (slot + 3) / 4 * 4; }

class SlotPlanner {
 public:
  explicit SlotPlanner(Program& program)
      : program_(program),
        tree_(program.tree),
        timed_(tree_.size(), program.has_owner),
        remembered_(tree_.size(), program.has_owner),
        trailed_(tree_.size(), program.has_owner) {}

  void run() {
    find_needs();
    program_.words = size_of(program_.variables);

    program_.words = place_lanes(0, program_.words);
    place_trails();
    program_.wides = place_clocks(0, Program::stream + 1);
    for (StateIndex state = 1; state < tree_.size(); ++state) {
      if (!remembered_[state] || tree_[state].is_leaf()) continue;
      program_.states[state].history = take(program_.states[state].lanes.count);
      program_.has_history = true;
    }
    if (program_.has_owner) program_.words = place_locals(0, aligned(program_.words));
  }

 private:
  Slot take(std::uint32_t words) { return std::exchange(program_.words, program_.words + words); }

  void find_needs() {
    for (const Waypoint& waypoint : program_.waypoints) {
      if (waypoint.history) remembered_[waypoint.state] = true;
    }
    for (const Instruction& instruction : program_.code.instructions) {
      if (instruction.op == Op::elapsed) timed_[instruction.item] = true;
    }
    for (const Row& row : program_.rows) {
      if (is_timer(row.trigger)) timed_[row.state] = program_.states[row.state].has_timers = true;
      if (row.trigger == Trigger::always) program_.has_always = program_.states[row.state].inherits_always = true;
      for (const Choice& choice : row.choices.of(program_.choices)) {
        if (choice.way == Way::resume || choice.way == Way::resume_shallow) remembered_[choice.target] = true;
        if (choice.way == Way::back) trailed_[tree_[row.state].region] = true;
      }
    }
    for (StateIndex state = 1; state < tree_.size(); ++state) {
      program_.states[state].inherits_always |= program_.states[tree_[state].parent].inherits_always;
    }
  }

  // Children that exclude each other share their words; those of a parallel state follow one another.
  template <class Place>
  Slot place_children(StateIndex state, Slot first, Place place) {
    Slot end = first;
    tree_.for_each_child(state, [&](StateIndex child) {
      end = std::max(end, (this->*place)(child, tree_[state].parallel ? end : first));
    });
    return end;
  }

  Slot place_lanes(StateIndex state, Slot first) {
    const Slot end = std::max(first + 1, place_children(state, first, &SlotPlanner::place_lanes));
    program_.states[state].lanes = {first, end - first};
    return end;
  }

  WideSlot place_clocks(StateIndex state, WideSlot next) {
    StatePlan& plan = program_.states[state];
    if (timed_[state]) plan.since = next++;
    const Range rows = plan.rows[static_cast<std::size_t>(Phase::tick)];
    for (Row& row : std::span{program_.rows}.subspan(rows.first, rows.count)) {
      if (is_timer(row.trigger)) row.mark = next++;
      if (row.trigger == Trigger::sustained) row.length = next++;
    }
    return place_children(state, next, &SlotPlanner::place_clocks);
  }

  Slot place_locals(StateIndex state, Slot first) {
    StatePlan& plan = program_.states[state];
    const std::uint32_t bytes = plan.layout == missing ? 0 : size_of(program_.layouts[plan.layout].fresh);
    if (bytes > 0) plan.locals = first;
    return place_children(state, aligned(first + (bytes + 3) / 4), &SlotPlanner::place_locals);
  }

  void place_trails() {
    for (StateIndex region = 0; region < tree_.size(); ++region) {
      if (!trailed_[region] || tree_[region].region != region) continue;
      if (program_.last_stamp == missing) program_.last_stamp = take(1);
      const std::uint32_t first = size_of(program_.positions);
      add_positions(region);
      program_.states[region].positions = added_since(first, program_.positions);
    }
  }

  void add_positions(StateIndex state) {
    if (!tree_[state].is_leaf() && !tree_[state].parallel) {
      return tree_.for_each_child(state, [&](StateIndex child) { add_positions(child); });
    }
    program_.positions.push_back(state);
    program_.states[state].stamp = take(1);
    remembered_[state] = true;
    // A position that always rows leave on the tick it was entered stays out of the trail.
    if (program_.has_always) timed_[state] = true;
  }

  Program& program_;
  const StateTree& tree_;
  std::vector<bool> timed_;
  std::vector<bool> remembered_;
  std::vector<bool> trailed_;
};

}  // namespace

void lay_out(Program& program) { SlotPlanner{program}.run(); }

}  // namespace stance::detail
