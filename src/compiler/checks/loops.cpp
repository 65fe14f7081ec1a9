// Warns of always rules that must loop until the agent is stopped.
#include <algorithm>
#include <set>
#include <unordered_map>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/guard_analysis.hpp"

namespace stance::detail::checks {
namespace {

// What all searches in one chart share.
struct LoopContext {
  const Program& program;
  const Reachability& reach;
  std::vector<const Rule*> always;
  std::int64_t budget = 0;  // so that a huge chart is still checked quickly
  GuardAnalysis guards{program, true};
  std::unordered_map<const Rule*, GuardFacts> facts{};

  const GuardFacts& facts_of(const Rule& rule) {
    const auto [place, is_new] = facts.try_emplace(&rule);
    if (is_new) place->second = guards.facts_of(rule);
    return place->second;
  }
};

// Assumes that one always rule is taken, and follows every always rule that may come next.
class LoopSearch {
 public:
  LoopSearch(LoopContext& context, const Rule& start)
      : context_(context), program_(context.program), tree_(program_.tree), start_(start) {
    assume(context.facts_of(start).holds, start);
  }

  /// Also assumes that the rules just above the first one failed. Returns false if there are none.
  bool assume_earlier_rules_failed() {
    const Rule* first = program_.rules_of(start_.state, Phase::always).data();
    for (const Rule* rule = &start_ - std::min<std::ptrdiff_t>(&start_ - first, 8); rule != &start_; ++rule) {
      if (is_chosen_when_due(program_, *rule)) assume(context_.facts_of(*rule).fails, *rule);
    }
    return first != &start_;
  }

  /// Whether the agent can never settle, and the first rule is taken again.
  bool must_loop() {
    if (assumed_.is_impossible() || may_be_interrupted(start_.state) || !follow(start_, start_.state)) return false;
    while (!worklist_.empty()) {
      const StateIndex state = worklist_.back();
      worklist_.pop_back();
      if (!must_move_on(state)) return false;
    }
    if (preempts_a_parent_ && !moves_within_region_) return false;
    // These tests come last because they are slow: a global rule may leave every state.
    const auto passes = [&](const StateChange& change) { return change_keeps_assumptions(change); };
    const auto may_go_with_start = [&](const Rule* rule) {
      const StateNode& source = tree_[start_.state];
      return !spend(0) || (source.subtree.contains(rule->state) && tree_[rule->state].region != source.region &&
                           !keeps_assumptions(*rule));
    };
    return rules_.contains(&start_) && std::all_of(changes_.begin(), changes_.end(), passes) &&
           (tree_[start_.state].is_leaf() ||
            std::none_of(context_.always.begin(), context_.always.end(), may_go_with_start));
  }

  const std::set<StateIndex>& states() const { return seen_; }
  const std::set<const Rule*>& rules() const { return rules_; }

 private:
  // Entering or leaving a state, together with the states inside it and its ancestors below `domain`.
  struct StateChange {
    Phase phase;
    StateIndex state;
    StateIndex domain;
  };

  bool spend(std::size_t work) { return (context_.budget -= static_cast<std::int64_t>(work) + 1) > 0; }

  void assume(const Constraints& more, const Rule& rule) {
    assumed_ = assumed_ & more;
    const Variables& reads = context_.facts_of(rule).reads;
    reads_.insert(reads.begin(), reads.end());
  }

  void add(StateIndex state) {
    if (seen_.insert(state).second) worklist_.push_back(state);
  }

  bool keeps_assumptions(const Rule& rule) { return spend(rule.actions.count) && !may_change(program_, rule, reads_); }

  bool change_keeps_assumptions(const StateChange& change) {
    const auto passes = [&](StateIndex state) {
      const std::span<const Rule> rules = program_.rules_of(state, change.phase);
      return state == 0 || (spend(0) && std::all_of(rules.begin(), rules.end(),
                                                    [&](const Rule& rule) { return keeps_assumptions(rule); }));
    };
    for (StateIndex inner = change.state + 1; inner < tree_[change.state].end(); ++inner) {
      if (!passes(inner)) return false;
    }
    for (StateIndex outer = change.state; outer != change.domain && outer != missing; outer = tree_[outer].parent) {
      if (!passes(outer)) return false;
    }
    return true;
  }

  // If two rules would leave the same state, the inner rule wins.
  bool loses_to_any_move_of(StateIndex state, const Rule& rule) const {
    const std::span<const Transition> transitions = rule.transitions.of(program_.transitions);
    return tree_[rule.state].subtree.contains(state) &&
           std::all_of(transitions.begin(), transitions.end(), [&](const Transition& transition) {
             return is_plain_move(transition) && !can_be_active_together(tree_, transition.target.state, state);
           });
  }

  // Whether a rule outside the state's region may leave the state, or may break the assumptions.
  bool may_be_interrupted(StateIndex state) {
    const StateIndex region = tree_[state].region;
    if (region == 0) return false;
    if (context_.reach.runs_cpp || !spend(context_.always.size())) return true;
    for (const Rule* rule : context_.always) {
      if (tree_[region].subtree.contains(rule->state) || !can_be_active_together(tree_, rule->state, state)) continue;
      if (!spend(rule->transitions.count)) return true;
      if (loses_to_any_move_of(state, *rule)) {
        preempts_a_parent_ = true;
        continue;
      }
      if (!reads_.empty()) return true;
      for (const Transition& transition : rule->transitions.of(program_.transitions)) {
        if (largest_exit_set(program_, transition).exits.contains(state)) return true;
      }
    }
    return false;
  }

  // Whether an always rule must be chosen while the state is active, and nothing else can happen.
  bool must_move_on(StateIndex state) {
    if ((tree_[state].final && tree_[state].parent == 0) || may_be_interrupted(state)) return false;
    for (StateIndex inner = state + 1; inner < tree_[state].end(); ++inner) {
      if (!spend(0) || !program_.rules_of(inner, Phase::always).empty()) return false;
    }
    for (StateIndex outer = state; outer != missing; outer = tree_[outer].parent) {
      for (const Rule& rule : program_.rules_of(outer, Phase::always)) {
        const GuardFacts& test = context_.facts_of(rule);
        if (!spend(rule.transitions.count + rule.guard.code.count)) return false;
        if ((assumed_ & test.holds).is_impossible()) continue;
        if (!follow(rule, state)) return false;
        if (!has_a_choice(rule, state) || (rule.is_guarded() && !(assumed_ & test.fails).is_impossible())) continue;
        rules_.insert(&rule);
        return true;
      }
    }
    return false;
  }

  // Whether the rule has a target while `active` is active. For a parent's rule, that may depend on the child.
  bool has_a_choice(const Rule& rule, StateIndex active) const {
    const std::span<const Transition> transitions = rule.transitions.of(program_.transitions);
    const auto leads_away = [&](const Transition& transition) {
      return is_plain_move(transition) && !can_be_active_together(tree_, transition.target.state, active);
    };
    // A `best` is passed over if its winner is active.
    if (rule.selector)
      return always_has_a_winner(program_, rule) && std::all_of(transitions.begin(), transitions.end(), leads_away);
    return is_chosen_when_due(program_, rule) ||
           std::any_of(transitions.begin(), transitions.end(), [&](const Transition& transition) {
             return leads_away(transition) && has_positive_weight(program_, transition);
           });
  }

  // Adds the states that the rule may lead to. Returns false if they are not known.
  bool follow(const Rule& rule, StateIndex active) {
    if (!keeps_assumptions(rule)) return false;
    for (const Transition& transition : rule.transitions.of(program_.transitions)) {
      if (!transition.target.changes_state()) {
        moves_within_region_ = false;
        add(active);
        continue;
      }
      const Range goal = is_plain_move(transition) ? tree_[transition.target.state].subtree : Range{};
      if (goal.contains(active) && !goal.contains(rule.state)) continue;  // It does not restart what is active.
      const StateIndex destination = certain_destination(program_, transition);
      if (destination == missing) return false;
      // The search does not follow the states of other regions, whose rules could break the assumptions.
      const StateIndex region = tree_[start_.state].region;
      const StateIndex domain = largest_exit_set(program_, transition).domain;
      const bool stays_inside = tree_[destination].region == region && tree_[domain].region == region;
      if (!reads_.empty() && !stays_inside) return false;
      moves_within_region_ = moves_within_region_ && stays_inside && tree_[rule.state].region == region;
      changes_.push_back({Phase::exit, active, domain});
      changes_.push_back({Phase::enter, destination, domain});
      add(destination);
    }
    return true;
  }

  LoopContext& context_;
  const Program& program_;
  const StateTree& tree_;
  const Rule& start_;
  Constraints assumed_;
  Variables reads_;  // the variables that the assumptions depend on
  std::set<StateIndex> seen_;
  std::vector<StateIndex> worklist_;
  std::vector<StateChange> changes_;
  std::set<const Rule*> rules_;
  bool preempts_a_parent_ = false;
  bool moves_within_region_ = true;
};

std::optional<LoopSearch> find_loop(LoopContext& context, const Rule& start) {
  if (LoopSearch search{context, start}; search.must_loop()) return search;
  if (LoopSearch search{context, start}; search.assume_earlier_rules_failed() && search.must_loop()) return search;
  return std::nullopt;
}

std::string list_states(const CheckedChart& chart, const std::vector<StateIndex>& states) {
  constexpr std::size_t most = 4;
  std::string text = chart.name(states[0]);
  for (std::size_t index = 1; index < std::min(states.size(), most); ++index) {
    text += (index + 1 == states.size() ? " and " : ", ") + chart.name(states[index]);
  }
  return states.size() > most ? text + " and " + with_commas(states.size() - most) + " more" : text;
}

}  // namespace

std::set<const Rule*> warn_of_loops(const CheckedChart& chart, const Reachability& reach) {
  LoopContext context{chart.program, reach, reach.rules};
  std::vector<const Rule*>& always = context.always;
  std::erase_if(always, [](const Rule* rule) { return rule->phase != Phase::always; });
  context.budget = 1'000'000 + 20 * std::ssize(always);
  std::set<const Rule*> reported;
  const auto is_reported = [&](const Rule* rule) { return reported.contains(rule); };
  // Rules with no `if` come first, so that a guarded rule is not reported for a loop that it only takes part in.
  std::stable_partition(always.begin(), always.end(), [](const Rule* rule) { return !rule->is_guarded(); });
  for (const Rule* rule : always) {
    const std::optional<LoopSearch> search = is_reported(rule) ? std::nullopt : find_loop(context, *rule);
    if (!search || std::any_of(search->rules().begin(), search->rules().end(), is_reported)) continue;
    reported.insert(search->rules().begin(), search->rules().end());
    const std::vector<StateIndex> states{search->states().begin(), search->states().end()};
    const Vocabulary& words = chart.words;
    // A loop that a user closes is its own mistake, and not that of the chart that it uses.
    const Rule* outermost = rule;
    for (const Rule* other : search->rules()) {
      if (chart.is_used_by(*outermost, *other)) outermost = other;
    }
    if (outermost != rule) {
      chart.warn(Topic::loop, *outermost, chart.cell(*outermost),
                 "with " + chart.locate(*rule, *outermost) + ", this always row loops through " +
                     list_states(chart, states) + " until the agent is stopped; fill in its 'on', or change its 'if'");
      continue;
    }
    const std::string loop = "this " + words.always_rule + " loops through " + list_states(chart, states) +
                             " until the agent is stopped; fill in its " + words.on;
    chart.warn(Topic::loop, *rule, chart.cell(*rule),
               rule->is_guarded()
                   ? "once its " + words.guard + " holds, " + loop + ", or change what it tests on the way"
                   : loop + " or its " + words.guard);
  }
  return reported;
}

}  // namespace stance::detail::checks
