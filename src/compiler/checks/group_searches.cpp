// Warns of group functions that look for finished members, and of those that cost a crowd too much.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/deadlines.hpp"

namespace stance::detail::checks {
namespace {

// The group function or the `where` of an instruction. Null if it has none.
const Query* query_of(const Code& code, const Instruction& instruction) {
  if (instruction.op == Op::query || instruction.op == Op::pick) return code.queries[instruction.item].get();
  return instruction.op == Op::send ? readers_of(code.mail_templates[instruction.item]) : nullptr;
}

class FinishedMemberCheck {
 public:
  explicit FinishedMemberCheck(const CheckedChart& chart) : chart_(chart), program_(chart.program) {}

  void check(const Rule& rule) {
    const RuleDraft& draft = program_.draft_of(rule);
    if (rule.timer != missing) check_code(rule, program_.timers[rule.timer].duration.code, draft.on);
    check_code(rule, rule.guard.code, chart_.guard_cell(rule));
    check_code(rule, rule.actions, draft.action);
    for (const Transition& choice : rule.transitions.of(program_.transitions))
      check_code(rule, choice.weight.code, draft.target);
    if (rule.keep_time) check_code(rule, rule.keep_time->code, draft.target);
  }

 private:
  void check_code(const Rule& rule, Range code, const Cell& cell) {
    for (const Instruction& instruction : code.of(program_.code.instructions)) {
      const Query* query = query_of(program_.code, instruction);
      if (query == nullptr) continue;
      for (const Property* state : member_states(*query)) {
        const auto [known, is_new] = finishes_.try_emplace({query->group.key, state->key});
        if (is_new) known->second = always_finishes(query->group.key, state->name);
        if (known->second) report(rule, cell, *state);
      }
    }
  }

  // The states that a query asks its members about.
  std::vector<const Property*> member_states(const Query& query) const {
    std::vector<const Property*> states;
    const auto add = [&](std::span<const Instruction> steps, Operand it, const std::vector<Property>& properties) {
      for (const Instruction& step : steps) {
        if (step.op == Op::read_other && step.a == it && properties[step.item].kind == Property::Kind::state)
          states.push_back(&properties[step.item]);
      }
    };
    add(query.member_code, {Space::agent, 0}, query.properties);
    if (const std::optional<Query::Loop>& loop = query.loop) {
      for (const Range code : {loop->test.code, loop->measure.code})
        add(code.of(program_.code.instructions), loop->member, program_.code.properties);
    }
    return states;
  }

  // Whether the members have such a state, and each one of them is a final state at the top level.
  bool always_finishes(std::uint64_t group, const std::string& path) const {
    const std::vector<WorldProgram::Chart>& charts = chart_.world.compiled.charts;
    const std::span<const std::uint32_t> members = chart_.world.charts_in(group);
    bool found = false;
    std::vector<StateIndex> states;
    for (std::size_t index = 0; index < (members.empty() ? charts.size() : members.size()); ++index) {
      const StateTree& tree = charts[members.empty() ? index : members[index]].program->tree;
      tree.list_ending_in(path, states);
      const auto keeps_running = [&](StateIndex state) { return !tree[state].final || tree[state].parent != 0; };
      if (std::any_of(states.begin(), states.end(), keeps_running)) return false;
      found = found || !states.empty();
    }
    return found;
  }

  void report(const Rule& rule, const Cell& cell, const Property& state) const {
    chart_.warn(
        Topic::finished_members, rule, cell, part_of(cell, state.text),
        quoted(state.text) + " finds no one: " + quoted(state.name) +
            " finishes an agent, and a group's members are only the running ones; count those that are left instead, "
            "or make the state a final child, such as " +
            quoted("End/" + state.name));
  }

  const CheckedChart& chart_;
  const Program& program_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, bool> finishes_;  // by group and state
};

// From this many agents on each side, a search by each is worth a warning.
constexpr std::uint64_t smallest_crowd = 100;

// The searches that the code always makes, whose cost is the number of askers times the number of members. The engine
// runs a search only once for askers that give it the same arguments, and uses a grid for one that has a circle.
// It can do neither for a search that calls a function of the game.
std::vector<const Query*> find_full_searches(const Code& code, Range range) {
  std::set<std::uint32_t> own;  // the temporaries that may differ between askers
  const auto is_own = [&](Operand operand) {
    return operand.space() == Space::agent || (operand.space() == Space::temporary && own.contains(operand.index()));
  };
  const auto is_own_argument = [&](const Argument& argument) { return is_own(argument.value); };
  std::vector<const Query*> searches;
  std::uint32_t skipped_until = 0;
  for (std::uint32_t index = range.first; index < range.end(); ++index) {
    const Instruction& step = code.instructions[index];
    if (has_effect(step.op, Effect::skips)) skipped_until = std::max(skipped_until, index + 1 + step.item);
    bool differs =
        step.op == Op::self || has_effect(step.op, Effect::reads_time | Effect::reads_clock | Effect::reads_states |
                                                       Effect::draws | Effect::calls_game);
    code.for_each_operand(step,
                          [&](Operand operand) { differs = differs || (operand != step.out && is_own(operand)); });
    if (step.out.space() == Space::temporary) {
      own.erase(step.out.index());
      if (differs) own.insert(step.out.index());
    }
    const Query* query = query_of(code, step);
    if (query == nullptr || query->circle || index < skipped_until) continue;
    const std::span<const Argument> arguments = query->arguments.of(code.arguments);
    if (query->loop || std::any_of(arguments.begin(), arguments.end(), is_own_argument)) searches.push_back(query);
  }
  return searches;
}

bool is_tested_on_every_tick(const Program& program, const Rule& rule) {
  if (rule.phase != Phase::tick || rule.timer == missing)
    return rule.phase == Phase::always || rule.phase == Phase::tick;
  const syntax::TriggerKind trigger = trigger_of(program, rule);
  const std::optional<TimerLength> length = fixed_length(program, rule);
  return trigger == syntax::TriggerKind::sustained ||
         (trigger == syntax::TriggerKind::every && length && length->in_ticks && length->amount <= 1);
}

}  // namespace

void warn_of_finished_members(const CheckedChart& chart, const Reachability& reach) {
  // Without an agents table, as for a chart on its own, the members may have charts that are not known.
  if (chart.program.code.groups.empty() || chart.world.compiled.agents.empty()) return;
  FinishedMemberCheck check{chart};
  for (const Rule* rule : reach.rules) check.check(*rule);
}

void warn_of_crowd_searches(const CheckedChart& chart, const Reachability& reach) {
  const Program& program = chart.program;
  const std::uint64_t askers = chart.world.agents_of(chart.number);
  if (askers < smallest_crowd || program.code.groups.empty()) return;
  const auto check = [&](const Rule& rule, Range code, const Cell& cell) {
    for (const Query* query : find_full_searches(program.code, code)) {
      const std::uint64_t members = chart.world.agents_in(query->group.key);
      if (members < smallest_crowd) continue;
      chart.warn(Topic::crowd_search, rule, cell, part_of(cell, query->text),
                 "on every tick, each of " + with_commas(askers) + " agents searches all " + with_commas(members) +
                     " of " + quoted(query->group.text) +
                     "; search less often, as with 'every 0.5s', or only nearby, with a test such as "
                     "'distance(x, y, it.x, it.y) < 10'");
    }
  };
  for (const Rule* rule : reach.rules) {
    if (!is_tested_on_every_tick(program, *rule)) continue;
    // A row that is certain to leave its state runs once.
    if (!rule->is_guarded() && !rule->transitions.empty() && only_leaves(program, *rule)) continue;
    check(*rule, rule->guard.code, chart.guard_cell(*rule));
    if (!rule->is_guarded() && trigger_of(program, *rule) != syntax::TriggerKind::sustained)
      check(*rule, rule->actions, program.draft_of(*rule).action);
  }
}

}  // namespace stance::detail::checks
