// Finds the states that an agent can enter, and warns of the others.
#include <algorithm>
#include <utility>

#include "compiler/checks/checks.hpp"

namespace stance::detail::checks {
namespace {

class ReachabilitySearch {
 public:
  ReachabilitySearch(const Program& program, const std::vector<bool>& shadowed)
      : program_(program),
        tree_(program.tree),
        shadowed_(shadowed),
        completable_(find_completable(tree_, std::vector<bool>(tree_.size(), true))),
        visits_(tree_.size()),
        followed_(program.transitions.size()) {}

  Reachability run() && {
    enter_by_default(0);
    while (!worklist_.empty()) {
      const StateIndex state = worklist_.back();
      worklist_.pop_back();
      for (const Range rules : program_.states[state].rules) {
        for (const Rule& rule : rules.of(program_.rules)) fire(rule);
      }
    }
    for (const Visit& visit : visits_) reach_.entered.push_back(visit.entered || reach_.runs_cpp);
    for (const Rule& rule : program_.rules) {
      if (reach_.entered[rule.state] && can_fire(rule)) reach_.rules.push_back(&rule);
    }
    return std::move(reach_);
  }

 private:
  struct Visit {
    bool entered = false;
    bool entered_by_default = false;    // It was entered together with its initial children.
    bool has_shallow_history = false;   // Any child that is entered may also be entered by default.
    StateIndex first_region = missing;  // of a parallel state: the child through which it was first entered
  };

  bool can_fire(const Rule& rule) const {
    const bool is_shadowed = shadowed_[program_.index_of(rule)];
    return !is_shadowed && (!waits_only_for_done(program_, rule) || completable_[rule.state]);
  }

  void fire(const Rule& rule) {
    if (!can_fire(rule)) return;
    reach_.runs_cpp = reach_.runs_cpp || runs_cpp(program_, rule);
    for (const Transition& transition : rule.transitions.of(program_.transitions)) {
      const StateIndex domain = largest_exit_set(program_, transition).domain;
      for (const Target& goal : program_.targets_of(transition)) enter_target(goal, domain);
    }
  }

  void follow(std::uint32_t transition, StateIndex domain) {
    if (followed_[transition]) return;
    followed_[transition] = true;
    reach_.runs_cpp = reach_.runs_cpp || runs_cpp(program_, program_.transitions[transition].actions);
    for (const Target& goal : program_.targets_of(program_.transitions[transition])) enter_target(goal, domain);
  }

  void enter_target(const Target& goal, StateIndex domain) {
    for (StateIndex state = goal.state; state != domain; state = tree_[state].parent) {
      enter(state);
      if (tree_[state].parent != domain && tree_[tree_[state].parent].parallel) enter_other_regions(state);
    }
    if (goal.history == History::shallow && !std::exchange(visits_[goal.state].has_shallow_history, true)) {
      tree_.for_each_child(goal.state, [&](StateIndex child) {
        if (visits_[child].entered) enter_by_default(child);
      });
    }
    goal.fallback != missing ? follow(goal.fallback, tree_[goal.state].parent) : enter_by_default(goal.state);
  }

  void enter(StateIndex state) {
    if (std::exchange(visits_[state].entered, true)) return;
    worklist_.push_back(state);
    if (state != 0 && visits_[tree_[state].parent].has_shallow_history) enter_by_default(state);
  }

  void enter_by_default(StateIndex state) {
    if (std::exchange(visits_[state].entered_by_default, true)) return;
    enter(state);
    if (const std::uint32_t entry = program_.states[state].default_entry; entry != missing) {
      follow(entry, state);
    } else if (tree_[state].parallel) {
      tree_.for_each_child(state, [&](StateIndex child) { enter_by_default(child); });
    } else if (!tree_[state].is_leaf()) {
      enter_by_default(tree_[state].initial);
    }
  }

  void enter_other_regions(StateIndex region) {
    StateIndex& first_region = visits_[tree_[region].parent].first_region;
    if (first_region == missing) {
      first_region = region;
      tree_.for_each_child(tree_[region].parent, [&](StateIndex child) {
        if (child != region) enter_by_default(child);
      });
    } else if (first_region != region) {
      enter_by_default(first_region);
    }
  }

  const Program& program_;
  const StateTree& tree_;
  const std::vector<bool>& shadowed_;
  const std::vector<bool> completable_;
  std::vector<Visit> visits_;
  std::vector<bool> followed_;  // by transition
  std::vector<StateIndex> worklist_;
  Reachability reach_;
};

}  // namespace

std::vector<bool> find_completable(const StateTree& tree, const std::vector<bool>& entered) {
  std::vector<bool> completable(tree.size());
  for (StateIndex state = tree.size() - 1; state > 0; --state) {
    bool all = true;
    bool has_final = false;
    tree.for_each_child(state, [&](StateIndex child) {
      all = all && completable[child];
      has_final = has_final || (tree[child].final && entered[child]);
    });
    completable[state] = tree[state].parallel ? all : has_final;
  }
  return completable;
}

Reachability warn_of_unreachable_states(const CheckedChart& chart, const std::vector<bool>& shadowed) {
  Reachability reach = ReachabilitySearch{chart.program, shadowed}.run();
  for (StateIndex state = 1; state < chart.tree.size(); ++state) {
    if (reach.entered[state] || !reach.entered[chart.tree[state].parent]) continue;
    chart.warn(Topic::unreachable, state,
               "the state " + chart.name(state) + " cannot be reached; name it in the " + chart.words.to + " of a " +
                   chart.words.rule + " that can fire, or remove it");
  }
  return reach;
}

}  // namespace stance::detail::checks
