#include "backends/batch/chart_analysis.hpp"

#include <algorithm>

namespace stance::detail {
namespace {

// Collects the slots that some rules use.
class SlotUsage {
 public:
  explicit SlotUsage(const Program& program)
      : touches(program.schema.words), writes(program.schema.words), wides(program.schema.wides), program_(program) {}

  void add_rule(const Rule& rule) {
    add_decision(rule);
    add(rule.actions);
    if (rule.keep_time) add(*rule.keep_time);
    for (const Condition& condition : rule.conditions.of(program_.conditions)) {
      add(condition.if_true);
      add(condition.if_false);
    }
    if (rule.timer != missing) add(program_.timers[rule.timer].start);
    if (rule.transitions.count > 1) wides[Schema::random_stream] = true;
  }

  // Only what decides whether the rule is chosen.
  void add_decision(const Rule& rule) {
    for (const Condition& condition : rule.conditions.of(program_.conditions)) add(condition.test);
    for (const Transition& transition : rule.transitions.of(program_.transitions)) add(transition.weight);
  }

  // Any transition may touch the slots that the engine keeps for itself.
  void add_engine_slots() {
    const auto variables = static_cast<std::ptrdiff_t>(program_.variables().size());
    std::fill(touches.begin() + variables, touches.end(), true);
    std::fill(writes.begin() + variables, writes.end(), true);
    std::fill(wides.begin() + Schema::random_stream + 1, wides.end(), true);
  }

  Footprint footprint(const std::vector<bool>& words) const { return {marked(words), marked(wides)}; }

  std::vector<bool> touches;  // the words that are read or written
  std::vector<bool> writes;
  std::vector<bool> wides;

 private:
  static std::vector<Slot> marked(const std::vector<bool>& marks) {
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < marks.size(); ++slot) {
      if (marks[slot]) slots.push_back(slot);
    }
    return slots;
  }

  void read(Operand operand) {
    if (operand.space() == Space::agent) touches[operand.index()] = true;
  }

  void add(const Expression& expression) {
    add(expression.code);
    read(expression.result);
  }

  void add(Range code) {
    for (const Instruction& step : code.of(program_.code.instructions)) {
      program_.code.for_each_operand(step, [&](Operand operand) { read(operand); });
      if (step.out.space() == Space::agent) writes[step.out.index()] = true;
      if (has_effect(step.op, Effect::draws)) wides[Schema::random_stream] = true;
      if (!has_effect(step.op, Effect::uses_timer)) continue;
      const Timer& timer = program_.timers[step.item];
      wides[timer.mark] = wides[program_.states[timer.state].entry_time] = true;
    }
  }

  const Program& program_;
};

WakeCondition wake_condition(const Program& program, const Rule& rule) {
  const std::span<const Condition> conditions = rule.conditions.of(program.conditions);
  if (rule.phase == Phase::tick) {
    // Nothing happens before the timer is reached, if the timer is the first thing that the rule tests.
    const bool waits =
        !conditions.empty() && conditions[0].outcome_if_false == RuleOutcome::waiting && conditions[0].if_false.empty();
    return waits ? WakeCondition::timer : WakeCondition::every_tick;
  }
  if (rule.phase != Phase::always) return WakeCondition::timer;
  const auto varies = [&](Range code) {
    return program.code.has_effect(code, Effect::reads_time | Effect::reads_clock | Effect::reads_world);
  };
  bool may_change = false;
  for (const Condition& condition : conditions) may_change = may_change || varies(condition.test.code);
  for (const Transition& one : rule.transitions.of(program.transitions))
    may_change = may_change || varies(one.weight.code);
  return may_change ? WakeCondition::every_tick : WakeCondition::write;
}

// An estimate of how many passes over a block the rule takes.
std::size_t passes_of(const Rule& rule) {
  constexpr std::size_t for_a_move = 4;
  constexpr std::size_t for_a_timer = 3;
  return 1 + rule.guard.code.count + rule.actions.count + (rule.selector ? rule.selector->code.count : 0) +
         (rule.transitions.empty() ? 0 : for_a_move) + (rule.timer == missing ? 0 : for_a_timer);
}

}  // namespace

ChartAnalysis::ChartAnalysis(const Program& program) : wake_conditions(program.tree.size()) {
  const Range all_lanes = program.states[0].lanes;
  for (Slot lane = all_lanes.first; lane < all_lanes.end(); ++lane) lanes.push_back({lane, {}});
  const auto lane_of = [&](StateIndex state) { return program.states[state].lanes.first - all_lanes.first; };
  std::vector<std::size_t> work(lanes.size());
  SlotUsage on_tick{program};
  SlotUsage on_mail{program};
  SlotUsage deciding{program};
  for (const Rule& rule : program.rules) {
    on_tick.add_rule(rule);  // This includes the rules for events, since a tick may raise an event.
    if (rule.phase == Phase::event) on_mail.add_rule(rule);
    if (rule.phase == Phase::always) deciding.add_decision(rule);
    if (rule.phase == Phase::tick) work[lane_of(rule.state)] += passes_of(rule);
    if (rule.phase != Phase::event) mixed_passes += passes_of(rule);
    wake_conditions[rule.state] = std::max(wake_conditions[rule.state], wake_condition(program, rule));
  }
  busiest_lane = static_cast<std::size_t>(std::max_element(work.begin(), work.end()) - work.begin());
  reads_states = program.code.has_effect(added_since(0, program.code.instructions), Effect::reads_states);
  wakes_agent = deciding.touches;
  on_tick.add_engine_slots();
  on_mail.add_engine_slots();
  tick_touches = on_tick.footprint(on_tick.touches);
  tick_writes = on_tick.footprint(on_tick.writes);
  mail_touches = on_mail.footprint(on_mail.touches);

  for (StateIndex state = 1; state < program.tree.size(); ++state) {
    wake_conditions[state] = std::max(wake_conditions[state], wake_conditions[program.tree[state].parent]);
    if (!program.tree[state].is_leaf()) continue;
    lowest_wake_condition = std::min(lowest_wake_condition, wake_conditions[state]);
    lanes[lane_of(state)].leaves.push_back(state);
  }
}

Footprint dense_footprint(const Program& program, StateIndex leaf) {
  constexpr std::size_t largest = 4096;  // For a larger chart, working this out for every bucket would take too long.
  if (program.rules.size() + program.schema.words + program.schema.wides > largest) return {};
  SlotUsage usage{program};
  for (const Rule& rule : program.rules) {
    const Range lanes = program.states[rule.state].lanes;
    const bool is_surely_active = leaf != missing && program.tree[rule.state].subtree.contains(leaf);
    const bool is_surely_inactive =
        leaf != missing && !is_surely_active && lanes.contains(program.states[leaf].lanes.first);
    const bool is_rare = leaf != missing && (rule.phase == Phase::enter || rule.phase == Phase::exit);
    if (is_surely_inactive || is_rare || rule.phase == Phase::event) continue;
    leaf == missing || rule.transitions.empty() ? usage.add_rule(rule) : usage.add_decision(rule);
    if (!is_surely_active) usage.touches[lanes.first] = true;
  }
  return usage.footprint(usage.touches);
}

}  // namespace stance::detail
