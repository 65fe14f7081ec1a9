// Always rows that must go round until the agent is stopped.
#include <algorithm>
#include <set>
#include <unordered_map>

#include "compiler/checks/checks.hpp"
#include "compiler/checks/logic.hpp"
#include "compiler/checks/moves.hpp"

namespace stance::detail::checks {
namespace {

// What all walks over one chart share.
struct Terrain {
  const Program& program;
  const Reach& reach;
  std::vector<const Rule*> always;
  std::int64_t budget = 0;  // so that a huge chart is still checked quickly
  Logic logic{program, true};
  std::unordered_map<const Rule*, Test> tests{};

  const Test& test_of(const Rule& row) {
    const auto [place, is_new] = tests.try_emplace(&row);
    if (is_new) place->second = logic.test_of(row);
    return place->second;
  }
};

// Supposes that one always row is taken, and follows every always row that may come next.
class Walk {
 public:
  Walk(Terrain& terrain, const Rule& start)
      : terrain_(terrain), program_(terrain.program), tree_(program_.tree), start_(start) {
    suppose(terrain.test_of(start).holds, start);
  }

  /// Also supposes that the rows just above failed, which asks more to stay unchanged. False if there are none.
  bool suppose_rows_above_failed() {
    const Rule* first = program_.rules_of(start_.state, Phase::always).data();
    for (const Rule* row = &start_ - std::min<std::ptrdiff_t>(&start_ - first, 8); row != &start_; ++row) {
      if (is_decisive(program_, *row)) suppose(terrain_.test_of(*row).fails, *row);
    }
    return first != &start_;
  }

  /// Whether there is no way to settle, and the row comes round again.
  bool must_loop() {
    if (known_.is_impossible() || has_rival(start_.state) || !follow(start_, start_.state)) return false;
    while (!waiting_.empty()) {
      const StateIndex state = waiting_.back();
      waiting_.pop_back();
      if (!is_restless(state)) return false;
    }
    if (overrules_a_parent_ && !moves_within_region_) return false;
    // Looked at last, since a global row may leave every state.
    const auto passes = [&](const Passage& passage) { return is_harmless_to_pass(passage); };
    const auto may_go_with_start = [&](const Rule* row) {
      const StateNode& home = tree_[start_.state];
      return !spend(0) ||
             (home.subtree.contains(row->state) && tree_[row->state].region != home.region && !is_harmless(*row));
    };
    return rows_.contains(&start_) && std::all_of(passages_.begin(), passages_.end(), passes) &&
           (tree_[start_.state].is_leaf() ||
            std::none_of(terrain_.always.begin(), terrain_.always.end(), may_go_with_start));
  }

  const std::set<StateIndex>& states() const { return seen_; }
  const std::set<const Rule*>& rows() const { return rows_; }

 private:
  // The entering or leaving of a state, of what is inside it, and of its parents below `top`.
  struct Passage {
    Phase phase;
    StateIndex state;
    StateIndex top;
  };

  bool spend(std::size_t work) { return (terrain_.budget -= static_cast<std::int64_t>(work) + 1) > 0; }

  void suppose(const Knowledge& more, const Rule& row) {
    known_ = known_ & more;
    const Variables& reads = terrain_.test_of(row).reads;
    reads_.insert(reads.begin(), reads.end());
  }

  void add(StateIndex state) {
    if (seen_.insert(state).second) waiting_.push_back(state);
  }

  bool is_harmless(const Rule& row) { return spend(row.actions.count) && !may_intervene(program_, row, reads_); }

  bool is_harmless_to_pass(const Passage& passage) {
    const auto passes = [&](StateIndex state) {
      const std::span<const Rule> rows = program_.rules_of(state, passage.phase);
      return state == 0 ||
             (spend(0) && std::all_of(rows.begin(), rows.end(), [&](const Rule& row) { return is_harmless(row); }));
    };
    for (StateIndex inner = passage.state + 1; inner < tree_[passage.state].end(); ++inner) {
      if (!passes(inner)) return false;
    }
    for (StateIndex outer = passage.state; outer != passage.top && outer != missing; outer = tree_[outer].parent) {
      if (!passes(outer)) return false;
    }
    return true;
  }

  // Of two rows that would exit the same state, the inner wins.
  bool loses_to_any_move_of(StateIndex state, const Rule& row) const {
    const std::span<const Transition> transitions = row.transitions.of(program_.transitions);
    return tree_[row.state].subtree.contains(state) &&
           std::all_of(transitions.begin(), transitions.end(), [&](const Transition& transition) {
             return is_plain_move(transition) && !can_be_active_together(tree_, transition.target.state, state);
           });
  }

  // Whether a row outside the state's region may take it away, or change what is known.
  bool has_rival(StateIndex state) {
    const StateIndex region = tree_[state].region;
    if (region == 0) return false;
    if (terrain_.reach.runs_cpp || !spend(terrain_.always.size())) return true;
    for (const Rule* row : terrain_.always) {
      if (tree_[region].subtree.contains(row->state) || !can_be_active_together(tree_, row->state, state)) continue;
      if (!spend(row->transitions.count)) return true;
      if (loses_to_any_move_of(state, *row)) {
        overrules_a_parent_ = true;
        continue;
      }
      if (!reads_.empty()) return true;
      for (const Transition& transition : row->transitions.of(program_.transitions)) {
        if (sweep_of(program_, transition).exits.contains(state)) return true;
      }
    }
    return false;
  }

  // Whether an always row must be chosen while the state is active, and nothing else can happen.
  bool is_restless(StateIndex state) {
    if ((tree_[state].final && tree_[state].parent == 0) || has_rival(state)) return false;
    for (StateIndex inner = state + 1; inner < tree_[state].end(); ++inner) {
      if (!spend(0) || !program_.rules_of(inner, Phase::always).empty()) return false;
    }
    for (StateIndex outer = state; outer != missing; outer = tree_[outer].parent) {
      for (const Rule& row : program_.rules_of(outer, Phase::always)) {
        const Test& test = terrain_.test_of(row);
        if (!spend(row.transitions.count + row.guard.code.count)) return false;
        if ((known_ & test.holds).is_impossible()) continue;
        if (!follow(row, state)) return false;
        if (!has_a_choice(row, state) || (row.is_guarded() && !(known_ & test.fails).is_impossible())) continue;
        rows_.insert(&row);
        return true;
      }
    }
    return false;
  }

  // Whether the row has somewhere to go while `active` is. A parent's row may, from one child and not from another.
  bool has_a_choice(const Rule& row, StateIndex active) const {
    const std::span<const Transition> transitions = row.transitions.of(program_.transitions);
    return is_decisive(program_, row) ||
           std::any_of(transitions.begin(), transitions.end(), [&](const Transition& transition) {
             return is_plain_move(transition) && has_weight(program_, transition) &&
                    !can_be_active_together(tree_, transition.target.state, active);
           });
  }

  // False if it is not known what comes after the row.
  bool follow(const Rule& row, StateIndex active) {
    if (!is_harmless(row)) return false;
    for (const Transition& transition : row.transitions.of(program_.transitions)) {
      if (!transition.target.changes_state()) {
        moves_within_region_ = false;
        add(active);
        continue;
      }
      const Range goal = is_plain_move(transition) ? tree_[transition.target.state].subtree : Range{};
      if (goal.contains(active) && !goal.contains(row.state)) continue;  // It does not restart what is active.
      const StateIndex landing = landing_of(program_, transition);
      if (landing == missing) return false;
      // Other regions' states would be entered or left on the way, unseen.
      const StateIndex region = tree_[start_.state].region;
      const StateIndex top = sweep_of(program_, transition).top;
      const bool stays_inside = tree_[landing].region == region && tree_[top].region == region;
      if (!reads_.empty() && !stays_inside) return false;
      moves_within_region_ = moves_within_region_ && stays_inside && tree_[row.state].region == region;
      passages_.push_back({Phase::exit, active, top});
      passages_.push_back({Phase::enter, landing, top});
      add(landing);
    }
    return true;
  }

  Terrain& terrain_;
  const Program& program_;
  const StateTree& tree_;
  const Rule& start_;
  Knowledge known_;
  Variables reads_;  // on which that rests
  std::set<StateIndex> seen_;
  std::vector<StateIndex> waiting_;
  std::vector<Passage> passages_;
  std::set<const Rule*> rows_;
  bool overrules_a_parent_ = false;
  bool moves_within_region_ = true;
};

std::optional<Walk> find_loop(Terrain& terrain, const Rule& start) {
  if (Walk walk{terrain, start}; walk.must_loop()) return walk;
  if (Walk walk{terrain, start}; walk.suppose_rows_above_failed() && walk.must_loop()) return walk;
  return std::nullopt;
}

std::string list_states(const Subject& chart, const std::vector<StateIndex>& states) {
  constexpr std::size_t most = 4;
  std::string text = chart.name(states[0]);
  for (std::size_t index = 1; index < std::min(states.size(), most); ++index) {
    text += (index + 1 == states.size() ? " and " : ", ") + chart.name(states[index]);
  }
  return states.size() > most ? text + " and " + with_commas(states.size() - most) + " more" : text;
}

}  // namespace

void warn_of_loops(const Subject& chart, const Reach& reach) {
  Terrain terrain{chart.program, reach, reach.rows};
  std::vector<const Rule*>& always = terrain.always;
  std::erase_if(always, [](const Rule* row) { return row->phase != Phase::always; });
  terrain.budget = 1'000'000 + 20 * std::ssize(always);
  std::set<const Rule*> blamed;
  const auto is_blamed = [&](const Rule* row) { return blamed.contains(row); };
  // A loop that needs no `if` comes first, lest a row that only takes part in it be blamed.
  std::stable_partition(always.begin(), always.end(), [](const Rule* row) { return !row->is_guarded(); });
  for (const Rule* row : always) {
    const std::optional<Walk> walk = is_blamed(row) ? std::nullopt : find_loop(terrain, *row);
    if (!walk || std::any_of(walk->rows().begin(), walk->rows().end(), is_blamed)) continue;
    blamed.insert(walk->rows().begin(), walk->rows().end());
    const std::vector<StateIndex> states{walk->states().begin(), walk->states().end()};
    const Words& words = chart.words;
    const std::string loop = "this " + words.always_row + " loops through " + list_states(chart, states) +
                             " until the agent is stopped; fill in its " + words.on;
    chart.found.warning(chart.cell(*row), row->is_guarded() ? "once its " + words.guard + " holds, " + loop +
                                                                  ", or change what it tests on the way"
                                                            : loop + " or its " + words.guard);
  }
}

}  // namespace stance::detail::checks
