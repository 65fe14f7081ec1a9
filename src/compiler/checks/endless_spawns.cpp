// Warns of rows that spawn without end.
#include <algorithm>
#include <numeric>

#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {
namespace {

// A `spawn` that asks for at least one newcomer whenever its rule is due.
struct CertainSpawn {
  const Rule* rule;
  const Cell* cell;
  const AgentOrGroupName* row;
  std::uint32_t chart;  // of the newcomers
};

void add_certain_spawns(const WorldFacts& facts, const Program& program, const Rule& rule,
                        std::vector<CertainSpawn>& spawns) {
  if (rule.is_guarded()) return;
  for (const Instruction& step : rule.actions.of(program.code.instructions)) {
    if (step.op != Op::spawn || fixed_spawn_count(program, program.code, step) == 0) continue;
    const AgentOrGroupName& row = program.code.spawn_sites[step.item]->row;
    if (const std::uint32_t chart = facts.chart_of_row(row); chart != missing)
      spawns.push_back({&rule, &program.draft_of(rule).action, &row, chart});
  }
}

// Those in the `enter` rules of the states that an agent starts in.
std::vector<CertainSpawn> spawns_at_start(const WorldFacts& facts, const Program& program) {
  std::vector<CertainSpawn> spawns;
  if (program.code.spawn_sites.empty()) return spawns;
  for (StateIndex state = 0; state < program.tree.size();) {
    const StateIndex parent = program.tree[state].parent;
    if (state != 0 && !program.tree[parent].parallel && program.tree[parent].initial != state) {
      state = program.tree[state].end();
      continue;
    }
    for (const Rule& rule : program.rules_of(state, Phase::enter)) add_certain_spawns(facts, program, rule, spawns);
    ++state;
  }
  return spawns;
}

// A depth-first search of the charts, which reports each `spawn` that closes a cycle.
class SpawnCycleSearch {
 public:
  SpawnCycleSearch(const WorldFacts& facts, Diagnostics& diagnostics)
      : facts_(facts), diagnostics_(diagnostics), marks_(facts.compiled.charts.size()) {}

  void visit(std::uint32_t chart) {
    if (marks_[chart] != Mark::unseen) return;
    marks_[chart] = Mark::on_path;
    for (const CertainSpawn& spawn : spawns_at_start(facts_, *facts_.compiled.charts[chart].program)) {
      if (marks_[spawn.chart] == Mark::on_path) report(spawn, chart);
      visit(spawn.chart);
    }
    marks_[chart] = Mark::finished;
  }

 private:
  enum class Mark : std::uint8_t { unseen, on_path, finished };

  // One chart is enough to fill the world, even if the row's other users are harmless.
  void report(const CertainSpawn& spawn, std::uint32_t asker) {
    const Program& program = *facts_.compiled.charts[asker].program;
    const std::string place = place_text(spawn.cell->place) + ' ' + spawn.row->text;
    if (!reported_.insert(place).second) return;
    const Diagnostics::InUse in_use{diagnostics_, program.source->use_of(program.draft_of(*spawn.rule).layer)};
    const std::string reason = spawn.chart == asker ? " runs this row too as it starts"
                                                    : " spawns agents as it starts, which leads back to this row";
    diagnostics_.warning(*spawn.cell, word_in(*spawn.cell, spawn.row->text),
                         "this row spawns without end: each new " + quoted(spawn.row->text) + reason +
                             "; give the row an 'if', or spawn on an event or a timer");
  }

  const WorldFacts& facts_;
  Diagnostics& diagnostics_;
  std::vector<Mark> marks_;  // by chart
  std::set<std::string> reported_;
};

// For each state, how many transitions may leave it. A move to a top-level final state leaves `*` too.
std::vector<std::int64_t> count_exits(const Program& program, const Reachability& reach) {
  std::vector<std::int64_t> steps(program.tree.size() + 1);  // the difference from one state's count to the next
  for (const Rule* rule : reach.rules) {
    for (const Transition& transition : rule->transitions.of(program.transitions)) {
      const Range exits = largest_exit_set(program, transition).exits;
      ++steps[exits.first];
      --steps[exits.end()];
    }
  }
  std::partial_sum(steps.begin(), steps.end(), steps.begin());
  steps[0] = 0;
  program.tree.for_each_child(
      0, [&](StateIndex child) { steps[0] += program.tree[child].final && reach.entered[child] ? 1 : 0; });
  return steps;
}

}  // namespace

void warn_of_spawn_cycles(const WorldFacts& facts, Diagnostics& diagnostics) {
  SpawnCycleSearch search{facts, diagnostics};
  for (std::uint32_t chart = 0; chart < facts.compiled.charts.size(); ++chart) search.visit(chart);
}

void warn_of_spawns_on_every_tick(const CheckedChart& chart, const Reachability& reach) {
  const Program& program = chart.program;
  if (program.code.spawn_sites.empty() || chart.world.may_be_removed(chart.number)) return;
  const std::vector<std::int64_t> exits = count_exits(program, reach);
  std::vector<CertainSpawn> spawns;
  for (const Rule* rule : reach.rules) {
    if (rule->phase == Phase::tick && rule->timer == missing && exits[rule->state] == 0)
      add_certain_spawns(chart.world, program, *rule, spawns);
  }
  for (const CertainSpawn& spawn : spawns) {
    if (chart.world.may_be_removed(spawn.chart)) continue;
    chart.warn(Topic::endless_spawn, *spawn.rule, *spawn.cell, word_in(*spawn.cell, spawn.row->text),
               "this row spawns without end: it runs on every tick, and no sheet removes the agents of " +
                   quoted(spawn.row->text) + "; give it an 'if' such as " +
                   quoted("count(" + spawn.row->text + ") < 100") + ", or let the newcomers 'remove self'");
  }
}

}  // namespace stance::detail::checks
