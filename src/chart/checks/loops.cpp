// Always rows that must go round until the agent is stopped.
#include <algorithm>
#include <set>

#include "chart/checks/checks.hpp"
#include "chart/checks/moves.hpp"

namespace stance::detail::checks {
namespace {

// Supposes that the `if` of one always row holds, and follows every always row that may then be taken.
class Walk {
 public:
  /// `budget` is shared by all walks, so that a huge chart is still checked quickly.
  Walk(const Program& program, const Reach& reach, std::span<const Row* const> always, const Row& start,
       std::int64_t& budget)
      : program_(program),
        tree_(program.tree),
        reach_(reach),
        always_(always),
        start_(start),
        test_(fingerprint_of(program, start.guard)),
        budget_(budget) {}

  /// Whether there is no way to settle, and the row comes round again.
  bool must_loop() {
    if (!test_ || !note_reads()) return false;
    add(start_.state);
    for (std::size_t next = 0; next < states_.size();) {  // It grows on the way.
      if (!is_restless(states_[next++])) return false;
    }
    return returns_;
  }

  const std::vector<StateIndex>& states() const { return states_; }
  const std::set<const Row*>& rows() const { return rows_; }

 private:
  bool spend(std::size_t work) { return (budget_ -= static_cast<std::int64_t>(work) + 1) > 0; }

  void add(StateIndex state) {
    if (seen_.insert(state).second) states_.push_back(state);
  }

  // False if moving alone may change the test.
  bool note_reads() {
    const auto note = [&](Operand operand) {
      if (operand.space() == Space::variable) reads_.insert(operand.index());
    };
    note(start_.guard.result);
    for (const Instruction& instruction : start_.guard.code.of(program_.code.instructions)) {
      if (instruction.op == Op::in_state || instruction.op == Op::elapsed) return false;
      for (const Operand operand : {instruction.a, instruction.b, instruction.c}) note(operand);
    }
    return true;
  }

  // A call that is not bound yet may change a variable that is not bound yet.
  bool may_intervene(const Row& row) {
    if (!spend(row.actions.count) || runs_cpp(program_, row)) return true;
    const std::span<const Instruction> code = row.actions.of(program_.code.instructions);
    return !reads_.empty() && std::any_of(code.begin(), code.end(), [&](const Instruction& instruction) {
      const bool sets = instruction.out.space() == Space::variable && reads_.contains(instruction.out.index());
      return sets || instruction.op == Op::call || instruction.op == Op::invoke;
    });
  }

  bool is_harmless_to_pass(StateIndex state) {
    for (const Phase phase : {Phase::enter, Phase::exit}) {
      for (const Row& row : program_.rows_of(state, phase)) {
        if (may_intervene(row)) return false;
      }
    }
    return spend(0);
  }

  // Whether a row outside the state's region may take it away, or change the test.
  bool has_rival(StateIndex state) {
    const StateIndex region = tree_[state].region;
    if (region == 0) return false;
    if (reach_.runs_cpp || !spend(always_.size())) return true;
    for (const Row* row : always_) {
      if (tree_[region].subtree.contains(row->state) || !can_be_active_together(tree_, row->state, state)) continue;
      if (start_.is_guarded() || !spend(row->choices.count)) return true;
      for (const Choice& choice : row->choices.of(program_.choices)) {
        if (sweep_of(program_, row->state, choice).exits.contains(state)) return true;
      }
    }
    return false;
  }

  // Whether an always row must be chosen while the state is active, and nothing else can happen.
  bool is_restless(StateIndex state) {
    if ((tree_[state].final && tree_[state].parent == 0) || has_rival(state)) return false;
    for (StateIndex inner = state + 1; inner < tree_[state].end(); ++inner) {
      if (!program_.rows_of(inner, Phase::always).empty() || !is_harmless_to_pass(inner)) return false;
    }
    bool is_chosen = false;
    for (StateIndex outer = state; outer != missing; outer = tree_[outer].parent) {
      if (!is_harmless_to_pass(outer)) return false;
      for (const Row& row : program_.rows_of(outer, Phase::always)) {
        if (is_chosen) break;
        if (!follow(row)) return false;
        is_chosen = is_decisive(program_, row) && (!row.is_guarded() || fingerprint_of(program_, row.guard) == test_);
        if (is_chosen) rows_.insert(&row);
      }
    }
    return is_chosen;
  }

  // False if it is not known what comes after the row.
  bool follow(const Row& row) {
    if (may_intervene(row) || !spend(row.choices.count + row.guard.code.count)) return false;
    for (const Choice& choice : row.choices.of(program_.choices)) {
      if (choice.way == Way::stay) {
        returns_ = returns_ || &row == &start_;
        continue;
      }
      const StateIndex landing = landing_of(program_, choice);
      if (landing == missing) return false;
      // Other regions' states would be entered or left on the way, unseen.
      const StateIndex region = tree_[start_.state].region;
      const StateIndex top = sweep_of(program_, row.state, choice).top;
      if (start_.is_guarded() && (tree_[landing].region != region || tree_[top].region != region)) return false;
      returns_ = returns_ || tree_[start_.state].subtree.contains(landing);
      add(landing);
    }
    return true;
  }

  const Program& program_;
  const StateTree& tree_;
  const Reach& reach_;
  std::span<const Row* const> always_;
  const Row& start_;
  const Fingerprint test_;
  std::int64_t& budget_;
  std::set<std::uint32_t> reads_;  // the test's variables
  std::set<StateIndex> seen_;
  std::vector<StateIndex> states_;
  std::set<const Row*> rows_;
  bool returns_ = false;
};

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
  std::vector<const Row*> always = reach.rows;
  std::erase_if(always, [](const Row* row) { return row->trigger != Trigger::always; });
  std::int64_t budget = 1'000'000 + 100 * std::ssize(always);
  std::set<const Row*> blamed;
  // A loop that needs no `if` comes first, lest a row that only takes part in it be blamed.
  std::stable_partition(always.begin(), always.end(), [](const Row* row) { return !row->is_guarded(); });
  for (const Row* row : always) {
    Walk walk{chart.program, reach, always, *row, budget};
    const auto is_blamed = [&](const Row* other) { return blamed.contains(other); };
    if (is_blamed(row) || !walk.must_loop() || !walk.rows().contains(row)) continue;
    if (std::any_of(walk.rows().begin(), walk.rows().end(), is_blamed)) continue;
    blamed.insert(walk.rows().begin(), walk.rows().end());
    const Words& words = chart.words;
    const std::string loop = "this " + words.always_row + " loops through " + list_states(chart, walk.states()) +
                             " until the agent is stopped; fill in its " + words.on;
    chart.found.warning(chart.cell(*row), row->is_guarded() ? "once its " + words.guard + " holds, " + loop +
                                                                  ", or change what it tests on the way"
                                                            : loop + " or its " + words.guard);
  }
}

}  // namespace stance::detail::checks
