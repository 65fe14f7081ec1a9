// Hints at rules of a parent that do not run, because events and always rules go from the inside out.
#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/text.hpp"
#include "compiler/checks/hint_checks.hpp"

namespace stance::detail::checks {
namespace {

constexpr std::size_t most_rules_compared = 8;  // for each rule and ancestor, so that a huge chart is checked quickly

// The key of `Hit` for the event `Hit.fire`.
std::uint64_t root_key(const Program& program, std::uint64_t key) {
  const std::string_view name = event_name(program, key);
  return hash_name(name.substr(0, name.find('.')));
}

// Whether every message that carries the set `narrow` also carries the set `wide`.
bool set_implies(const Program& program, Range narrow, Range wide) {
  const std::span<const std::uint64_t> carried = narrow.of(program.event_keys);
  const std::span<const std::uint64_t> wanted = wide.of(program.event_keys);
  return std::all_of(wanted.begin(), wanted.end(), [&](std::uint64_t key) {
    const std::string prefix = fold(event_name(program, key)) + '.';
    return std::any_of(carried.begin(), carried.end(), [&](std::uint64_t other) {
      return other == key || fold(event_name(program, other)).starts_with(prefix);
    });
  });
}

bool any_choice(const Program& program, const Rule& rule, const auto& test) {
  const std::span<const Transition> choices = rule.transitions.of(program.transitions);
  return std::any_of(choices.begin(), choices.end(), test);
}

// Up to a few of the rules just above `rule`, in its state and phase.
std::span<const Rule> rules_just_above(const Program& program, const Rule& rule) {
  const auto above = static_cast<std::size_t>(&rule - program.rules_of(rule.state, rule.phase).data());
  return {&rule - std::min(above, most_rules_compared), &rule};
}

class SkippedRuleCheck {
 public:
  explicit SkippedRuleCheck(const HintedChart& hinted)
      : hinted_(hinted), program_(hinted.chart.program), guards_(program_, false) {}

  // A parent's rules come before those of its children in `reach.rules`.
  void run() {
    for (const Rule* rule : hinted_.reach.rules) {
      if (rule->transitions.empty()) {
        if (!rule->actions.empty() && !program_.tree[rule->state].is_leaf()) remember(*rule);
        continue;
      }
      // `stay` is the usual way to keep an event from a parent.
      const auto moves = [](const Transition& choice) { return choice.target.changes_state(); };
      if (effects_.empty() || !any_choice(program_, *rule, moves)) continue;
      for (const Range set : event_sets_of(program_, *rule)) {
        if (const Rule* skipped = find_skipped(*rule, set)) {
          report(*rule, *skipped);
          break;
        }
      }
    }
  }

 private:
  // A rule with no `to`, and one of the sets of events that it waits for.
  struct ParentRule {
    const Rule* rule;
    Range set;
  };

  void remember(const Rule& rule) {
    for (const Range set : event_sets_of(program_, rule)) {
      for (const std::uint64_t key : set.of(program_.event_keys)) {
        std::vector<ParentRule>& known = effects_[{rule.state, root_key(program_, key)}];
        if (known.size() < most_rules_compared) known.push_back({&rule, set});
      }
    }
  }

  // The search ends at a parallel state, because the event also reaches that state from its other regions.
  const Rule* find_skipped(const Rule& rule, Range set) {
    const StateTree& tree = program_.tree;
    for (StateIndex outer = tree[rule.state].parent; outer != missing && !tree[outer].parallel;
         outer = tree[outer].parent) {
      for (const std::uint64_t key : set.of(program_.event_keys)) {
        const auto known = effects_.find({outer, root_key(program_, key)});
        if (known == effects_.end()) continue;
        for (const ParentRule& parent : known->second) {
          if (!set_implies(program_, set, parent.set) && !set_implies(program_, parent.set, set)) continue;
          if (is_replaced(*parent.rule, rule, root_key(program_, key))) continue;
          if (!(guards_.facts_of(rule).holds & guards_.facts_of(*parent.rule).holds).is_impossible())
            return parent.rule;
        }
      }
    }
    return nullptr;
  }

  // Whether the child has the parent's `do` too, or sets one of the same variables in its own way.
  bool is_replaced(const Rule& parent, const Rule& child, std::uint64_t root) const {
    const Variables variables = variables_set_by(program_, parent.actions);
    const std::string action = fold(program_.draft_of(parent).action.text);
    const auto does_it = [&](const Rule& rule) {
      return share_a_variable(variables_set_by(program_, rule.actions), variables) ||
             fold(program_.draft_of(rule).action.text).find(action) != std::string::npos;
    };
    const std::span<const Rule> above = rules_just_above(program_, child);
    return does_it(child) || std::any_of(above.begin(), above.end(), [&](const Rule& rule) {
             return rule.transitions.empty() && waits_for(rule, root) && does_it(rule);
           });
  }

  bool waits_for(const Rule& rule, std::uint64_t root) const {
    for (const Range set : event_sets_of(program_, rule)) {
      for (const std::uint64_t key : set.of(program_.event_keys)) {
        if (root_key(program_, key) == root) return true;
      }
    }
    return false;
  }

  void report(const Rule& rule, const Rule& skipped) const {
    const CheckedChart& chart = hinted_.chart;
    // The used chart is right as it is. Its user has added a row that it keeps from running.
    if (chart.is_used_by(rule, skipped)) {
      return hinted_.add(HintKind::skipped_row, chart.cell(skipped), skipped, rule,
                         "when " + chart.locate(rule, skipped) + " takes " + quoted(chart.cell(rule).text) +
                             ", the event never reaches " + chart.name(skipped.state) +
                             ", so this row does not run; add the same row to " + chart.name(rule.state));
    }
    const std::string other = chart.locate(skipped, rule);
    hinted_.add(HintKind::skipped_row, chart.cell(rule), rule, skipped,
                "when this row takes " + quoted(chart.cell(rule).text) + ", the event never reaches " +
                    chart.name(skipped.state) + ", so " + other + " (" +
                    quoted(program_.draft_of(skipped).action.text) + ") does not run; copy " + other + " into " +
                    chart.name(rule.state) + ", just above this one");
  }

  const HintedChart& hinted_;
  const Program& program_;
  GuardAnalysis guards_;
  std::map<std::pair<StateIndex, std::uint64_t>, std::vector<ParentRule>> effects_;  // by state and root_key
};

class ChildFirstCheck {
 public:
  explicit ChildFirstCheck(const HintedChart& hinted)
      : hinted_(hinted), program_(hinted.chart.program), guards_(program_, false) {}

  void run() {
    for (const Rule* rule : hinted_.reach.rules) {
      if (rule->phase != Phase::always) continue;
      if (const Rule* beaten = find_beaten(*rule)) report(*rule, *beaten);
    }
  }

 private:
  const GuardFacts& facts_of(const Rule& rule) {
    const auto [place, is_new] = facts_.try_emplace(&rule);
    if (is_new) place->second = guards_.facts_of(rule);
    return place->second;
  }

  const Rule* find_beaten(const Rule& rule) {
    const StateTree& tree = program_.tree;
    for (StateIndex outer = tree[rule.state].parent; outer != missing; outer = tree[outer].parent) {
      const std::span<const Rule> rules = program_.rules_of(outer, Phase::always);
      // While the parent stays active and the agent runs, the parent's rule gets its turn in the next round.
      const auto ends_parent = [&](const Transition& choice) {
        const StateIndex target = choice.target.state;
        return target != missing &&
               (!can_be_active_together(tree, target, outer) || (tree[target].final && tree[target].parent == 0));
      };
      if (rules.empty() || !any_choice(program_, rule, ends_parent)) continue;
      for (const Rule& parent : rules.first(std::min(rules.size(), most_rules_compared))) {
        if (competes_with(rule, parent)) return &parent;
      }
    }
    return nullptr;
  }

  bool competes_with(const Rule& child, const Rule& parent) {
    const auto leads_elsewhere = [&](const Transition& choice) {
      const StateIndex target = choice.target.state;
      return target != missing && !program_.tree[target].subtree.contains(child.state) &&
             certain_destination(program_, choice) != only_destination(program_, child);
    };
    if (!parent.is_guarded() || !hinted_.can_fire(parent) || !any_choice(program_, parent, leads_elsewhere))
      return false;
    // A child whose test includes the parent's makes an exception on purpose.
    if ((facts_of(child).holds & facts_of(parent).fails).is_impossible()) return false;
    Constraints both = facts_of(child).holds & facts_of(parent).holds;
    for (const Rule& earlier : rules_just_above(program_, child)) {
      if (is_chosen_when_due(program_, earlier)) both = both & facts_of(earlier).fails;
    }
    return !both.is_impossible();
  }

  void report(const Rule& rule, const Rule& beaten) const {
    const CheckedChart& chart = hinted_.chart;
    const std::string other = chart.locate(beaten, rule);
    hinted_.add(HintKind::child_first, hinted_.guard_cell(rule), rule, beaten,
                "a child's always row goes first, so when " + quoted(hinted_.guard_cell(beaten).text) + " in " + other +
                    " is true as well, the agent goes to " + quoted(program_.draft_of(rule).target.text) +
                    " and not to " + quoted(program_.draft_of(beaten).target.text) + "; if " + other +
                    " should win, copy it into " + chart.name(rule.state) + ", just above this one");
  }

  const HintedChart& hinted_;
  const Program& program_;
  GuardAnalysis guards_;
  std::unordered_map<const Rule*, GuardFacts> facts_;
};

}  // namespace

void hint_at_skipped_rules(const HintedChart& hinted) { SkippedRuleCheck{hinted}.run(); }

void hint_at_children_going_first(const HintedChart& hinted) { ChildFirstCheck{hinted}.run(); }

}  // namespace stance::detail::checks
