#include "compiler/checks/reach.hpp"

#include <algorithm>
#include <utility>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/moves.hpp"

namespace stance::detail::checks {
namespace {

class Explorer {
 public:
  Explorer(const Program& program, const std::vector<bool>& beaten)
      : program_(program),
        tree_(program.tree),
        beaten_(beaten),
        completable_(find_completable(tree_, std::vector<bool>(tree_.size(), true))),
        visits_(tree_.size()),
        followed_(program.transitions.size()) {}

  Reach run() && {
    open(0);
    while (!waiting_.empty()) {
      const StateIndex state = waiting_.back();
      waiting_.pop_back();
      for (const Range rows : program_.states[state].rules) {
        for (const Rule& row : rows.of(program_.rules)) fire(row);
      }
    }
    for (const Visit& visit : visits_) reach_.entered.push_back(visit.entered || reach_.runs_cpp);
    for (const Rule& row : program_.rules) {
      if (reach_.entered[row.state] && can_fire(row)) reach_.rows.push_back(&row);
    }
    return std::move(reach_);
  }

 private:
  struct Visit {
    bool entered = false;
    bool opened = false;            // entered with its starting children
    bool recalled_shallow = false;  // so any child that is entered may also be opened
    StateIndex way_in = missing;    // of a parallel state: the child through which it was first entered
  };

  bool can_fire(const Rule& row) const {
    const bool is_beaten = beaten_[program_.index_of(row)];
    return !is_beaten && (!waits_only_for_done(program_, row) || completable_[row.state]);
  }

  void fire(const Rule& row) {
    if (!can_fire(row)) return;
    reach_.runs_cpp = reach_.runs_cpp || runs_cpp(program_, row);
    for (const Transition& transition : row.transitions.of(program_.transitions)) {
      const StateIndex top = sweep_of(program_, transition).top;
      for (const Target& goal : program_.targets_of(transition)) arrive(goal, top);
    }
  }

  void follow(std::uint32_t route, StateIndex top) {
    if (followed_[route]) return;
    followed_[route] = true;
    reach_.runs_cpp = reach_.runs_cpp || runs_cpp(program_, program_.transitions[route].actions);
    for (const Target& goal : program_.targets_of(program_.transitions[route])) arrive(goal, top);
  }

  void arrive(const Target& goal, StateIndex top) {
    for (StateIndex state = goal.state; state != top; state = tree_[state].parent) {
      enter(state);
      if (tree_[state].parent != top && tree_[tree_[state].parent].parallel) open_siblings(state);
    }
    if (goal.history == History::shallow && !std::exchange(visits_[goal.state].recalled_shallow, true)) {
      tree_.for_each_child(goal.state, [&](StateIndex child) {
        if (visits_[child].entered) open(child);
      });
    }
    goal.fallback != missing ? follow(goal.fallback, tree_[goal.state].parent) : open(goal.state);
  }

  void enter(StateIndex state) {
    if (std::exchange(visits_[state].entered, true)) return;
    waiting_.push_back(state);
    if (state != 0 && visits_[tree_[state].parent].recalled_shallow) open(state);
  }

  void open(StateIndex state) {
    if (std::exchange(visits_[state].opened, true)) return;
    enter(state);
    if (const std::uint32_t opening = program_.states[state].default_entry; opening != missing) {
      follow(opening, state);
    } else if (tree_[state].parallel) {
      tree_.for_each_child(state, [&](StateIndex child) { open(child); });
    } else if (!tree_[state].is_leaf()) {
      open(tree_[state].initial);
    }
  }

  void open_siblings(StateIndex region) {
    StateIndex& way_in = visits_[tree_[region].parent].way_in;
    if (way_in == missing) {
      way_in = region;
      tree_.for_each_child(tree_[region].parent, [&](StateIndex child) {
        if (child != region) open(child);
      });
    } else if (way_in != region) {
      open(way_in);
    }
  }

  const Program& program_;
  const StateTree& tree_;
  const std::vector<bool>& beaten_;
  const std::vector<bool> completable_;
  std::vector<Visit> visits_;
  std::vector<bool> followed_;  // by route
  std::vector<StateIndex> waiting_;
  Reach reach_;
};

}  // namespace

Reach find_reach(const Program& program, const std::vector<bool>& beaten) { return Explorer{program, beaten}.run(); }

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

void warn_of_unreachable_states(const Subject& chart, const Reach& reach) {
  for (StateIndex state = 1; state < chart.tree.size(); ++state) {
    if (reach.entered[state] || !reach.entered[chart.tree[state].parent]) continue;
    chart.found.warning(chart.cell(state), "the state " + chart.name(state) + " cannot be reached; name it in the " +
                                               chart.words.to + " of a " + chart.words.row +
                                               " that can fire, or remove it");
  }
}

}  // namespace stance::detail::checks
