#include "backends/batch/chart_analysis.hpp"

#include <algorithm>

#include "ir/crowd_routines.hpp"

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

// Whether the rule could do different things to two agents whose slots are equal, without sending or drawing.
bool reads_identity(const Program& program, const Rule& rule) {
  const auto has = [&](Range code, auto is_wanted) {
    const std::span<const Instruction> steps = code.of(program.code.instructions);
    return std::any_of(steps.begin(), steps.end(), is_wanted);
  };
  const auto differs = [&](Range code) {
    return has(code, [](const Instruction& step) {
      return step.op == Op::self || step.op == Op::sender || has_effect(step.op, Effect::changes_clock) ||
             (has_effect(step.op, Effect::reads_world) && step.op != Op::get_shared);
    });
  };
  bool found = differs(rule.actions) && !has(rule.actions, [](const Instruction& step) { return step.op == Op::send; });
  for (const Condition& condition : rule.conditions.of(program.conditions))
    found = found || differs(condition.test.code);
  for (const Transition& transition : rule.transitions.of(program.transitions))
    found = found || differs(transition.weight.code);
  return found || (rule.timer != missing && differs(program.timers[rule.timer].start));
}

}  // namespace

ChartAnalysis::ChartAnalysis(const Program& program)
    : wake_conditions(program.tree.size()),
      settles_alike(program.schema.lists().empty() && !program.has_defer_rules && !program.has_exact_names) {
  const Range all_lanes = program.states[0].lanes;
  for (Slot lane = all_lanes.first; lane < all_lanes.end(); ++lane) lanes.push_back({lane, {}});
  const auto lane_of = [&](StateIndex state) { return program.states[state].lanes.first - all_lanes.first; };
  SlotUsage on_settling{program};
  SlotUsage on_tick{program};
  SlotUsage on_mail{program};
  SlotUsage deciding{program};
  std::optional<Slot> always_lane;
  for (const Rule& rule : program.rules) {
    on_tick.add_rule(rule);  // This includes the rules for events, since a tick may raise an event.
    // Any move can start the timer of a tick rule. No other part of such a rule runs outside a tick.
    if (rule.phase != Phase::tick || rule.timer != missing) {
      on_mail.add_rule(rule);
      on_settling.add_rule(rule);
      settles_alike = settles_alike && !reads_identity(program, rule);
    }
    moves_on_mail = moves_on_mail || (rule.phase != Phase::tick && !rule.transitions.empty());
    if (rule.phase == Phase::always) {
      deciding.add_decision(rule);
      const Range own = program.states[rule.state].lanes;
      settles_in_one_lane = settles_in_one_lane && own.count == 1 && own.first == always_lane.value_or(own.first);
      always_lane = own.first;
    }
    if (rule.phase != Phase::event) mixed_passes += passes_of(rule);
    wake_conditions[rule.state] = std::max(wake_conditions[rule.state], wake_condition(program, rule));
  }
  busiest_lane = detail::busiest_lane(program) - all_lanes.first;
  reads_states = program.code.has_effect(added_since(0, program.code.instructions), Effect::reads_states);
  wakes_agent = deciding.touches;
  on_tick.add_engine_slots();
  on_mail.add_engine_slots();
  on_settling.add_engine_slots();
  on_settling.wides[Schema::random_stream] = false;
  settling_touches = on_settling.footprint(on_settling.touches);
  tick_touches = on_tick.footprint(on_tick.touches);
  tick_writes = on_tick.footprint(on_tick.writes);
  mail_touches = on_mail.footprint(on_mail.touches);
  mail_writes = on_mail.footprint(on_mail.writes);
  // A block works on copies of the slots, which it may throw away. Copying many would cost more than it saves.
  constexpr std::size_t most_slots = 12;
  const Range all_code = added_since(0, program.code.instructions);
  reads_mail_in_blocks = lanes.size() == 1 && program.schema.lists().empty() && !program.has_defer_rules &&
                         !program.code.has_effect(all_code, Effect::changes_world | Effect::changes_clock) &&
                         mail_touches.words.size() + mail_touches.wides.size() <= most_slots;

  for (StateIndex state = 0; state < program.tree.size(); ++state) {
    std::uint32_t first = state == 0 ? missing : first_timers[program.tree[state].parent];
    program.for_each_timer(state, [&](const Timer& timer, const Rule& /*rule*/) {
      first = append(timers, {program.states[state].entry_time, timer.mark, first});
    });
    first_timers.push_back(first);
  }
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
