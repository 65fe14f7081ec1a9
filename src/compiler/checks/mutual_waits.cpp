// Hints at two agents that each wait for mail which the other sends only after its own wait has ended.
#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "compiler/checks/hint_checks.hpp"

namespace stance::detail::checks {
namespace {

// Follows all charts from their start. It assumes that every `if` may hold, and that the game sends only the events
// that no rule sends.
class WaitSearch {
 public:
  explicit WaitSearch(const WorldProgram& compiled) : compiled_(compiled), charts_(compiled.charts.size()) {
    for (const AgentRow& row : compiled.agents) charts_[row.chart].agents += row.count;
    for (std::uint32_t chart = 0; chart < charts_.size(); ++chart) {
      const Program& program = program_of(chart);
      charts_[chart].entered.resize(program.tree.size());
      charts_[chart].started.resize(program.tree.size());
      charts_[chart].fired.resize(program.rules.size());
      for (const Rule& rule : program.rules) list_mail(chart, rule);
    }
    for (std::uint32_t chart = 0; chart < charts_.size(); ++chart) {
      for (const MailTemplate& mail : compiled.charts[chart].code.mail_templates) deliver(mail);
      if (is_from_sheet(program_of(chart))) {
        start(chart, 0);
      } else {
        for (const MailTemplate& mail : program_of(chart).code.mail_templates) deliver(mail);
      }
    }
    while (!worklist_.empty()) {
      const ChartRule next = worklist_.back();
      worklist_.pop_back();
      try_rule(next);
    }
  }

  void report(std::span<const CheckedChart> checked, Hints& hints) const {
    const std::map<std::pair<std::uint32_t, std::uint32_t>, const Rule*> waits = find_waits();
    for (const auto& [pair, rule] : waits) {
      const auto [chart, other] = pair;
      const auto answer = waits.find({other, chart});
      if (answer == waits.end() || chart > other || (chart == other && charts_[chart].agents < 2)) continue;
      const RuleDraft& draft = program_of(chart).draft_of(*rule);
      const std::string problem =
          chart == other ? "each agent of " + describe(chart, *rule) + ", which another sends only after the same wait"
                         : describe(chart, *rule) + " from " + quoted(program_of(other).name) + ", while " +
                               describe(other, *answer->second) + " from " + quoted(program_of(chart).name);
      add_hint(checked[chart], hints, HintKind::mutual_wait, awaited_cell(draft), *rule,
               program_of(other).draft_of(*answer->second),
               problem + "; neither sends first, so let one of them send before it waits");
    }
  }

 private:
  struct ChartRule {
    std::uint32_t chart;
    const Rule* rule;
  };

  struct Progress {
    std::uint64_t agents = 0;
    std::vector<bool> entered;  // by state
    std::vector<bool> started;  // by state: it was entered together with its initial children
    std::vector<bool> fired;    // by rule
  };

  // An event that rules send, while none of those rules has fired.
  struct UnsentEvent {
    std::vector<std::uint32_t> senders;  // a few of the charts that send it to another agent
    std::vector<ChartRule> waiting;
  };

  const Program& program_of(std::uint32_t chart) const { return *compiled_.charts[chart].program; }
  static const Cell& awaited_cell(const RuleDraft& draft) { return draft.on.blank() ? draft.condition : draft.on; }

  static bool waits_for(const Program& program, const Rule& rule, std::uint64_t key) {
    const std::span<const Range> sets = event_sets_of(program, rule);
    return !sets.empty() && sets[0].count == 1 && program.event_keys[sets[0].first] == key;
  }

  void list_mail(std::uint32_t chart, const Rule& rule) {
    constexpr std::size_t most_senders = 8;
    const Program& program = program_of(chart);
    Operand self;
    for (const Instruction& instruction : rule.actions.of(program.code.instructions)) {
      if (instruction.op == Op::self || instruction.out == self)
        self = instruction.op == Op::self ? instruction.out : Operand{};
      if (instruction.op != Op::send) continue;
      const MailTemplate& mail = program.code.mail_templates[instruction.item];
      if (group_of(mail) == nullptr && instruction.a == self) continue;
      for (const std::uint64_t key : mail.events.keys()) {
        // A rule that passes an event on to a group, such as an alarm, expects the game to send the first one.
        if (group_of(mail) != nullptr && waits_for(program, rule, key)) continue;
        std::vector<std::uint32_t>& senders = unsent_[key].senders;
        if (senders.size() < most_senders && (senders.empty() || senders.back() != chart)) senders.push_back(chart);
      }
    }
  }

  void deliver(const MailTemplate& mail) {
    for (const std::uint64_t key : mail.events.keys()) {
      const auto event = unsent_.find(key);
      if (event == unsent_.end()) continue;
      worklist_.insert(worklist_.end(), event->second.waiting.begin(), event->second.waiting.end());
      unsent_.erase(event);
    }
  }

  void enter(std::uint32_t chart, StateIndex state) {
    const Program& program = program_of(chart);
    for (; state != missing && !charts_[chart].entered[state]; state = program.tree[state].parent) {
      charts_[chart].entered[state] = true;
      for (const Range rules : program.states[state].rules) {
        for (const Rule& rule : rules.of(program.rules)) add_rule({chart, &rule});
      }
      if (program.tree[state].parallel) start(chart, state);
    }
  }

  void start(std::uint32_t chart, StateIndex state) {
    if (charts_[chart].started[state]) return;
    charts_[chart].started[state] = true;
    enter(chart, state);
    const StateTree& tree = program_of(chart).tree;
    tree.for_each_child(state, [&](StateIndex child) {
      if (tree[state].parallel || child == tree[state].initial) start(chart, child);
    });
  }

  void add_rule(const ChartRule& added) {
    if (added.rule->defers) return;  // Its state does not wait for the event.
    const Program& program = program_of(added.chart);
    worklist_.push_back(added);
    for (const Range set : event_sets_of(program, *added.rule)) {
      for (const std::uint64_t key : set.of(program.event_keys)) {
        if (const auto event = unsent_.find(key); event != unsent_.end()) event->second.waiting.push_back(added);
      }
    }
  }

  void try_rule(const ChartRule& tried) {
    const Program& program = program_of(tried.chart);
    const Rule& rule = *tried.rule;
    if (charts_[tried.chart].fired[program.index_of(rule)]) return;
    const auto may_come = [&](Range set) {
      const std::span<const std::uint64_t> keys = set.of(program.event_keys);
      return std::none_of(keys.begin(), keys.end(), [&](std::uint64_t key) { return unsent_.contains(key); });
    };
    const std::span<const Range> sets = event_sets_of(program, rule);
    if (!sets.empty() && !waits_for_done(program, rule) && std::none_of(sets.begin(), sets.end(), may_come)) return;
    charts_[tried.chart].fired[program.index_of(rule)] = true;
    for (const Instruction& instruction : rule.actions.of(program.code.instructions)) {
      if (instruction.op == Op::send || instruction.op == Op::raise)
        deliver(program.code.mail_templates[instruction.item]);
    }
    for (const Transition& transition : rule.transitions.of(program.transitions)) {
      if (transition.target.state != missing) start(tried.chart, transition.target.state);
    }
  }

  // For a chart and a sender, the first rule of the chart that waits in vain for that sender.
  std::map<std::pair<std::uint32_t, std::uint32_t>, const Rule*> find_waits() const {
    std::map<std::pair<std::uint32_t, std::uint32_t>, const Rule*> waits;
    for (const auto& [key, event] : unsent_) {
      for (const auto& [chart, rule] : event.waiting) {
        if (charts_[chart].fired[program_of(chart).index_of(*rule)]) continue;
        for (const std::uint32_t sender : event.senders) {
          const Rule*& first = waits[{chart, sender}];
          if (first == nullptr || rule->draft < first->draft) first = rule;
        }
      }
    }
    return waits;
  }

  std::string describe(std::uint32_t chart, const Rule& rule) const {
    const Program& program = program_of(chart);
    return quoted(program.name) + " waits in " + quoted(rule.state == 0 ? "*" : program.tree[rule.state].path) +
           " for " + quoted(awaited_cell(program.draft_of(rule)).text);
  }

  const WorldProgram& compiled_;
  std::vector<Progress> charts_;
  std::unordered_map<std::uint64_t, UnsentEvent> unsent_;
  std::vector<ChartRule> worklist_;
};

}  // namespace

void hint_at_mutual_waits(const WorldProgram& compiled, std::span<const CheckedChart> charts, Hints& hints) {
  WaitSearch{compiled}.report(charts, hints);
}

}  // namespace stance::detail::checks
