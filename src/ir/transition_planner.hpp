// The one definition of a transition: which states it leaves and enters, in which order, and what happens to the trail.
// The compiler calls it ahead of time where the chart allows. For any other move, a back end calls it while it runs.
#pragma once

#include "ir/configuration.hpp"

namespace stance::detail {

/// It keeps its working memory, so that planning allocates nothing once its buffers have grown. It changes no agent.
class TransitionPlanner {
 public:
  /// Finds the domain of a move, and the states that it may leave. Returns false if the move cannot be taken now.
  bool resolve(const Configuration& now, Move& move, bool may_restart);

  /// Appends the exits and the entries of a resolved move to `steps`.
  void plan(const Configuration& now, Move& move, std::vector<Range>& steps);

  /// Appends the steps that enter a state whose parent is active, and then its children. They lead to `goal` if that
  /// is inside the state. If the state is active already, only its children are entered.
  void plan_entry(const Configuration& now, StateIndex state, bool is_active, StateIndex goal,
                  std::vector<Range>& steps);

  void reserve(std::size_t goals) { goals_.reserve(goals); }

 private:
  void begin(const Configuration& now, Range exited, std::vector<Range>* steps);
  void add_goals(const Target& first, Range others);
  void add_goal(const Target& target);
  StateIndex goal_inside(StateIndex state) const;
  void plan_exits(StateIndex within);
  void enter(StateIndex state);
  void enter_children(StateIndex state);
  void add_step(Range code) {
    if (!code.empty()) steps_->push_back(code);
  }

  const Configuration* now_ = nullptr;
  Range exited_;
  std::vector<Range>* steps_ = nullptr;
  std::vector<StateIndex> goals_;             // the states that must end up active, in chart order
  std::vector<const Transition*> fallbacks_;  // the defaults of the empty histories on the way
  StateIndex new_position_ = missing;         // the first state entered that is a leaf or parallel
};

}  // namespace stance::detail
