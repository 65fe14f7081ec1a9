// Warns of mail and counts that come just after a `spawn`. Its newcomers do not exist until the end of the tick.
#include <algorithm>
#include <set>

#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {
namespace {

// The rows of the agents table whose newcomers may have been asked for, and do not exist yet.
class PendingRows {
 public:
  void add(const AgentOrGroupName& row) {
    constexpr std::size_t most = 8;  // so that a huge chart is checked quickly
    const auto is_same = [&](const AgentOrGroupName* known) { return known->key == row.key; };
    if (rows_.size() < most && std::none_of(rows_.begin(), rows_.end(), is_same)) rows_.push_back(&row);
  }

  void add_all(const PendingRows& other) {
    for (const AgentOrGroupName* row : other.rows_) add(*row);
  }

  // Returns null if no row passes the test.
  const AgentOrGroupName* find(const auto& test) const {
    const auto found =
        std::find_if(rows_.begin(), rows_.end(), [&](const AgentOrGroupName* row) { return test(*row); });
    return found == rows_.end() ? nullptr : *found;
  }

 private:
  std::vector<const AgentOrGroupName*> rows_;
};

// A cell of a chart's rule, or of the inputs table.
struct CheckedCell {
  const Cell& cell;
  const CheckedChart* chart = nullptr;
  const Rule* rule = nullptr;
};

// Checks single cells, of a chart or of the inputs table.
class NewcomerCellCheck {
 public:
  NewcomerCellCheck(const WorldFacts& world, const HandledByChart& handled, const Program& program, const Code& code,
                    Diagnostics& diagnostics)
      : world_(world), handled_(handled), program_(program), code_(code), diagnostics_(diagnostics) {}

  // Returns the rows that are pending after the actions. With `mail_waits`, plain mail is delivered after the spawns.
  PendingRows check_actions(Range actions, const CheckedCell& cell, PendingRows pending, bool mail_waits) const {
    for (const Instruction& step : actions.of(code_.instructions)) {
      if (step.op == Op::spawn) pending.add(code_.spawn_sites[step.item]->row);
      if (step.op == Op::query) check_count(*code_.queries[step.item], cell, pending, "count on a later tick");
      if (step.op != Op::send) continue;
      const MailTemplate& mail = code_.mail_templates[step.item];
      const bool is_late = mail_waits || constant_bits(program_, code_, step.b) != Word{0};
      if (group_of(mail) != nullptr && (readers_of(mail) != nullptr || !is_late)) check_mail(mail, cell, pending);
    }
    return pending;
  }

  void check_count(const Query& query, const CheckedCell& cell, const PendingRows& pending,
                   const std::string& advice) const {
    if (query.kind != Query::Kind::count) return;
    const AgentOrGroupName* row =
        pending.find([&](const AgentOrGroupName& one) { return world_.joins(one, query.group.key); });
    if (row == nullptr) return;
    warn(cell, part_of(cell.cell, query.text),
         "a count with a test misses the newcomers of " + quoted("spawn " + row->text) +
             ", which do not exist until the end of the tick; " + advice + ", or use " +
             quoted("count(" + query.group.text + ")") + ", which includes them");
  }

 private:
  void warn(const CheckedCell& at, std::string_view part, const std::string& message) const {
    if (at.chart == nullptr) return diagnostics_.warning(at.cell, part, message);
    at.chart->warn(Topic::missed_newcomers, *at.rule, at.cell, part, message);
  }

  void check_mail(const MailTemplate& mail, const CheckedCell& cell, const PendingRows& pending) const {
    // If the newcomers would ignore the message, it is meant for the others.
    const AgentOrGroupName* row = pending.find([&](const AgentOrGroupName& one) {
      const std::uint32_t chart = world_.chart_of_row(one);
      return world_.joins(one, group_of(mail)->key) && (chart == missing || handled_[chart].handles(mail.events));
    });
    if (row == nullptr) return;
    const std::string events = to_text(mail.events.events());
    const char* advice = readers_of(mail) == nullptr
                             ? "add 'after 1 tick'"
                             : "'where' chooses its readers at once, so send it on a later tick";
    warn(cell, word_in(cell.cell, events),
         quoted(events) + " misses the newcomers of " + quoted("spawn " + row->text) +
             ", which do not exist until the end of the tick; " + advice +
             ", or give them the values with 'spawn ... with'");
  }

  const WorldFacts& world_;
  const HandledByChart& handled_;
  const Program& program_;
  const Code& code_;
  Diagnostics& diagnostics_;
};

// Follows the newcomers from a rule into the states that it enters.
class NewcomerCheck {
 public:
  NewcomerCheck(const CheckedChart& chart, const HandledByChart& handled)
      : chart_(chart),
        program_(chart.program),
        code_(program_.code),
        cells_(chart.world, handled, program_, code_, chart.diagnostics),
        on_entry_(chart.tree.size()) {}

  // An always rule is checked twice, first for what it spawns and then after what its state spawns. A warning that
  // repeats is dropped.
  void run(const Reachability& reach) {
    std::vector<bool> can_fire(program_.rules.size());
    for (const Rule* rule : reach.rules) {
      can_fire[program_.index_of(*rule)] = true;
      if (rule->phase != Phase::enter) follow(*rule, check_actions(*rule, {}));
    }
    for (StateIndex state = 0; state < chart_.tree.size(); ++state) check_state(state, can_fire);
  }

 private:
  // The states that a rule leads to are entered while its newcomers are pending.
  void follow(const Rule& rule, const PendingRows& spawned) {
    for (const Transition& transition : rule.transitions.of(program_.transitions)) {
      if (is_plain_move(transition)) on_entry_[transition.target.state].add_all(spawned);
    }
  }

  // Its parent must have been checked already.
  void check_state(StateIndex state, const std::vector<bool>& can_fire) {
    PendingRows& pending = on_entry_[state];
    if (const StateIndex parent = chart_.tree[state].parent;
        state != 0 && (chart_.tree[parent].parallel || chart_.tree[parent].initial == state))
      pending.add_all(on_entry_[parent]);
    for (const Rule& rule : program_.rules_of(state, Phase::enter)) {
      if (can_fire[program_.index_of(rule)]) pending = check_actions(rule, pending);
    }
    const std::span<const Rule> always = program_.rules_of(state, Phase::always);
    const bool has_default =
        std::any_of(always.begin(), always.end(), [](const Rule& rule) { return !rule.is_guarded(); });
    for (const Rule& rule : always) {
      if (!can_fire[program_.index_of(rule)]) continue;
      check_guard(rule, pending, has_default);
      // A row with an `if` may well fire on a later tick.
      if (!rule.is_guarded()) check_actions(rule, pending);
    }
  }

  PendingRows check_actions(const Rule& rule, const PendingRows& pending) const {
    return cells_.check_actions(rule.actions, {program_.draft_of(rule).action, &chart_, &rule}, pending,
                                may_run_at_end_of_tick(rule));
  }

  void check_guard(const Rule& rule, const PendingRows& pending, bool has_default) const {
    if (code_.has_effect(rule.guard.code, Effect::reads_time)) return;  // `elapsed > 0` waits for the newcomers.
    const std::span<const Instruction> steps = rule.guard.code.of(code_.instructions);
    // A row that waits for a count to rise only fires a little later, unless another row leaves the state first.
    std::set<std::uint32_t> awaited;
    for (const Instruction& step : steps) {
      const bool is_order = step.op == Op::less_int || step.op == Op::at_most_int;
      if (is_order && !has_default && step.b.space() == Space::temporary) awaited.insert(step.b.index());
    }
    if (std::any_of(steps.begin(), steps.end(), [](const Instruction& step) { return step.op == Op::logical_not; }))
      awaited.clear();
    for (const Instruction& step : steps) {
      if (step.op == Op::query && !awaited.contains(step.out.index()))
        cells_.check_count(*code_.queries[step.item], {chart_.guard_cell(rule), &chart_, &rule}, pending,
                           "write 'tick' in 'on'");
    }
  }

  // Mail that is sent while agents are being spawned or removed is delivered after all of that.
  bool may_run_at_end_of_tick(const Rule& rule) const {
    if (rule.phase == Phase::exit) return chart_.world.may_be_removed(chart_.number);
    return (rule.phase == Phase::enter || rule.phase == Phase::always) && chart_.world.is_spawned(chart_.number);
  }

  const CheckedChart& chart_;
  const Program& program_;
  const Code& code_;
  NewcomerCellCheck cells_;
  std::vector<PendingRows> on_entry_;  // by state
};

}  // namespace

void warn_of_missed_newcomers(const CheckedChart& chart, const Reachability& reach, const HandledByChart& handled) {
  if (!chart.program.code.spawn_sites.empty()) NewcomerCheck{chart, handled}.run(reach);
}

void warn_of_missed_newcomers_in_inputs(const WorldFacts& facts, const HandledByChart& handled, const WorldDraft& world,
                                        Diagnostics& diagnostics) {
  const WorldProgram& compiled = facts.compiled;
  for (std::size_t row = 0; row < compiled.inputs.size(); ++row) {
    for (const ChartInput& version : compiled.inputs[row].versions.of(compiled.chart_inputs)) {
      const WorldProgram::Chart& chart = compiled.charts[version.chart];
      NewcomerCellCheck{facts, handled, *chart.program, chart.code, diagnostics}.check_actions(
          version.code.actions, {world.inputs[row].action}, {}, false);
    }
  }
}

}  // namespace stance::detail::checks
